//! The puzzle's wiring and arithmetic, on packed boards. `build.rs` shares this file.

pub const CLOCKS: usize = 16;

/// For each switch, the clocks that a press moves on by three hours.
///
/// ```
/// assert_eq!(clocksync::SWITCHES[0], [0, 1, 2]);
/// ```
pub const SWITCHES: [&[usize]; 10] = [
    &[0, 1, 2],
    &[3, 7, 9, 11],
    &[4, 10, 14, 15],
    &[0, 4, 5, 6, 7],
    &[6, 7, 8, 10, 12],
    &[0, 2, 14, 15],
    &[3, 14, 15],
    &[4, 5, 7, 14, 15],
    &[1, 2, 3, 4, 5],
    &[3, 4, 5, 9, 13],
];

pub const WHY_FIXED: &str = "SWITCHES must be Algospot's wiring: the flat layout depends on it, \
                             and so does every table that has been exported in format 1";

/// Four presses of a switch change nothing, so each is pressed 0 to 3 times.
pub const PRESS_VECTORS: usize = 4_usize.pow(SWITCHES.len() as u32);

/// The low bit of every clock.
const LOW_BITS: u32 = 0x5555_5555;

/// For each switch, the board that one press makes of the solved one.
const MOVES: [u32; SWITCHES.len()] = {
    let mut moves = [0; SWITCHES.len()];
    let mut switch = 0;
    while switch < SWITCHES.len() {
        let mut nth = 0;
        while nth < SWITCHES[switch].len() {
            moves[switch] |= 1 << (2 * SWITCHES[switch][nth]);
            nth += 1;
        }
        switch += 1;
    }
    moves
};

/// How many quarter turns past 12 a clock is.
#[inline]
pub const fn turns(board: u32, clock: usize) -> u8 {
    (board >> (2 * clock)) as u8 & 3
}

/// Adds two boards clock by clock, mod 4.
#[inline]
pub const fn add(left: u32, right: u32) -> u32 {
    left ^ right ^ ((left & right & LOW_BITS) << 1)
}

#[inline]
pub const fn press(board: u32, switch: usize, times: u8) -> u32 {
    add(board, MOVES[switch] * (times % 4) as u32)
}

/// The board that pressing `switch` `times` times turns into `board`.
#[inline]
pub const fn unpress(board: u32, switch: usize, times: u8) -> u32 {
    press(board, switch, times.wrapping_neg())
}
