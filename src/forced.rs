//! Solves a board with no table, by forced order. `build.rs` shares this file.
//!
//! Some clock is moved by one switch alone, so it fixes how often that switch is pressed.
//! With that switch set aside the same holds again, until all ten are fixed.

use crate::rules::{self, CLOCKS, SWITCHES};

/// Each switch in its turn, with the clock that fixes it.
const ORDER: [(usize, usize); SWITCHES.len()] = {
    let mut order = [(0, 0); SWITCHES.len()];
    let mut open: u16 = (1 << SWITCHES.len()) - 1;
    let mut step = 0;
    while open != 0 {
        let mut clock = 0;
        while (movers(clock) & open).count_ones() != 1 {
            clock += 1;
            assert!(clock < CLOCKS, "{}", rules::WHY_FIXED);
        }
        let switch = (movers(clock) & open).trailing_zeros() as usize;
        order[step] = (switch, clock);
        open ^= 1 << switch;
        step += 1;
    }
    order
};

/// A bit for each switch that moves the clock.
const fn movers(clock: usize) -> u16 {
    let (mut movers, mut switch) = (0, 0);
    while switch < SWITCHES.len() {
        movers |= (rules::turns(rules::press(0, switch, 1), clock) as u16) << switch;
        switch += 1;
    }
    movers
}

/// The only presses that could solve a board, and the board that they leave.
#[inline]
pub fn reduce(mut board: u32) -> ([u8; SWITCHES.len()], u32) {
    let mut presses = [0; SWITCHES.len()];
    for (switch, clock) in ORDER {
        presses[switch] = rules::turns(board, clock).wrapping_neg() % 4;
        board = rules::press(board, switch, presses[switch]);
    }
    (presses, board)
}
