//! From boards to the bytes of their answers.

use std::hint::select_unpredictable;
use std::io::{self, Write};

use crate::board::Board;
use crate::format::Format;
use crate::table::{Layout, Table};

/// Boards looked up at a time.
const BLOCK: usize = 1024;

/// An answer as a byte: `None` is -1.
fn byte(answer: Option<u8>) -> u8 {
    // Solvable and unsolvable boards may come in any mix.
    select_unpredictable(answer.is_some(), answer.unwrap_or(0), u8::MAX)
}

/// For each answer's byte, its line of text, padded to three bytes, and then that line's length.
static LINES: [[u8; 4]; 256] = {
    let mut lines = [[b'-', b'1', b'\n', 3]; 256];
    let mut presses = 0;
    while presses < 100 {
        lines[presses as usize] = match [b'0' + presses / 10, b'0' + presses % 10] {
            [b'0', units] => [units, b'\n', 0, 2],
            [tens, units] => [tens, units, b'\n', 3],
        };
        presses += 1;
    }
    lines
};

/// The answers to the latest chunk, ready to be written.
#[derive(Clone)]
pub struct Answers {
    layout: Layout,
    format: Format,
    bytes: Vec<u8>,
}

impl Answers {
    pub fn new(layout: Layout, format: Format) -> Self {
        Self { layout, format, bytes: Vec::new() }
    }

    pub fn look_up(&mut self, boards: &[Board]) -> &Self {
        self.bytes.clear();
        let mut answers = [None; BLOCK];
        let mut text = [0; 4 * BLOCK];
        for block in boards.chunks(BLOCK) {
            let answers = &mut answers[..block.len()];
            self.layout.min_presses_batch(block, answers);
            match self.format {
                Format::Text => self.bytes.extend_from_slice(spell(answers, &mut text)),
                Format::Packed => self.bytes.extend(answers.iter().copied().map(byte)),
            }
        }
        self
    }

    /// Flushes too, as a co-process may be waiting.
    pub fn write_to(&self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(&self.bytes)?;
        output.flush()
    }
}

/// Copies four bytes for every answer, and lets the next one overwrite the excess.
fn spell<'a>(answers: &[Option<u8>], text: &'a mut [u8; 4 * BLOCK]) -> &'a [u8] {
    let mut length = 0;
    for &answer in answers {
        let line = &LINES[usize::from(byte(answer))];
        text[length..length + 4].copy_from_slice(line);
        length += usize::from(line[3]);
    }
    &text[..length]
}
