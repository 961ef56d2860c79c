//! What the parsers of text and of packed input have in common.

use std::io;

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
}

/// Turns an input's chunks, given in order, into boards.
pub trait Parser: Sized + Send {
    /// Whether chunks end at line ends, or else at whole packed boards.
    const BY_LINES: bool;

    /// Appends a chunk's boards: on an error, those before it.
    fn parse(&mut self, chunk: &[u8], boards: &mut Vec<Board>) -> Result<(), StreamError>;

    /// Hands `each` a chunk's boards, before any error that follows them is returned.
    fn deliver(
        &mut self,
        chunk: &[u8],
        boards: &mut Vec<Board>,
        each: impl FnOnce(&[Board]) -> io::Result<()>,
    ) -> Result<(), StreamError> {
        boards.clear();
        let parsed = self.parse(chunk, boards);
        each(boards).map_err(StreamError::Write).and(parsed)
    }

    /// Checks that the input may end here.
    fn finish(self) -> Result<Summary, StreamError>;

    /// A parser that stands between two cases, far from either end of the input.
    /// Nearly every chunk begins like that, so a thread can parse one ahead of its turn.
    fn midstream(&self) -> Self;

    /// Takes over what a [`midstream`](Self::midstream) parser made of the next chunk.
    /// Returns false, and changes nothing, if `self` might have read that chunk differently.
    fn adopt(&mut self, ahead: &Self) -> bool;
}
