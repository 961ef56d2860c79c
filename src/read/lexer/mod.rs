//! Cuts the next row off some text, and reads the hours in it. What the row means is left to the
//! rules in `text`.
//!
//! Loose text is cut into a [`Row`] of words, and a table into a [`Record`] of cells. Both are
//! found from masks, which have a bit for each of 64 bytes, so no branch depends on an hour.

mod borders;
pub mod marks;
mod plain;
mod quoting;
mod record;
mod row;
mod skipping;
mod spellings;

use std::sync::LazyLock;

use borders::Borders;
pub use marks::Mark;
pub use plain::{CellEnds, PlainRecord, PlainRoom};
pub use record::{Dialect, Record};
pub use row::{Reach, Row, is_opening};
use spellings::{ShortRow, Spellings};
pub use spellings::{are_hours, is_hour};

use super::kernel::{ByteSet, Kernel};
use super::{StreamError, TextProblem};
use crate::notation::{CLOSING_BRACKETS, DELIMITERS, fields, separates};
use crate::rules::CLOCKS;

/// The longest row, in bytes of UTF-8 without its end.
pub const MAX_ROW: usize = 1 << 20;

pub struct Lexer {
    pub kernel: Option<Kernel>,
    /// For each [`Reach`], the separators, and the bytes that do not stop a row.
    sets: [[ByteSet; 2]; 3],
    /// Where the latest row's words start and end, or where the latest record's cells start.
    borders: Borders,
    turns: Vec<u8>,
    spellings: Box<Spellings>,
}

impl Lexer {
    pub fn new(kernel: Option<Kernel>) -> Self {
        let (borders, turns, spellings) = Default::default();
        static SETS: LazyLock<[[ByteSet; 2]; 3]> = LazyLock::new(|| Reach::ALL.map(Reach::sets));
        Self { kernel, sets: *SETS, borders, turns, spellings }
    }

    /// A cell's quarter turns, if it [is an hour](is_hour).
    pub fn turns(&mut self, cell: &[u8]) -> u8 {
        self.spellings.turns(cell)
    }

    /// For each set, a mask of the first 64 bytes. Any that are lacking count as NULs.
    #[inline(always)]
    fn masks(&self, sets: &[ByteSet; 2], bytes: &[u8]) -> [u64; 2] {
        #[cfg(test)]
        crate::testing::WINDOWS.set(crate::testing::WINDOWS.get() + 1);
        match (self.kernel, bytes.first_chunk()) {
            (Some(kernel), Some(window)) => kernel.find(sets, window),
            _ => sets.each_ref().map(|set| set.find_singly(bytes)),
        }
    }
}

/// Why no row was cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Uncut {
    /// Not enough of it has arrived.
    Starved,
    TooLong,
    Nul,
    StrayQuote,
}

/// Why reading stops before the next row.
pub enum Halt {
    /// Not enough of it has arrived.
    Starved,
    /// A fault of that row's own line.
    FaultHere(TextProblem),
    /// A fault that names its line, which may be an earlier one.
    FaultAt(StreamError),
}

impl Halt {
    /// The same, where "here" is this line.
    pub fn on_line(self, line: u64) -> Self {
        if let Self::FaultHere(problem) = self { Self::FaultAt(problem.at(line)) } else { self }
    }
}

impl From<Uncut> for Halt {
    fn from(why: Uncut) -> Self {
        Self::FaultHere(match why {
            Uncut::Starved => return Self::Starved,
            Uncut::TooLong => TextProblem::LineTooLong,
            Uncut::Nul => TextProblem::NotText,
            Uncut::StrayQuote => TextProblem::UnclosedQuote,
        })
    }
}

/// For a first look at a row. Whatever reads it in the end will report its fault.
pub fn unless_bad<T>(lexed: Result<T, Uncut>) -> Result<Option<T>, Halt> {
    match lexed {
        Err(Uncut::Starved) => Err(Halt::Starved),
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

impl Extent {
    #[inline]
    pub fn and(self, next: Self) -> Self {
        Self { bytes: self.bytes + next.bytes, lines: self.lines + next.lines, end: next.end }
    }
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

    /// Up to the first byte that could end a row, whatever quotes or comments it stands in.
    pub fn to_possible_end(self, at_brackets: bool) -> Option<Extent> {
        let is_bracket = |byte: u8| at_brackets && CLOSING_BRACKETS.contains(&byte.into());
        let stop = self.bytes.iter().position(|&it| matches!(it, b'\n' | b'\r') || is_bracket(it));
        self.end_at(stop?).ok()
    }

    /// Where the line that goes on at `start` stops.
    #[inline]
    fn line_stop(self, start: usize) -> usize {
        let rest = &self.bytes[start..];
        start + memchr::memchr3(b'\n', b'\r', 0, rest).unwrap_or(rest.len())
    }

    /// The start of the text, if a row of this length is short and is not near the end.
    #[inline]
    fn short_row(self, length: usize) -> Option<&'a ShortRow> {
        self.bytes.first_chunk().filter(|_| length < 256)
    }

    /// The extent of a row that stops at a line end, a closing bracket, a NUL or the last byte.
    #[inline(always)]
    pub fn end_at(self, stop: usize) -> Result<Extent, Uncut> {
        let (end, length) = match self.bytes[stop..] {
            _ if stop > MAX_ROW => return Err(Uncut::TooLong),
            [b'\n', ..] => (End::Line, 1),
            [b'\r', b'\n', ..] => (End::Line, 2),
            [b'\r', ..] => (End::Cr, 1),
            [0, ..] => return Err(Uncut::Nul),
            [_, ..] => (End::Bracket, 1),
            [] if self.is_final => (End::Line, 0),
            [] => return Err(Uncut::Starved),
        };
        Ok(Extent { bytes: stop + length, lines: (end != End::Bracket).into(), end })
    }
}

/// Where in the input the next row starts.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub lines_ended: u64,
    pub last_end: End,
}

impl Place {
    pub fn line(self) -> u64 {
        self.lines_ended + 1
    }

    /// The line on which an input that ends here ends.
    pub fn last_line(self) -> u64 {
        self.lines_ended + u64::from(self.last_end == End::Bracket)
    }

    /// The extent that stays here.
    pub fn nothing(self) -> Extent {
        Extent { bytes: 0, lines: 0, end: self.last_end }
    }

    /// The LF of a CRLF, if the text starts with one whose CR has been passed.
    #[inline]
    pub fn late_lf(self, text: Text) -> Option<Extent> {
        let is_late = self.last_end == End::Cr && text.bytes.starts_with(b"\n");
        is_late.then_some(Extent { bytes: 1, lines: 0, end: End::Line })
    }

    #[inline]
    pub fn pass(&mut self, extent: Extent) {
        *self = Self { lines_ended: self.lines_ended + extent.lines, last_end: extent.end };
    }
}

/// Whether some text is nothing but separators.
pub fn is_blank(text: &[u8]) -> bool {
    match text.iter().find(|&&byte| !(byte.is_ascii() && separates(byte.into()))) {
        Some(wide) if !wide.is_ascii() => fields(&String::from_utf8_lossy(text)).next().is_none(),
        other => other.is_none(),
    }
}

/// Whether a blank line has room for a case's cells, as when all its values are missing.
pub fn has_empty_cells(line: &[u8]) -> bool {
    let cuts_enough = |&delimiter| count(delimiter, line) >= CLOCKS - 1;
    line.len() >= CLOCKS - 1 && DELIMITERS.iter().chain(b" ").any(cuts_enough)
}

fn count(wanted: u8, bytes: &[u8]) -> usize {
    memchr::memchr_iter(wanted, bytes).count()
}
