//! Which of a record's bytes are between quotes.
//!
//! ```text
//! "a,b",3       a quote at the start of a cell opens, and the next one closes
//! "5"" nail"    a quote straight after a closing one opens again, which is how CSV escapes it
//! 5" nail       any other quote is plain text
//! ```

use super::{Halt, MAX_ROW, Text};
use crate::read::TextProblem;

/// The most lines to follow a quote over, in what may be only a title or a comment. Each of those
/// lines is then tried in its turn, so with no limit the time would be quadratic.
pub const LINES_IN_TRIAL: usize = 64;

pub struct Quoting {
    pub is_open: bool,
    /// Where a quote opens with no delimiter before it: at the start, or straight after a closing one.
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

    /// Handles the quote at `at`, or a line end or NUL between quotes. Returns whether the record goes on.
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
            [] if at > MAX_ROW => return Err(TextProblem::QuoteTooLong.into()),
            [] if !text.is_final => return Ok(false),
            [] => return Err(TextProblem::UnclosedQuote.into()),
            _ => return Err(TextProblem::TooManyLines.into()),
        }
        Ok(true)
    }
}
