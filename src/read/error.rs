//! What can go wrong with a stream of cases.

use std::{fmt, io};

/// The longest line that text input may have, in bytes of UTF-8 without the line's end.
pub(super) const MAX_LINE: usize = 1 << 20;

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

/// What is wrong with a line of text input.
///
/// Text in a `found` field is cut short, and `Display` escapes its control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum TextProblem {
    /// The value `found` is not 12, 3, 6, 9 or 0.
    BadHour { found: String },
    /// As `BadHour`, on the first line with a number, which may have been meant as a title.
    BadFirstLine { found: String },
    /// The header `found` numbers the clocks out of order.
    ColumnOrder { found: String },
    /// The count `found` is not a whole number that fits a `u64`.
    BadCount { found: String },
    /// The row that begins here has `found` values, which do not make whole cases.
    WrongLength { found: usize },
    /// The input ends after `found` cases, fewer than its `count`.
    MissingCases { count: u64, found: u64 },
    /// A case follows the `count` that the input announced.
    ExtraCase { count: u64 },
    /// The input has titles, of which `found` is the first, but no data.
    NoData { found: String },
    /// The line is longer than 1 MiB.
    LineTooLong,
    /// The line holds a NUL byte, as binary files do.
    NotText,
}

/// The start of some input, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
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

impl fmt::Display for TextProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadHour { found } => write!(f, "found {found:?}, expected 12, 3, 6 or 9"),
            Self::BadFirstLine { found } => write!(
                f,
                "found {found:?}, expected 12, 3, 6 or 9 \
                 (if this line is a title or a header, start it with #)"
            ),
            Self::ColumnOrder { found } => {
                write!(f, "found the columns {found:?}, expected the clocks in order")
            }
            Self::BadCount { found } => {
                write!(f, "found {found:?}, expected a count of cases from 0 to {}", u64::MAX)
            }
            Self::WrongLength { found } => {
                write!(f, "found a row of length {found}, expected 16 values a case")
            }
            Self::MissingCases { count, found } => write!(
                f,
                "found the end of the input, expected case {} of the {count} that the count gives",
                found + 1
            ),
            Self::ExtraCase { count } => {
                write!(f, "found another case, expected only the {count} that the count gives")
            }
            Self::NoData { found } => {
                write!(f, "found {found:?} and no cases, expected rows of 16 hours")
            }
            Self::LineTooLong => f.write_str("found over 1 MiB in one line, expected a line end"),
            Self::NotText => f.write_str(
                "found a NUL byte, expected text (UTF-8, or UTF-16 with a byte-order mark)",
            ),
        }
    }
}
