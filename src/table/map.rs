//! The `phf` layout.

use crate::board::Board;

/// Every solvable board's [packing](Board::bits), mapped to its fewest presses.
///
/// ```
/// assert_eq!(clocksync::TABLE.len(), 1_048_576);
/// assert_eq!(clocksync::TABLE.get(&0b11_11_11), Some(&1));
/// ```
pub static TABLE: phf::Map<u32, u8> = include!(concat!(env!("OUT_DIR"), "/map.rs"));

pub fn entries() -> impl Iterator<Item = (Board, u8)> {
    TABLE.entries().map(|(&bits, &presses)| (Board::from_bits(bits), presses))
}

#[inline]
pub fn min_presses(board: Board) -> Option<u8> {
    TABLE.get(&board.bits()).copied()
}
