//! What can go wrong with a stream of cases.

use std::io;

use super::problem::TextProblem;

/// Why a stream was not answered to its end. Every case before the line that it names was answered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// One of several inputs could not be opened.
    #[error(transparent)]
    Open(io::Error),
    /// Reading the input failed.
    #[error("cannot read the input")]
    Read(#[source] io::Error),
    /// Writing the output failed.
    #[error("cannot write the output")]
    Write(#[source] io::Error),
    /// Text input breaks the grammar.
    #[error("line {line}: {problem}")]
    Text {
        /// The line at fault, counted from 1.
        line: u64,
        /// What is wrong there.
        problem: TextProblem,
    },
    /// Packed input ends inside a board.
    #[error("packed input ends inside board {}: found {} of its 4 bytes", bytes / 4 + 1, bytes % 4)]
    CutBoard {
        /// The input's length, which is not a multiple of 4.
        bytes: u64,
    },
}

/// Why a batch of several inputs was not answered to its end.
#[derive(Debug, thiserror::Error)]
#[error("input {}", input + 1)]
#[non_exhaustive]
pub struct BatchError {
    /// The input at fault, or the one being answered when a write failed, counted from 0.
    pub input: usize,
    /// What went wrong there.
    #[source]
    pub error: StreamError,
}

impl StreamError {
    pub(crate) fn in_input(self, input: usize) -> BatchError {
        BatchError { input, error: self }
    }
}

impl TextProblem {
    pub(crate) fn at(self, line: u64) -> StreamError {
        StreamError::Text { line, problem: self }
    }
}
