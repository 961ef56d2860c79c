//! The one fact about the table that does not follow from the wiring. `build.rs` shares this file.

use super::entry;

/// The checksum in every exported table of format 1, which is that of Algospot's wiring.
pub const KNOWN: u32 = 0x4B9C_9B0C;

/// An entry as format 1 stores it.
#[inline]
pub const fn word(board: u32, presses: u8) -> u32 {
    ((entry::tag(board) as u32) << 20) | presses as u32
}

/// The CRC-32 of format 1's words for these boards and answers, which come in order of slot.
/// It is written out because a build with no features has no dependencies.
pub fn of(entries: impl Iterator<Item = (u32, u8)>) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320);
    let of_byte: [u32; 256] = core::array::from_fn(|byte| (0..8).fold(byte as u32, shift));
    let shift_byte = |crc: u32, _| (crc >> 8) ^ of_byte[crc as usize % 256];
    !entries.fold(!0, |crc, (board, presses)| (0..4).fold(crc ^ word(board, presses), shift_byte))
}
