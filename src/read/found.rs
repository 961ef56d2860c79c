//! What the reader finds.

use std::ops::Range;

use super::{BatchError, TextProblem};
use crate::board::Board;

/// What has been made of some input.
#[derive(Default)]
pub struct Found {
    pub boards: Vec<Board>,
    pub gaps: Vec<Gap>,
    /// Whether the rest is wanted, which takes time.
    pub wants_places: bool,
    /// The input that has been read. A scout leaves this empty, as the bytes are still in its chunk.
    pub text: Vec<u8>,
    /// Where a table's parts stand in that text, in order.
    pub places: Vec<Place>,
    /// Whether the input ended with a Ctrl-Z, which is no part of its text.
    pub has_ctrl_z: bool,
    /// How many bytes of the input came before the text.
    pub(super) origin: u64,
}

/// Missing boards, with no case between them.
#[derive(Clone, Copy)]
pub struct Gap {
    /// How many of the boards that were found come before it.
    pub boards_before: usize,
    pub length: u64,
    /// Where the first stands.
    pub input: usize,
    pub line: u64,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub start: u32,
    pub end: u32,
    pub part: Part,
}

/// A row's *answer cell* is the one under `presses`, or else the last one that has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The answer cell of a case's record.
    Case,
    /// The answer cell of a missing board's record.
    MissingBoard,
    /// A whole header or rule, with its line end. Its `Name` or its `Dashes` come next.
    Heading,
    /// A header's last name.
    Name,
    /// A rule's cell under that.
    Dashes,
    /// A whole border, fence or footer.
    Frame,
}

impl Found {
    pub fn new(wants_places: bool) -> Self {
        Self { wants_places, ..Self::default() }
    }

    /// Notes some bytes of a step, which starts so far into the input.
    #[inline(always)]
    pub(super) fn note(&mut self, part: Part, step: u64, bytes: Option<Range<usize>>) {
        if let Some(bytes) = bytes.filter(|_| self.wants_places) {
            self.places.push(Place::new(part, (step - self.origin) as usize, bytes));
        }
    }

    pub(super) fn add_gap(&mut self, gap: Gap) {
        match self.gaps.last_mut() {
            Some(last) if last.boards_before == gap.boards_before => last.length += gap.length,
            _ => self.gaps.push(gap),
        }
    }

    /// For a caller that has no use for a missing board: drops all from the first on, and names it.
    pub fn refuse_gaps(&mut self) -> Result<(), BatchError> {
        let Some(gap) = self.gaps.drain(..).next() else { return Ok(()) };
        self.boards.truncate(gap.boards_before);
        Err(TextProblem::MissingBoard.at(gap.line).in_input(gap.input))
    }

    pub fn clear(&mut self) {
        self.boards.clear();
        self.gaps.clear();
        self.text.clear();
        self.places.clear();
        self.has_ctrl_z = false;
    }
}

impl Place {
    #[inline(always)]
    pub(super) fn new(part: Part, offset: usize, bytes: Range<usize>) -> Self {
        Self { start: (offset + bytes.start) as u32, end: (offset + bytes.end) as u32, part }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What a stream held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of cases. A missing board is none.
    pub cases: u64,
    #[cfg(test)]
    pub(crate) routes: super::fast::Routes,
}
