//! Why a board has its answer: the presses that solve it, or a proof that none do.

use crate::board::Board;
use crate::forced;
use crate::rules::{self, CLOCKS};

/// Each witness's weights, packed like a board, shortest first.
const WITNESSES: &[u32] = &include!(concat!(env!("OUT_DIR"), "/witnesses.rs"));

/// How often to press each switch, from 0 to 3 times, or `None` if no presses solve the board.
///
/// A board has no other such solution, so these add up to [`min_presses`](crate::min_presses).
///
/// ```
/// use clocksync::{Board, press_vector};
///
/// let board: Board = "12 6 6 6 6 6 12 12 12 12 12 12 12 12 12 12".parse()?;
/// assert_eq!(press_vector(board), Some([0, 0, 0, 0, 0, 0, 0, 0, 2, 0]));
/// # Ok::<(), clocksync::BoardError>(())
/// ```
#[inline]
pub fn press_vector(board: Board) -> Option<[u8; 10]> {
    let (presses, left) = forced::reduce(board.bits());
    (left == 0).then_some(presses)
}

/// A proof that the board has no solution, or `None` if it has one.
///
/// No other witness for this board involves fewer clocks.
///
/// ```
/// use clocksync::{Board, witness};
///
/// // Clocks 8 and 12 always move together, and here they differ.
/// let board: Board = "12 12 12 12 12 12 12 12 3 12 12 12 12 12 12 12".parse()?;
/// let proof = witness(board).unwrap();
/// assert_eq!(proof.weights(), [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0]);
/// assert_eq!(proof.sum(board), 1);
/// # Ok::<(), clocksync::BoardError>(())
/// ```
pub fn witness(board: Board) -> Option<Witness> {
    WITNESSES.iter().copied().map(Witness).find(|witness| witness.sum(board) != 0)
}

/// A weighted sum of the clocks, mod 4, that no switch changes.
///
/// It is 0 on the solved board, so a board on which it is not 0 cannot be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Witness(u32);

impl Witness {
    /// Each clock's weight, from 0 to 3.
    pub fn weights(self) -> [u8; 16] {
        core::array::from_fn(|clock| rules::turns(self.0, clock))
    }

    /// The sum on a board, from 0 to 3, with each clock counted in quarter turns past 12.
    pub fn sum(self, board: Board) -> u8 {
        let term = |clock| rules::turns(self.0, clock) * rules::turns(board.bits(), clock);
        (0..CLOCKS).map(term).sum::<u8>() % 4
    }
}
