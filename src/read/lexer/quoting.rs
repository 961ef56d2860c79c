//! Which of a record's bytes are between quotes. One at a cell's start opens them, and the next closes
//! them. One straight after that doubles it, and so opens them again. Any other is text.

use super::{Halt, MAX_ROW, Text};
use crate::read::TextProblem;

/// The most lines for a record that may turn out to be none. The next line is then tried in its turn,
/// so with no limit the time would be quadratic.
pub const LINES_IN_TRIAL: usize = 64;

pub struct Quoting {
    pub is_open: bool,
    /// The one place, besides after a delimiter, where a quote would open.
    opens_at: usize,
    delimiter: u8,
    /// The line ends between quotes so far.
    pub lines: usize,
    most_lines: usize,
}

impl Quoting {
    pub fn new(first_cell: usize, delimiter: u8, most_lines: usize) -> Self {
        Self { is_open: false, opens_at: first_cell, delimiter, lines: 0, most_lines }
    }

    /// Takes in a quote, or any stop between quotes, and says whether the record goes on.
    #[inline(always)]
    pub fn pass(&mut self, text: Text, at: usize) -> Result<bool, Halt> {
        match text.bytes[at..] {
            [b'"', ..] if self.is_open => (self.is_open, self.opens_at) = (false, at + 1),
            [b'"', ..] => {
                self.is_open = at == self.opens_at || text.bytes[at - 1] == self.delimiter
            }
            [b'\r', b'\n', ..] => {}
            [b'\n' | b'\r', ..] if self.lines + 1 < self.most_lines => self.lines += 1,
            [0, ..] => return Ok(false),
            [] if !text.is_final && at <= MAX_ROW => return Ok(false),
            _ => return Err(TextProblem::UnclosedQuote.into()),
        }
        Ok(true)
    }
}
