//! An entry of the flat layout. `build.rs` shares this file.
//!
//! Clocks 15 and 0 to 8 determine a solvable board, so they are its slot.
//! The other six clocks are its tag, which the entry holds above the press count.

const TAG: u32 = 0xFFF0_0000;
const PRESSES: u32 = 0x1F;

#[inline]
pub const fn slot(board: u32) -> usize {
    (board.rotate_left(2) & !TAG) as usize
}

pub const fn encode(board: u32, presses: u8) -> u32 {
    (board.rotate_left(2) & TAG) | presses as u32
}

/// The board that the entry in a slot is for, and its press count.
pub const fn decode(slot: usize, entry: u32) -> (u32, u8) {
    (((entry & TAG) | slot as u32).rotate_right(2), (entry & PRESSES) as u8)
}

/// The answer for a board, given the entry in its slot.
#[inline]
pub const fn answer(board: u32, entry: u32) -> Option<u8> {
    if (entry ^ board.rotate_left(2)) & TAG == 0 { Some((entry & PRESSES) as u8) } else { None }
}
