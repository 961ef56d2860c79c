//! An entry of the flat layout. `build.rs` shares this file.
//!
//! Clocks 15 and 0 to 8 determine a solvable board, so they are its slot, and the other six
//! are its tag. An entry is the tag above half the press count: 16 bits, so that much of the
//! table stays in the L2 cache.

const SLOT_BITS: u32 = 20;

#[inline]
pub const fn slot(board: u32) -> usize {
    (board.rotate_left(2) % (1 << SLOT_BITS)) as usize
}

#[inline]
pub const fn tag(board: u32) -> u16 {
    (board.rotate_left(2) >> SLOT_BITS) as u16
}

pub const fn board(slot: usize, tag: u16) -> u32 {
    (((tag as u32) << SLOT_BITS) | slot as u32).rotate_right(2)
}

pub const fn encode(board: u32, presses: u8) -> u16 {
    (tag(board) << 4) | (presses / 2) as u16
}

/// The board that the entry in a slot is for, and its press count.
pub const fn decode(slot: usize, entry: u16) -> (u32, u8) {
    let board = board(slot, entry >> 4);
    (board, presses(board, entry))
}

/// The answer for a board, given the entry in its slot.
#[inline]
pub const fn answer(board: u32, entry: u16) -> Option<u8> {
    if entry >> 4 == tag(board) { Some(presses(board, entry)) } else { None }
}

#[inline]
const fn presses(board: u32, entry: u16) -> u8 {
    // Every switch moves an odd number of clocks 1, 6, 9 and 14, so their low bits give the press
    // count's. Folding the board in half lays 9 on 1, and 14 on 6.
    let folded = (board ^ (board >> 16)) as u16;
    (entry % 16 * 2 + ((folded >> 2) ^ (folded >> 12)) % 2) as u8
}
