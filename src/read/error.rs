//! What can go wrong with a stream of cases.

use std::{fmt, io};

use super::problem::TextProblem;

/// Why a stream was not answered to its end. Every case before the fault was answered.
#[derive(Debug)]
#[non_exhaustive]
pub enum StreamError {
    /// Reading the input failed.
    Read(io::Error),
    /// Writing the output failed.
    Write(io::Error),
    /// Text input breaks the grammar.
    Text {
        /// The line at fault, counted from 1.
        line: u64,
        /// What is wrong there.
        problem: TextProblem,
    },
    /// Packed input ends inside a board.
    CutBoard {
        /// The input's length, which is not a multiple of 4.
        bytes: u64,
    },
}

impl TextProblem {
    pub(super) fn at(self, line: u64) -> StreamError {
        StreamError::Text { line, problem: self }
    }
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(_) => f.write_str("cannot read the input"),
            Self::Write(_) => f.write_str("cannot write the output"),
            Self::Text { line, problem } => write!(f, "line {line}: {problem}"),
            Self::CutBoard { bytes } => write!(
                f,
                "packed input ends inside board {}: found {} of its 4 bytes",
                bytes / 4 + 1,
                bytes % 4
            ),
        }
    }
}

impl std::error::Error for StreamError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Read(cause) | Self::Write(cause) => Some(cause),
            Self::Text { .. } | Self::CutBoard { .. } => None,
        }
    }
}
