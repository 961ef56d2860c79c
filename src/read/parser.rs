//! What the parsers of text and of packed input have in common.

use super::error::StreamError;
use crate::board::Board;

/// What a stream held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of cases.
    pub cases: u64,
    /// The line on which ignored text begins, if any follows the counted cases.
    pub ignored_from_line: Option<u64>,
    /// Whether the input has comments and nothing else.
    pub only_comments: bool,
    /// How many rows were skipped that may have been meant as cases, such as rows of empty cells.
    /// From the first on, answers are out of step with rows.
    pub skipped_rows: u64,
    /// The line of the first such row.
    pub first_skipped_line: Option<u64>,
    #[cfg(test)]
    pub(crate) routes: Routes,
}

/// How many cases took each shortcut, so that tests can tell without a clock.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    pub by_kernel: u64,
    pub parsed_ahead: u64,
}

/// What a parser has made of some input.
#[derive(Default)]
pub struct Found {
    pub boards: Vec<Board>,
    /// Where answers are appended to a table: its text, and the place in that of each board's answer.
    pub table: Vec<u8>,
    pub gaps: Vec<usize>,
}

impl Found {
    pub fn clear(&mut self) {
        self.boards.clear();
        self.table.clear();
        self.gaps.clear();
    }
}

/// Turns an input into boards. It takes the input in chunks, which may end anywhere.
pub trait Parser: Sized + Send {
    /// Appends the boards that the next chunk completes: on an error, those before it.
    fn parse(&mut self, chunk: &[u8], found: &mut Found) -> Result<(), StreamError>;

    /// Appends the boards that the end of the input completes, and checks that it may end here.
    fn finish(self, found: &mut Found) -> Result<Summary, StreamError>;

    /// A parser for later chunks of the same input, which expects the shape seen so far.
    fn scout(&self) -> Self;

    /// On a [`scout`](Self::scout): guesses where the first case of a chunk starts, parses from
    /// that seam on, and returns the seam. Gives up at any error.
    fn parse_ahead(&mut self, chunk: &[u8], found: &mut Found) -> Option<usize>;

    /// With everything before a scout's seam parsed, takes over what the scout made of the rest.
    /// Returns false, and changes nothing, if `self` might have read that differently.
    fn adopt(&mut self, scout: &Self) -> bool;
}
