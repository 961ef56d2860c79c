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
}

/// What a parser has made of some input.
#[derive(Default)]
pub struct Found {
    pub boards: Vec<Board>,
    /// Each run of missing boards: how many `boards` come before it, and its length.
    pub missing: Vec<(usize, u64)>,
    /// Where answers are appended to a table: its text, and a cell for each row.
    pub copy: Vec<u8>,
    pub cells: Vec<Cell>,
}

/// A cell of the copy, which is to be filled or, if it `is_followed`, to get a new one after it.
pub struct Cell {
    pub range: Range<usize>,
    pub is_followed: bool,
    pub delimiter: u8,
    pub fill: Fill,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Answer,
    Nothing,
    Name,
    Dashes,
}

impl Found {
    #[inline]
    pub fn is_copy(&self) -> bool {
        !self.copy.is_empty()
    }

    /// Notes so many missing boards after the latest board.
    pub fn add_missing(&mut self, count: u64) {
        match self.missing.last_mut() {
            Some((boards_before, run)) if *boards_before == self.boards.len() => *run += count,
            _ if count > 0 => self.missing.push((self.boards.len(), count)),
            _ => {}
        }
    }

    pub fn clear(&mut self) {
        self.boards.clear();
        self.missing.clear();
        self.copy.clear();
        self.cells.clear();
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
    pub by_kernel: u64,
    pub parsed_ahead: u64,
    pub bytes_tried: usize,
}
