//! The `phf` layout.

use super::stages::Arrays;
use crate::board::Board;

/// Without this, some pairs may straddle two cache lines, and a batch is then about 5% slower.
#[repr(C, align(8))]
struct Aligned<T>(T);

/// A static of the pairs of a `u32` and a `$second` in a file from `build.rs`, which end with `$last`.
macro_rules! pairs {
    ($name:ident, $second:ty, $file:literal, $last:pat) => {
        #[expect(unsafe_code, reason = "a safe loop takes rustc eight times as long")]
        static $name: Aligned<[(u32, $second); include_bytes!($file).len() / 8]> = {
            // A tuple's layout is not promised.
            assert!(core::mem::offset_of!((u32, $second), 0) == 0);
            assert!(core::mem::offset_of!((u32, $second), 1) == 4);
            // SAFETY: any bytes are valid integers, and this compiles only if the sizes are equal.
            unsafe { core::mem::transmute(*include_bytes!($file)) }
        };
        const _: () =
            assert!(matches!($name.0, [.., $last]), "the bytes must be in the target's order");
    };
}

// The statics that `TABLE` points to, and `ARRAYS`, which gives them to the batch lookup.
include!(concat!(env!("OUT_DIR"), "/arrays.rs"));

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
