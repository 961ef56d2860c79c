//! From boards to the bytes of their answers.

use std::io::{self, BufWriter, Write};

use super::append::Editing;
use super::spell;
use crate::read::{Found, Gap};
use crate::table::Layout;

/// A missing board's answer. pandas, NumPy and Arrow would skip an empty line, and shift the later ones.
const NO_ANSWER: &[u8] = b"NaN\n";

/// What is written.
#[derive(Clone, Copy)]
pub enum Style {
    Lines,
    Packed,
    /// The input's own table, with the answers in it. Until its header has come, nothing is written.
    Appended(Option<Editing>),
}

/// The answers to the latest chunk, ready to be written.
pub struct Answers {
    layout: Layout,
    pub style: Style,
    /// A byte for each board, which is the packed output too.
    answers: Vec<u8>,
    pub text: Vec<u8>,
    /// There may be any number of missing boards, so they take no room in `text`.
    gaps: Vec<Gap>,
}

impl Answers {
    pub fn new(layout: Layout, style: Style) -> Self {
        Self { layout, style, answers: Vec::new(), text: Vec::new(), gaps: Vec::new() }
    }

    /// Room for the answers to another chunk.
    pub fn another(&self) -> Self {
        Self::new(self.layout, self.style)
    }

    /// Whether all that has been found can be written in this style.
    pub fn can_hold(&self, found: &Found) -> bool {
        match self.style {
            Style::Lines => true,
            Style::Packed => found.gaps.is_empty(),
            Style::Appended(editing) => editing.is_some_and(|it| it.first_misfit(found).is_none()),
        }
    }

    /// The `table` is the text that the places refer to.
    pub fn look_up(&mut self, table: &[u8], found: &Found) {
        self.answers.resize(found.boards.len(), 0);
        self.layout.look_up(&found.boards, &mut self.answers, |answer| answer.unwrap_or(u8::MAX));
        match self.style {
            Style::Packed => {}
            Style::Lines => {
                spell::lines(&self.answers, &mut self.text);
                self.gaps.clone_from(&found.gaps);
            }
            Style::Appended(None) => self.text.clear(),
            Style::Appended(Some(editing)) => {
                editing.copy(table, &found.places, &self.answers, &mut self.text);
            }
        }
    }

    /// Flushes too, as a co-process may be waiting.
    pub fn write_to(&self, output: &mut dyn Write) -> io::Result<()> {
        let is_packed = matches!(self.style, Style::Packed);
        let (mut output, mut lines) = (BufWriter::new(output), 0);
        let mut rest = &(if is_packed { &self.answers } else { &self.text })[..];
        for gap in &self.gaps {
            let before;
            (before, rest) = rest.split_at(spell::length(&self.answers[lines..gap.boards_before]));
            output.write_all(before)?;
            (0..gap.length).try_for_each(|_| output.write_all(NO_ANSWER))?;
            lines = gap.boards_before;
        }
        output.write_all(rest)?;
        output.flush()
    }
}
