//! What is asked of the parser, and what it finds.

use std::ops::Range;

use crate::board::Board;

/// What the input is read for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Nothing can stand for a missing board, so one is an error.
    #[default]
    Boards,
    /// A line of text for each case, and an empty one for a missing board.
    Lines,
    /// A copy of a table, with the answers in it.
    Append,
    /// The same, to follow an earlier table: with no titles or headers.
    AppendRecords,
}

impl Purpose {
    #[inline]
    pub fn is_copy(self) -> bool {
        matches!(self, Self::Append | Self::AppendRecords)
    }
}

/// What a parser has made of some input.
#[derive(Default)]
pub struct Found {
    pub boards: Vec<Board>,
    /// Each run of missing boards: how many `boards` come before it, and its length.
    pub missing: Vec<(usize, u64)>,
    /// Under `--append`, how many bytes of the table have been read. Otherwise it is 0.
    pub table_length: usize,
    /// The changes to make to those bytes, in order.
    pub edits: Vec<Edit>,
    /// The bytes themselves. A scout leaves this empty, as they are still in its chunk.
    pub copy: Vec<u8>,
}

/// Some bytes of a table, and what takes their place.
#[derive(Clone, Copy)]
pub struct Edit {
    pub start: u32,
    pub end: u32,
    /// Whether the delimiter comes before the fill.
    pub adds_cell: bool,
    pub delimiter: u8,
    pub fill: Fill,
}

impl Edit {
    /// Replaces whole lines, such as the titles or the header of a later table.
    pub fn between_rows(bytes: Range<u32>, fill: Fill) -> Self {
        Self { start: bytes.start, end: bytes.end, adds_cell: false, delimiter: 0, fill }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Answer,
    /// A missing board's empty answer.
    Nothing,
    /// The column's name, in a header.
    Name,
    /// The column's part of a rule.
    Dashes,
    /// The bytes are left out.
    Removed,
    /// `Lf`, `CrLf` or `Cr` ends the last line of an earlier table, if that had no line end.
    Lf,
    CrLf,
    Cr,
}

impl Found {
    /// Whether the text that is being read will be written back.
    #[inline]
    pub fn needs_edits(&self) -> bool {
        self.table_length > 0
    }

    /// Notes so many missing boards after the latest board.
    pub fn add_missing(&mut self, count: u64) {
        match self.missing.last_mut() {
            Some((boards_before, run)) if *boards_before == self.boards.len() => *run += count,
            _ if count > 0 => self.missing.push((self.boards.len(), count)),
            _ => {}
        }
    }

    /// Leaves the first `length` bytes of `rest` out of the output. `rest` is a suffix of the table.
    pub fn remove(&mut self, rest: &[u8], length: usize) {
        let start = (self.table_length - rest.len()) as u32;
        self.edits.push(Edit::between_rows(start..start + length as u32, Fill::Removed));
    }

    /// Whether the edited copy ends inside a line.
    pub fn lacks_line_end(&self) -> bool {
        let is_last_line_left_out = self
            .edits
            .last()
            .is_some_and(|edit| edit.fill == Fill::Removed && edit.end as usize == self.copy.len());
        !(is_last_line_left_out || matches!(self.copy[..], [] | [.., b'\r' | b'\n']))
    }

    pub fn clear(&mut self) {
        self.boards.clear();
        self.missing.clear();
        self.table_length = 0;
        self.edits.clear();
        self.copy.clear();
    }
}

/// What a stream held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of cases. A missing board, whose answer is empty, is none.
    pub cases: u64,
    #[cfg(test)]
    pub(crate) routes: Routes,
}

/// Counts of the reader's work, so that tests need no clock.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    pub by_pattern: u64,
    pub by_cells: u64,
    pub parsed_ahead: u64,
    pub bytes_tried: usize,
}

#[cfg(test)]
impl Routes {
    pub fn by_kernel(self) -> u64 {
        self.by_pattern + self.by_cells
    }

    pub fn add_kernels(&mut self, other: Self) {
        self.by_pattern += other.by_pattern;
        self.by_cells += other.by_cells;
    }
}
