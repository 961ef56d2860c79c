//! What the parsers of text and of packed input have in common.

use super::error::StreamError;
use super::summary::Summary;
use crate::board::Board;

/// What a parser has made of some input.
#[derive(Default)]
pub struct Found {
    pub boards: Vec<Board>,
    /// Where answers are appended to a table: its text, and the place in that of each board's answer.
    pub copy: Vec<u8>,
    pub gaps: Vec<usize>,
}

impl Found {
    pub fn clear(&mut self) {
        self.boards.clear();
        self.copy.clear();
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
