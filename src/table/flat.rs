//! The flat layout, in which a board is its own perfect hash.

use super::entry;
use crate::board::Board;
use crate::rules::PRESS_VECTORS;

/// Aligned, so that no entry straddles two cache lines.
#[repr(align(4))]
struct Aligned([u8; 4 * PRESS_VECTORS]);

static BYTES: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/flat.bin")));

/// A flat table's entries, as little-endian bytes.
#[derive(Clone, Copy)]
pub struct Flat<'a>(pub &'a [u8; 4 * PRESS_VECTORS]);

impl Flat<'_> {
    pub const BUILT_IN: Flat<'static> = Flat(&BYTES.0);

    #[inline]
    pub const fn entry(self, slot: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[slot])
    }

    #[inline]
    pub const fn min_presses(self, board: Board) -> Option<u8> {
        entry::answer(board.bits(), self.entry(entry::slot(board.bits())))
    }

    /// The loop has no branch, so its cache misses overlap.
    pub fn min_presses_batch(self, boards: &[Board], answers: &mut [Option<u8>]) {
        for (&board, answer) in boards.iter().zip(answers) {
            *answer = self.min_presses(board);
        }
    }

    pub fn entries(self) -> impl Iterator<Item = (Board, u8)> {
        (0..PRESS_VECTORS).map(move |slot| {
            let (bits, presses) = entry::decode(slot, self.entry(slot));
            (Board::from_bits(bits), presses)
        })
    }
}
