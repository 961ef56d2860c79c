//! Many lookups in the `phf` map, with their cache misses overlapped.
//!
//! A lookup mostly waits for the stored key. phf shows where that is only when it asks for the
//! comparison. So the comparison starts to fetch the key, and first looks up the rest of the block,
//! each in the same way. The keys have arrived by the time that the calls return.
//!
//! The library cannot hold this. A second key type for `u32` would break type inference for
//! `phf::Map<u32, _>` in every crate that depends on it.

use std::cell::Cell;
use std::hash::Hasher;
use std::hint::select_unpredictable;

use clocksync::{Board, Layout, TABLE, Table};
use phf::{PhfEq, PhfHash};

/// Boards in a block, and so the depth of the calls.
const BLOCK: usize = 48;

const NONE: u8 = u8::MAX;

/// Another crate's static is opaque to the optimiser. As constants, the map's seed and lengths take
/// a seventh of the instructions out of a lookup. The entries are shared, not copied.
#[expect(unsafe_code, reason = "`phf::Map` is not `Copy`")]
// SAFETY: `TABLE` is an immutable constant expression, so a copy is that expression's value again.
const MAP: &phf::Map<u32, u8> = &unsafe { std::ptr::read(&TABLE) };

/// The map as the binary reads it, for `verify`.
pub struct Overlapped;

impl Table for Overlapped {
    fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
        Layout::Phf.entries()
    }

    fn min_presses(&self, board: Board) -> Option<u8> {
        Layout::Phf.min_presses(board)
    }

    fn min_presses_batch(&self, boards: &[Board], answers: &mut [Option<u8>]) {
        look_up(boards, answers);
    }
}

pub fn look_up(boards: &[Board], answers: &mut [Option<u8>]) {
    assert_eq!(boards.len(), answers.len(), "each board needs one answer");
    let mut block =
        Block { boards: &[], next: Cell::new(0), found: [const { Cell::new(NONE) }; BLOCK] };
    for (boards, answers) in boards.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
        (block.boards, block.next) = (boards, Cell::new(0));
        // One turn is enough, as long as phf asks for a comparison in every lookup.
        while block.next.get() < boards.len() {
            block.look_up_next();
        }
        for (answer, found) in answers.iter_mut().zip(&block.found) {
            *answer = Some(found.get()).filter(|&presses| presses != NONE);
        }
    }
}

struct Block<'a> {
    boards: &'a [Board],
    next: Cell<usize>,
    found: [Cell<u8>; BLOCK],
}

impl Block<'_> {
    fn look_up_next(&self) {
        let nth = self.next.get();
        if let (Some(board), Some(found)) = (self.boards.get(nth), self.found.get(nth)) {
            self.next.set(nth + 1);
            let presses = MAP.get(&Key { bits: board.bits(), block: self });
            // Solvable and unsolvable boards may come in any mix.
            found.set(*select_unpredictable(presses.is_some(), presses.unwrap_or(&NONE), &NONE));
        }
    }
}

/// Hashes and compares exactly as its `bits` do, as phf requires.
struct Key<'a> {
    bits: u32,
    block: &'a Block<'a>,
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl Eq for Key<'_> {}

impl PhfHash for Key<'_> {
    #[inline]
    fn phf_hash<H: Hasher>(&self, state: &mut H) {
        self.bits.phf_hash(state);
    }
}

impl PhfEq<Key<'_>> for u32 {
    #[inline]
    fn phf_eq(&self, key: &Key) -> bool {
        prefetch_index::prefetch_index(std::slice::from_ref(self), 0);
        key.block.look_up_next();
        *self == key.bits
    }
}
