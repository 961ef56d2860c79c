//! Cuts the next row off some text, and reads the hours in it. What the row means is left to the
//! [form](super::form).
//!
//! Hours with no header are cut into a [`Row`] of words, and a table into a [`Record`] of cells. Both
//! are found from masks, which have a bit for each of 64 bytes, so no branch depends on an hour.
//!
//! ```text
//! [12, 3,,6] # a note      a row:     the words 12, 3 and 6, up to the bracket
//! a,"b, c",,12             a record:  the cells a, "b, c", an empty one and 12
//! ```

mod borders;
mod comment;
mod quoting;
mod record;
mod row;
mod spellings;
mod words;

use borders::Borders;
pub use comment::{HASH, Hash, before_comment, before_sure_comment};
pub use comment::{start_behind_hash, starts_with_hash};
pub use quoting::LINES_IN_TRIAL;
pub use record::{Dialect, Record, without_bom};
pub use row::{Row, is_opening, is_quote};
use spellings::{ShortRow, Spellings};
pub use spellings::{are_hours, is_hour};
pub use words::{is_blank, is_mark, is_missing, is_null};

use super::kernel::{ByteSet, Kernel};
use super::{StreamError, TextProblem};
use crate::notation::CLOSING_BRACKETS;

/// The longest row or case, in bytes of UTF-8 without its end.
pub const MAX_ROW: usize = 1 << 20;

pub struct Lexer {
    pub kernel: Option<Kernel>,
    row_sets: [ByteSet; 3],
    /// Where the latest row's words start and end, or where the latest record's cells start.
    borders: Borders,
    turns: Vec<u8>,
    spellings: Box<Spellings>,
}

impl Lexer {
    pub fn new(kernel: Option<Kernel>) -> Self {
        let (borders, spellings) = Default::default();
        // This is written for every row. In a small allocation, it could share its cache line with
        // another thread's lexer.
        let turns = Vec::with_capacity(256);
        Self { kernel, row_sets: *row::SETS, borders, turns, spellings }
    }

    /// A cell's quarter turns, if it [is an hour](is_hour).
    #[cold]
    pub fn turns(&mut self, cell: &[u8]) -> u8 {
        self.spellings.turns(cell)
    }

    /// For each set, a mask of the first 64 bytes. Shorter text counts as padded with NULs.
    #[inline(always)]
    fn masks<const N: usize>(&self, sets: &[ByteSet; N], bytes: &[u8]) -> [u64; N] {
        match (self.kernel, bytes.first_chunk()) {
            (Some(kernel), Some(window)) => kernel.find(sets, window),
            _ => sets.each_ref().map(|set| set.find_singly(bytes)),
        }
    }
}

/// Why reading stops before the next row.
pub enum Halt {
    /// Not enough of it has arrived.
    Starved,
    /// A fault on the line where that row starts.
    FaultHere(TextProblem),
    /// A fault that names its line, which may be an earlier one.
    FaultAt(StreamError),
}

impl From<TextProblem> for Halt {
    fn from(problem: TextProblem) -> Self {
        Self::FaultHere(problem)
    }
}

impl From<StreamError> for Halt {
    fn from(error: StreamError) -> Self {
        Self::FaultAt(error)
    }
}

/// Turns a fault into `None`, for a look ahead. The fault is reported when the row is really read.
pub fn unless_bad<T>(lexed: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match lexed {
        Err(Halt::Starved) => Err(Halt::Starved),
        lexed => Ok(lexed.ok()),
    }
}

/// Bytes that have arrived and are not yet read.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub bytes: &'a [u8],
    /// No more will come, so the last row ends where the bytes do.
    pub is_final: bool,
}

/// What ends a row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum End {
    #[default]
    Line,
    /// A line end that an LF may yet join.
    Cr,
    Bracket,
}

/// How much of the text a row takes, with its end.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub bytes: usize,
    pub lines: u64,
    pub end: End,
}

impl<'a> Text<'a> {
    pub fn partial(bytes: &'a [u8]) -> Self {
        Self { bytes, is_final: false }
    }

    pub fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes, is_final: true }
    }

    #[inline]
    pub fn skip(self, length: usize) -> Self {
        Self { bytes: &self.bytes[length..], ..self }
    }

    /// The offset of the first byte that could end a row, whatever quotes or comments it stands in.
    pub fn possible_end(self, at_brackets: bool) -> Option<usize> {
        let is_bracket = |byte: u8| at_brackets && CLOSING_BRACKETS.contains(&byte.into());
        self.bytes.iter().position(|&it| matches!(it, b'\n' | b'\r') || is_bracket(it))
    }

    /// The first line, without its end, and its extent.
    pub fn line(self) -> Result<(&'a [u8], Extent), Halt> {
        let stop = self.line_stop(0);
        Ok((&self.bytes[..stop], self.end_at(stop)?))
    }

    /// The offset of the first line end or NUL from `start` on, or else the length of the text.
    #[inline]
    fn line_stop(self, start: usize) -> usize {
        let rest = &self.bytes[start..];
        start + memchr::memchr3(b'\n', b'\r', 0, rest).unwrap_or(rest.len())
    }

    /// The first bytes of the text, if they cover a row of this length and so many have arrived.
    #[inline]
    fn short_row(self, length: usize) -> Option<&'a ShortRow> {
        self.bytes.first_chunk().filter(|_| length < 256)
    }

    /// The extent of a row that stops at a line end, a closing bracket, a NUL or the last byte.
    #[inline(always)]
    pub fn end_at(self, stop: usize) -> Result<Extent, Halt> {
        let (end, length) = match self.bytes[stop..] {
            _ if stop > MAX_ROW => return Err(TextProblem::LineTooLong.into()),
            [b'\n', ..] => (End::Line, 1),
            [b'\r', b'\n', ..] => (End::Line, 2),
            [b'\r', ..] => (End::Cr, 1),
            [0, ..] => return Err(TextProblem::NulInText.into()),
            [_, ..] => (End::Bracket, 1),
            [] if self.is_final => (End::Line, 0),
            [] => return Err(Halt::Starved),
        };
        Ok(Extent { bytes: stop + length, lines: (end != End::Bracket).into(), end })
    }
}

pub fn count(wanted: u8, bytes: &[u8]) -> usize {
    memchr::memchr_iter(wanted, bytes).count()
}
