//! Answers a packed board with no table linked in, for where space is tight.
//!
//!     cargo build --release --target wasm32-unknown-unknown

use clocksync::{Board, press_vector};

/// The fewest presses, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn min_presses(board: u32) -> i32 {
    press_vector(Board::from_bits(board)).map_or(-1, |presses| presses.iter().sum::<u8>().into())
}
