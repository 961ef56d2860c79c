//! From boards to the bytes of their answers.

use std::io::{self, BufWriter, Write};

use super::append;
use super::spell;
use crate::encoding::Encoding;
use crate::format::Format;
use crate::read::Found;
use crate::table::Layout;

/// What is written.
#[derive(Clone, Copy)]
pub enum Output {
    Answers(Format),
    /// The input's own table, with the answers in it.
    Appended(Encoding),
}

/// The answers to the latest chunk, ready to be written.
pub struct Answers {
    layout: Layout,
    output: Output,
    /// A byte for each board, which is the packed output too.
    answers: Vec<u8>,
    text: Vec<u8>,
    /// The [missing boards](Found::missing). There may be any number, so they take no room in `text`.
    empty_lines: Vec<(usize, u64)>,
}

impl Answers {
    pub fn new(layout: Layout, output: Output) -> Self {
        Self { layout, output, answers: Vec::new(), text: Vec::new(), empty_lines: Vec::new() }
    }

    /// Room for the answers to a later chunk.
    pub fn another(&self) -> Self {
        match self.output {
            Output::Appended(encoding) => {
                Self::new(self.layout, Output::Appended(encoding.later()))
            }
            output => Self::new(self.layout, output),
        }
    }

    pub fn look_up(&mut self, found: &Found) -> &Self {
        self.look_up_for(&found.copy, found)
    }

    /// The `table` is the text that the edits refer to.
    pub fn look_up_for(&mut self, table: &[u8], found: &Found) -> &Self {
        self.answers.resize(found.boards.len(), 0);
        self.layout.look_up(&found.boards, &mut self.answers, |answer| answer.unwrap_or(u8::MAX));
        match &mut self.output {
            Output::Answers(Format::Packed) => {}
            Output::Answers(Format::Text) => {
                spell::lines(&self.answers, &mut self.text);
                self.empty_lines.clone_from(&found.missing);
            }
            Output::Appended(encoding) => {
                append::edit(table, &found.edits, &self.answers, &mut self.text);
                encoding.restore(&mut self.text);
            }
        }
        self
    }

    /// Flushes too, as a co-process may be waiting.
    pub fn write_to(&self, output: &mut dyn Write) -> io::Result<()> {
        let is_packed = matches!(self.output, Output::Answers(Format::Packed));
        let (mut output, mut lines) = (BufWriter::new(output), 0);
        let mut rest = &(if is_packed { &self.answers } else { &self.text })[..];
        for &(lines_before, count) in &self.empty_lines {
            let before;
            (before, rest) = rest.split_at(spell::length(&self.answers[lines..lines_before]));
            output.write_all(before)?;
            (0..count).try_for_each(|_| output.write_all(b"\n"))?;
            lines = lines_before;
        }
        output.write_all(rest)?;
        output.flush()
    }
}
