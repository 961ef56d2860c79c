//! The `phf` layout.

use core::mem::{offset_of, transmute};

use crate::board::Board;

/// The pairs of a `u32` and a `$second` in a file from `build.rs`, which end with `$last`.
macro_rules! pairs {
    ($second:ty, $file:literal, $last:pat) => {{
        type Pair = (u32, $second);
        const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", $file));
        // A tuple's layout is not promised.
        const _: () = assert!(offset_of!(Pair, 0) == 0 && offset_of!(Pair, 1) == 4);
        #[expect(unsafe_code, reason = "a safe loop takes rustc eight times as long")]
        static PAIRS: [Pair; BYTES.len() / 8] = {
            let bytes: [u8; BYTES.len()] = *BYTES.first_chunk().unwrap();
            // SAFETY: any bytes are valid integers, and this compiles only if the sizes are equal.
            unsafe { transmute(bytes) }
        };
        const _: () =
            assert!(matches!(PAIRS, [.., $last]), "the bytes must be in the target's order");
        &PAIRS
    }};
}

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
