//! What can be wrong with an exported table.

use std::{fmt, io};

use super::FILE_BYTES;
use crate::board::Board;
use crate::rules::PRESS_VECTORS;

/// Why some bytes are not a [`TableFile`](super::TableFile).
#[derive(Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum TableFileError {
    /// Reading failed.
    Read(io::Error),
    /// The file does not start with `CLOCKTB`.
    NotATable,
    /// The format's `version`, an ASCII character, is not one that this release reads.
    UnknownVersion { version: u8 },
    /// The header announces `entries`, which is not 1,048,576.
    WrongSize { entries: u32 },
    /// The file ends early, after this many `bytes`.
    Cut { bytes: usize },
    /// The file goes on after its last entry.
    TrailingBytes,
    /// The entries do not have the header's checksum.
    WrongChecksum,
    /// The entry for `board` has bits set between its count and its tag.
    StrayBits { board: Board },
}

impl fmt::Display for TableFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(_) => f.write_str("cannot read the table"),
            Self::NotATable => f.write_str("not a binary table: it does not start with CLOCKTB"),
            Self::UnknownVersion { version } => write!(
                f,
                "unknown format version '{}': this release reads version 1",
                version.escape_ascii()
            ),
            Self::WrongSize { entries } => {
                write!(f, "the header gives {entries} entries, expected {PRESS_VECTORS}")
            }
            Self::Cut { bytes } => {
                write!(f, "the file is cut short: found {bytes} bytes, expected {FILE_BYTES}")
            }
            Self::TrailingBytes => write!(f, "the file goes on after its {FILE_BYTES} bytes"),
            Self::WrongChecksum => f.write_str("the file is damaged: its checksum does not match"),
            Self::StrayBits { board } => write!(
                f,
                "board {:#010x} ({board}): its entry has unused bits (5 to 19) set",
                board.bits()
            ),
        }
    }
}

impl std::error::Error for TableFileError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::Read(cause) = self { Some(cause) } else { None }
    }
}
