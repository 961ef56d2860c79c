//! Looks up every board there is, on every core.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Fault, check_in_blocks, verify};
use crate::board::Board;
use crate::table::Table;
use crate::threads;

/// Boards that a thread takes at a time.
const SHARE: u32 = 1 << 20;

/// As [`verify`], and then compares the table's batch lookup with the solver on all 2^32 boards.
///
/// It calls `progress` now and then, from any thread, with the number of boards just checked.
/// Build with optimisation: it takes from seconds to a minute even so.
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
    let (next, faults) = (AtomicU32::new(0), Mutex::new(Vec::new()));
    threads::run(None, || {
        while let Some(first) = next.fetch_add(1, Relaxed).checked_mul(SHARE) {
            let boards = (0..SHARE).map(|nth| Board::from_bits(first + nth));
            let outcome = check_in_blocks(boards, |block, out| table.min_presses_batch(block, out));
            if let Err(fault) = outcome {
                // Every earlier share is taken already, and will be finished.
                next.store(SHARE, Relaxed);
                faults.lock().expect("a push does not panic").push((first, fault));
            }
            progress(SHARE.into());
        }
    });
    let faults = faults.into_inner().expect("a push does not panic");
    faults.into_iter().min_by_key(|&(first, _)| first).map_or(Ok(()), |(_, fault)| Err(fault))
}
