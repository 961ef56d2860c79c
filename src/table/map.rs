//! The `phf` layout.

use core::hash::Hasher;
use core::hint::select_unpredictable;

use phf::{PhfEq, PhfHash};

use crate::board::Board;

/// Every solvable board's [packing](Board::bits), mapped to its fewest presses.
///
/// ```
/// assert_eq!(clocksync::TABLE.len(), 1_048_576);
/// assert_eq!(clocksync::TABLE.get(&0b11_11_11), Some(&1));
/// ```
pub static TABLE: phf::Map<u32, u8> = include!(concat!(env!("OUT_DIR"), "/map.rs"));

/// Boards hashed before any of their entries is read.
const BLOCK: usize = 128;

pub fn entries() -> impl Iterator<Item = (Board, u8)> {
    TABLE.entries().map(|(&bits, &presses)| (Board::from_bits(bits), presses))
}

#[inline]
pub fn min_presses(board: Board) -> Option<u8> {
    TABLE.get(&board.bits()).copied()
}

/// Finds a block's entries, then reads them in a loop so short that the cache misses overlap.
pub fn min_presses_batch(boards: &[Board], answers: &mut [Option<u8>]) {
    let mut found = [(&0, &0); BLOCK];
    for (boards, answers) in boards.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
        for (board, entry) in boards.iter().zip(&mut found) {
            *entry = TABLE.get_entry(&Probe(board.bits())).expect("a probe equals any key");
            #[cfg(feature = "std")]
            prefetch_index::prefetch_index(core::slice::from_ref(entry.0), 0);
        }
        for ((board, &(&key, &presses)), answer) in boards.iter().zip(&found).zip(answers) {
            *answer = select_unpredictable(key == board.bits(), Some(presses), None);
        }
    }
}

/// Finds the one entry that could be a board's, and leaves comparing the keys to the caller.
#[derive(PartialEq, Eq)]
struct Probe(u32);

impl PhfHash for Probe {
    #[inline]
    fn phf_hash<H: Hasher>(&self, state: &mut H) {
        self.0.phf_hash(state);
    }
}

impl PhfEq<Probe> for u32 {
    #[inline]
    fn phf_eq(&self, _: &Probe) -> bool {
        true
    }
}
