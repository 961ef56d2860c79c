//! Looks up every board there is, on every core.
//!
//! The 4,095 boards in 4,096 that have no answer need no solving. If the solvable boards of a block
//! have their right answers, and the block has no more answers than that, then none is invented.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Fault, check, verify};
use crate::board::{Board, solvable_boards};
use crate::table::{Table, vectorised};
use crate::threads;

/// Boards that a thread takes at a time.
const SHARE: u32 = 1 << 20;

/// Boards in one batch lookup.
const BLOCK: usize = 2048;

type LookUp<'a> = &'a (dyn Fn(&[Board], &mut [Option<u8>]) + Sync);

/// As [`verify`], and then proves that the table's batch lookup is right on all 2^32 boards.
///
/// It calls `progress` now and then, from any thread, with the number of boards just checked.
/// Build with optimisation: it then takes seconds.
///
/// # Errors
///
/// As for [`verify`], or else the wrongly answered board with the lowest packing.
///
/// ```no_run
/// clocksync::verify_exhaustive(&clocksync::Layout::Flat, |_boards| {})?;
/// # Ok::<(), clocksync::Fault>(())
/// ```
pub fn verify_exhaustive(
    table: &(impl Table + Sync),
    progress: impl Fn(u64) + Sync,
) -> Result<(), Fault> {
    verify(table)?;
    check_all_boards(&|boards, answers| table.min_presses_batch(boards, answers), &progress)
}

/// With no type parameter, this is compiled with our optimisation level, and not the caller's.
fn check_all_boards(look_up: LookUp, progress: &(dyn Fn(u64) + Sync)) -> Result<(), Fault> {
    let mut solvable = Vec::from_iter(solvable_boards());
    solvable.sort_unstable();
    let (next_share, faults) = (AtomicU32::new(0), Mutex::new(Vec::new()));
    threads::run(None, || {
        while let Some(first) = next_share.fetch_add(1, Relaxed).checked_mul(SHARE) {
            let solvable = &solvable[solvable.partition_point(|board| board.bits() < first)..];
            if let Err(fault) = check_share(first, solvable, look_up) {
                // No later share is needed. Every earlier one is taken already, and will be finished.
                next_share.store(u32::MAX / SHARE + 1, Relaxed);
                faults.lock().expect("a push does not panic").push((first, fault));
            }
            progress(SHARE.into());
        }
    });
    let faults = faults.into_inner().expect("a push does not panic");
    faults.into_iter().min_by_key(|&(first, _)| first).map_or(Ok(()), |(_, fault)| Err(fault))
}

/// Takes the share's first board, and the `solvable` boards from there on, in order.
fn check_share(first: u32, mut solvable: &[Board], look_up: LookUp) -> Result<(), Fault> {
    let (mut block, mut answers) = ([Board::default(); BLOCK], [None; BLOCK]);
    for start in (0..SHARE).step_by(BLOCK).map(|offset| first + offset) {
        vectorised(
            #[inline(always)]
            || fill(&mut block, start),
        );
        look_up(&block, &mut answers);

        let place = |board: &Board| (board.bits() - start) as usize;
        let expected = solvable.iter().take_while(|board| place(board) < BLOCK).count();
        let in_block = solvable.split_off(..expected).expect("they have been counted");
        let found = vectorised(
            #[inline(always)]
            || count(&answers),
        );
        if found != expected || in_block.iter().any(|it| check(*it, answers[place(it)]).is_err()) {
            // Only now is each board solved, to name the lowest that is wrong.
            block.iter().zip(answers).try_for_each(|(&board, answer)| check(board, answer))?;
        }
    }
    Ok(())
}

#[inline(always)]
fn fill(block: &mut [Board; BLOCK], start: u32) {
    for (nth, board) in block.iter_mut().enumerate() {
        *board = Board::from_bits(start | nth as u32);
    }
}

/// A narrow sum lets each vector hold more answers.
#[inline(always)]
fn count(answers: &[Option<u8>; BLOCK]) -> usize {
    answers.iter().fold(0_u16, |count, answer| count.wrapping_add(answer.is_some().into())).into()
}
