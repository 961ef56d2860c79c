//! What can be wrong with a table.

use core::fmt;

use crate::board::Board;
use crate::rules::PRESS_VECTORS;
use crate::table::checksum::KNOWN;

/// What is wrong with a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// An entry or a lookup disagrees with the solver.
    WrongAnswer {
        /// The board in question.
        board: Board,
        /// The table's answer.
        found: Option<u8>,
        /// The right answer.
        expected: Option<u8>,
    },
    /// The answers are right, but the table does not list exactly 1,048,576 entries.
    WrongSize {
        /// How many it lists.
        entries: usize,
    },
    /// The table lists a board twice, and so omits another.
    RepeatedEntry {
        /// The board that comes twice.
        board: Board,
    },
    /// The table agrees with the solver, but not with format 1's checksum: the wiring has changed.
    WrongChecksum {
        /// The checksum of the table's answers.
        found: u32,
    },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WrongAnswer { board, found, expected } => {
                let [found, expected] = [found, expected].map(|it| it.map_or(-1, i16::from));
                let bits = board.bits();
                write!(f, "board {bits:#010x} ({board}): found {found}, expected {expected}")
            }
            Self::WrongSize { entries } => {
                write!(f, "found {entries} entries, expected {PRESS_VECTORS}")
            }
            Self::RepeatedEntry { board } => {
                write!(f, "board {:#010x} ({board}): found two entries, expected one", board.bits())
            }
            Self::WrongChecksum { found } => {
                write!(
                    f,
                    "found checksum {found:#010x}, expected Algospot's wiring's {KNOWN:#010x}"
                )
            }
        }
    }
}

impl core::error::Error for Fault {}
