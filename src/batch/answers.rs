//! From boards to the bytes of their answers.

use std::io::{self, BufWriter, Write};

use super::append::Appender;
use crate::encoding::Encoding;
use crate::format::Format;
use crate::read::Found;
use crate::table::Layout;

/// Boards looked up at a time.
const BLOCK: usize = 1024;

/// Room for a block's lines, and for as far as any lengths in [`spell`] could reach beyond them.
const TEXT: usize = 3 * BLOCK + 4 * 256;

/// An answer's low five bits tell it from the others, as none is over 30 and -1 gives 31.
const KINDS: usize = 32;

/// For each two answers, their lines of text, and in the last byte the length of those.
static TWO_LINES: [[u8; 8]; KINDS * KINDS] = {
    let mut table = [[0; 8]; KINDS * KINDS];
    let mut pair = 0;
    while pair < table.len() {
        table[pair] = add_line(add_line([0; 8], pair % KINDS), pair / KINDS);
        pair += 1;
    }
    table
};

const fn add_line(mut lines: [u8; 8], kind: usize) -> [u8; 8] {
    let (tens, units) = (b'0' + kind as u8 / 10, b'0' + kind as u8 % 10);
    let line: &[u8] = match kind {
        ..10 => &[units, b'\n'],
        10..31 => &[tens, units, b'\n'],
        _ => b"-1\n",
    };
    let length = lines[7] as usize;
    let (_, free) = lines.split_at_mut(length);
    free.split_at_mut(line.len()).0.copy_from_slice(line);
    lines[7] += line.len() as u8;
    lines
}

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
    bytes: Vec<u8>,
    /// The [missing boards](Found::missing). There may be any number, so they take no room in `bytes`.
    empty_lines: Vec<(usize, u64)>,
}

impl Answers {
    pub fn new(layout: Layout, output: Output) -> Self {
        Self { layout, output, bytes: Vec::new(), empty_lines: Vec::new() }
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
        self.bytes.clear();
        let (mut answers, mut text, mut appender) = ([0; BLOCK], [0; TEXT], Appender::new(found));
        for block in found.boards.chunks(BLOCK) {
            let answers = &mut answers[..block.len()];
            self.layout.look_up(block, answers, |answer| answer.unwrap_or(u8::MAX));
            match self.output {
                Output::Answers(Format::Text) => self.bytes.extend(spell(answers, &mut text)),
                Output::Answers(Format::Packed) => self.bytes.extend(&*answers),
                Output::Appended(_) => {
                    for &answer in &*answers {
                        appender.copy_to_next_answer(&mut self.bytes);
                        spell_one(answer, &mut self.bytes);
                    }
                }
            }
        }
        match &mut self.output {
            Output::Answers(_) => self.empty_lines.clone_from(&found.missing),
            Output::Appended(encoding) => {
                appender.copy_to_next_answer(&mut self.bytes);
                encoding.restore(&mut self.bytes);
            }
        }
        self
    }

    /// Flushes too, as a co-process may be waiting.
    pub fn write_to(&self, output: &mut impl Write) -> io::Result<()> {
        let mut output = BufWriter::new(output);
        let mut line_ends = memchr::memchr_iter(b'\n', &self.bytes);
        let (mut lines, mut written) = (0, 0);
        for &(lines_before, count) in &self.empty_lines {
            let end = line_ends.by_ref().take(lines_before - lines).last();
            let end = end.map_or(written, |end| end + 1);
            output.write_all(&self.bytes[written..end])?;
            (0..count).try_for_each(|_| output.write_all(b"\n"))?;
            (lines, written) = (lines_before, end);
        }
        output.write_all(&self.bytes[written..])?;
        output.flush()
    }
}

/// Appends an answer with no line end, and with no branch on its length.
fn spell_one(answer: u8, text: &mut Vec<u8>) {
    text.extend(&TWO_LINES[usize::from(answer) % KINDS][..2]);
    text.truncate(text.len() - usize::from(answer < 10));
}

/// Copies eight bytes for every two answers, and lets the next two overwrite the excess.
fn spell<'a>(answers: &[u8], text: &'a mut [u8; TEXT]) -> &'a [u8] {
    let mut length = 0;
    let mut spell_eight = |eight: &[u8; 8]| {
        let eight = u64::from_le_bytes(*eight);
        // In each 16 bits, the second answer's kind moves down beside the first's.
        let pairs = (eight & 0x001F_001F_001F_001F) | ((eight >> 3) & 0x03E0_03E0_03E0_03E0);
        let pairs = [0, 16, 32, 48]
            .map(|shift| u64::from_le_bytes(TWO_LINES[usize::from((pairs >> shift) as u16)]));
        assert!(length <= 3 * BLOCK);
        for lines in pairs {
            text[length..length + 8].copy_from_slice(&lines.to_le_bytes());
            length += (lines >> 56) as usize;
        }
    };
    let (eights, rest) = answers.as_chunks();
    eights.iter().for_each(&mut spell_eight);
    let mut padded = [0; 8];
    padded[..rest.len()].copy_from_slice(rest);
    spell_eight(&padded);
    &text[..length - "0\n".len() * (8 - rest.len())]
}
