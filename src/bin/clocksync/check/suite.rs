//! The cases, simplest first, so that the first failure points to its cause.

use std::array;

use clocksync::{Board, SWITCHES, press_vector, solvable_boards};

use crate::dealer::Dealer;
use crate::words::{list, times};

#[derive(Clone, Copy)]
pub struct Case {
    pub board: Board,
    /// A clock that was turned to make a solvable board unsolvable.
    turned: Option<u8>,
}

impl From<Board> for Case {
    fn from(board: Board) -> Self {
        Self { board, turned: None }
    }
}

pub fn small(seed: u64, length: usize) -> Vec<Case> {
    let mut dealer = Dealer::new(seed, 0.2);
    let mut cases = vec![Case::from(Board::default())];
    for switch in 0..SWITCHES.len() {
        cases.push(Board::solved_by(array::from_fn(|it| u8::from(it == switch))).into());
    }
    // One more press at a time gives each answer up to 30.
    let mut presses = [0; SWITCHES.len()];
    while presses != [3; SWITCHES.len()] {
        let open = Vec::from_iter((0..SWITCHES.len()).filter(|&switch| presses[switch] < 3));
        presses[dealer.choose(&open)] += 1;
        cases.push(Board::solved_by(presses).into());
    }
    for clock in 0..16 {
        let turned = dealer.choose(&[1, 2, 3]) << (2 * clock);
        let board = Board::from_bits(Board::solved_by(dealer.presses()).bits() ^ turned);
        cases.push(Case { board, turned: Some(clock) });
    }
    cases.resize_with(length, || dealer.deal().into());
    cases
}

/// Every solvable board, then 16 boards from each unsolvable class. Clocks 9 to 14 follow from
/// the rest on a solvable board, and each of their other 4,095 settings is in a class of its own.
pub fn everything() -> impl Iterator<Item = Case> {
    let classes =
        |board: Board| (1..4096).map(move |it| Board::from_bits(board.bits() ^ (it << 18)));
    let unsolvable = solvable_boards().step_by(69_069).flat_map(classes);
    solvable_boards().chain(unsolvable).map(Case::from)
}

impl Case {
    /// What the case tests.
    pub fn purpose(self) -> String {
        let Some(presses) = press_vector(self.board) else {
            let near = |clock| format!(", though some would if clock {clock} showed another hour");
            return format!(
                "no presses solve this board{}",
                self.turned.map_or(String::new(), near)
            );
        };
        let pressed =
            Vec::from_iter(presses.into_iter().enumerate().filter(|&(_, count)| count > 0));
        match pressed[..] {
            [] => "every clock shows 12 already".into(),
            [(switch, 1)] => {
                let clocks = list(SWITCHES[switch]);
                format!("one press of switch {switch} solves this board: it moves clocks {clocks}")
            }
            _ => {
                let steps =
                    pressed.iter().map(|&(switch, count)| format!("{switch} {}", times(count)));
                let total: u8 = presses.iter().sum();
                format!("this board needs {total} presses: switch {}", list(&Vec::from_iter(steps)))
            }
        }
    }
}
