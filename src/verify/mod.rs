//! Checks a table against the forced-order solver, which takes no part in making the tables.

#[cfg(feature = "std")]
mod exhaustive;

use core::fmt;

#[cfg(feature = "std")]
pub use exhaustive::verify_exhaustive;

use crate::board::{Board, solvable_boards};
use crate::explain::press_vector;
use crate::rules::PRESS_VECTORS;
use crate::table::Table;

/// Boards in one batch lookup.
const BLOCK: usize = 1024;

/// Proves that a table holds every solvable board, with its fewest presses, and nothing else.
///
/// # Errors
///
/// The first fault found: among the entries, then among lookups of the solvable boards,
/// then in the number of entries.
///
/// ```
/// assert_eq!(clocksync::verify(&clocksync::Layout::Flat), Ok(()));
/// ```
pub fn verify(table: &impl Table) -> Result<(), Fault> {
    let mut entries = 0;
    for (board, presses) in table.entries() {
        check(board, Some(presses))?;
        entries += 1;
    }
    solvable_boards().try_for_each(|board| check(board, table.min_presses(board)))?;
    check_in_batches(table, solvable_boards())?;
    if entries == PRESS_VECTORS { Ok(()) } else { Err(Fault::WrongSize { entries }) }
}

fn check_in_batches(
    table: &impl Table,
    mut boards: impl ExactSizeIterator<Item = Board>,
) -> Result<(), Fault> {
    let (mut block, mut answers) = ([Board::default(); BLOCK], [None; BLOCK]);
    while let length @ 1.. = boards.len().min(BLOCK) {
        let (block, answers) = (&mut block[..length], &mut answers[..length]);
        block.iter_mut().zip(&mut boards).for_each(|(place, board)| *place = board);
        table.min_presses_batch(block, answers);
        // Nearly every block of all 2^32 boards is unsolvable, which a vectorised loop can show.
        let solvable = block.iter().filter(|&&board| press_vector(board).is_some()).count();
        if solvable > 0 || answers.iter().flatten().count() > 0 {
            block.iter().zip(answers).try_for_each(|(&board, found)| check(board, *found))?;
        }
    }
    Ok(())
}

#[inline]
fn check(board: Board, found: Option<u8>) -> Result<(), Fault> {
    let expected = press_vector(board).map(|presses| presses.iter().sum());
    if found == expected { Ok(()) } else { Err(Fault::WrongAnswer { board, found, expected }) }
}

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
        }
    }
}

impl core::error::Error for Fault {}
