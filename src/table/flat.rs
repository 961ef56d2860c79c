//! The flat layout, in which a board is its own perfect hash.

use super::entry;
use crate::board::Board;
use crate::rules::PRESS_VECTORS;

/// Aligned, so that no entry straddles two cache lines.
#[repr(align(2))]
struct Aligned([u8; 2 * PRESS_VECTORS]);

static ENTRIES: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/flat.bin")));

#[inline]
const fn entry_in(slot: usize) -> u16 {
    u16::from_le_bytes(ENTRIES.0.as_chunks().0[slot])
}

pub fn entries() -> impl Iterator<Item = (Board, u8)> {
    (0..PRESS_VECTORS).map(|slot| {
        let (bits, presses) = entry::decode(slot, entry_in(slot));
        (Board::from_bits(bits), presses)
    })
}

#[inline]
pub const fn min_presses(board: Board) -> Option<u8> {
    entry::answer(board.bits(), entry_in(entry::slot(board.bits())))
}

#[inline(always)]
pub fn look_up<A>(boards: &[Board], answers: &mut [A], convert: impl Fn(Option<u8>) -> A) {
    look_up_in(entry_in, boards, answers, |board, entry| {
        convert(entry::answer(board.bits(), entry))
    });
}

/// A batch lookup in any table with these slots. It fetches a block's entries in a loop so short that
/// the cache misses overlap.
#[inline(always)]
pub fn look_up_in<E: Copy + Default, A>(
    entry_in: impl Fn(usize) -> E,
    boards: &[Board],
    answers: &mut [A],
    answer_from: impl Fn(Board, E) -> A,
) {
    const BLOCK: usize = 256;
    let mut found = [E::default(); BLOCK];
    for (boards, answers) in boards.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
        for (board, entry) in boards.iter().zip(&mut found) {
            *entry = entry_in(entry::slot(board.bits()));
        }
        for ((&board, &entry), answer) in boards.iter().zip(&found).zip(answers) {
            *answer = answer_from(board, entry);
        }
    }
}
