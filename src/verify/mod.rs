//! Checks a table against the forced-order solver, which takes no part in making the tables.
//! The two share the wiring, so a known checksum stands guard over that.

#[cfg(feature = "std")]
mod exhaustive;
mod fault;

#[cfg(feature = "std")]
pub use exhaustive::verify_exhaustive;
pub use fault::Fault;

use crate::board::{Board, solvable_boards};
use crate::explain::press_vector;
use crate::rules::PRESS_VECTORS;
use crate::table::{Layout, Table, checksum, entry};

/// Boards in one batch lookup.
const BLOCK: usize = 1024;

/// Proves that a table lists and finds every solvable board, with its fewest presses.
///
/// - Its entries are those boards, each once, with the answers of a solver that uses no table.
/// - Its lookups, single and batched, give those answers. They also give `None` for 64 boards
///   from each of the 4,095 classes of unsolvable board. That is a sample: only
///   `verify_exhaustive` proves that no lookup invents an answer.
/// - Its answers have format 1's known checksum, which does not depend on this crate's wiring.
///
/// It allocates nothing, and needs about 32 KiB of stack.
///
/// # Errors
///
/// The first fault found: among the entries, among the lookups, in the number of entries,
/// then a repeated entry, and last in the checksum.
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
    check_lookups(table, solvable_boards)?;
    check_lookups(table, unsolvable_samples)?;
    if entries != PRESS_VECTORS {
        return Err(Fault::WrongSize { entries });
    }
    check_for_repeats(table)?;
    check_checksum()
}

fn check_lookups<B: ExactSizeIterator<Item = Board>>(
    table: &impl Table,
    boards: fn() -> B,
) -> Result<(), Fault> {
    check_in_blocks(boards(), |boards, answers| {
        boards.iter().zip(answers).for_each(|(&board, answer)| *answer = table.min_presses(board));
    })?;
    check_in_blocks(boards(), |boards, answers| table.min_presses_batch(boards, answers))
}

/// Boards that presses turn into each other form a class. The 4,096 boards of a slot are one from
/// each class, so this tries every wrong tag on a spread of solvable boards.
fn unsolvable_samples() -> impl ExactSizeIterator<Item = Board> {
    const CLASSES: u32 = 4095;
    (0..64 * CLASSES).map(|nth| {
        let vector = (nth / CLASSES).wrapping_mul(0x9E37_79B9);
        let solvable = Board::solved_by(core::array::from_fn(|at| (vector >> (2 * at)) as u8));
        Board::from_bits(solvable.bits() ^ entry::board(0, 1 + (nth % CLASSES) as u16))
    })
}

/// Right entries differ in their slots. Each pass marks a range of those, to spare the stack.
/// It is not inlined, so that the lookups do not run on top of its array.
#[inline(never)]
fn check_for_repeats(table: &impl Table) -> Result<(), Fault> {
    const SLOTS: usize = 1 << 17;
    for pass in 0..PRESS_VECTORS / SLOTS {
        let mut seen = [0_u8; SLOTS / 8];
        table.entries().try_for_each(|(board, _)| {
            let slot = entry::slot(board.bits());
            let (byte, bit) =
                (&mut seen[slot % SLOTS / 8], u8::from(slot / SLOTS == pass) << (slot % 8));
            if *byte & bit != 0 {
                return Err(Fault::RepeatedEntry { board });
            }
            *byte |= bit;
            Ok(())
        })?;
    }
    Ok(())
}

/// The table's answers have proved to be the solver's, which are quicker to list in order.
fn check_checksum() -> Result<(), Fault> {
    // The flat table only supplies the boards. If they are wrong, so is the checksum.
    let answer = |(board, _): (Board, u8)| (board.bits(), solve(board).unwrap_or(u8::MAX));
    match checksum::of(Layout::Flat.entries().map(answer)) {
        checksum::KNOWN => Ok(()),
        found => Err(Fault::WrongChecksum { found }),
    }
}

/// Looks a whole block up before it checks any answer, so that the cache misses overlap.
fn check_in_blocks(
    mut boards: impl ExactSizeIterator<Item = Board>,
    look_up: impl Fn(&[Board], &mut [Option<u8>]),
) -> Result<(), Fault> {
    let (mut block, mut answers) = ([Board::default(); BLOCK], [None; BLOCK]);
    while let length @ 1.. = boards.len().min(BLOCK) {
        let (block, answers) = (&mut block[..length], &mut answers[..length]);
        block.iter_mut().zip(&mut boards).for_each(|(place, board)| *place = board);
        look_up(block, answers);
        let pairs = || block.iter().copied().zip(answers.iter().copied());
        let number = |answer: Option<u8>| answer.map_or(u32::MAX, u32::from);
        // A count has no early exit, so it is vectorised.
        if pairs().filter(|&(board, found)| number(found) != number(solve(board))).count() > 0 {
            pairs().try_for_each(|(board, found)| check(board, found))?;
        }
    }
    Ok(())
}

#[inline]
fn check(board: Board, found: Option<u8>) -> Result<(), Fault> {
    let expected = solve(board);
    if found == expected { Ok(()) } else { Err(Fault::WrongAnswer { board, found, expected }) }
}

#[inline]
fn solve(board: Board) -> Option<u8> {
    press_vector(board).map(|presses| presses.iter().sum())
}
