//! Presses are replayed, and witnesses checked, with the tests' own wiring.

use clocksync::{Board, min_presses, press_vector, witness};
use fastrand::Rng;

use crate::solvers::{self, Clocks};

fn weighted_sum(weights: Clocks, clocks: Clocks) -> u8 {
    weights.iter().zip(clocks).map(|(weight, turns)| weight * turns).sum::<u8>() % 4
}

fn no_switch_changes(weights: Clocks) -> bool {
    (0..10).all(|switch| weighted_sum(weights, solvers::press([0; 16], switch, 1)) == 0)
}

fn length(weights: Clocks) -> usize {
    weights.iter().filter(|&&weight| weight > 0).count()
}

/// Unsolvable boards of every kind: presses can clear all clocks but these six.
fn leftovers() -> impl Iterator<Item = u32> {
    (1..4096).map(|turns: u32| {
        let placed = |(nth, clock): (usize, u32)| ((turns >> (2 * nth)) & 3) << (2 * clock);
        [0, 2, 5, 9, 12, 15].into_iter().enumerate().map(placed).sum()
    })
}

#[test]
fn the_presses_solve_every_solvable_board() {
    for bits in solvers::solvable() {
        let board = Board::from_bits(bits);
        let presses = press_vector(board).unwrap();
        let press = |clocks, switch| solvers::press(clocks, switch, presses[switch]);
        assert_eq!((0..10).fold(solvers::unpack(bits), press), [0; 16], "{board}");
        assert_eq!(Some(presses.iter().sum()), min_presses(board), "{board}");
        assert_eq!(Board::solved_by(presses), board);
        assert_eq!(witness(board), None, "{board}");
    }
}

#[test]
fn an_unsolvable_board_has_a_sound_witness() {
    let mut random = Rng::with_seed(1);
    let boards = leftovers().chain((0..20_000).map(|_| random.u32(..)));
    for bits in boards.filter(|&bits| solvers::forced_order(bits).is_none()) {
        let board = Board::from_bits(bits);
        let witness = witness(board).unwrap();
        let sum = weighted_sum(witness.weights(), solvers::unpack(bits));
        assert!(no_switch_changes(witness.weights()) && sum != 0, "{board}");
        assert_eq!((witness.sum(board), press_vector(board)), (sum, None), "{board}");
    }
}

#[test]
fn no_witness_is_shorter() {
    // Weigh the clocks one by one, and check a switch once its last clock has a weight.
    let mut sums = (0..16).fold(vec![[0; 16]], |sums, clock| {
        let weigh = |mut weights: Clocks| {
            (0..4).map(move |weight| {
                weights[clock] = weight;
                weights
            })
        };
        let is_sound = |&weights: &Clocks| {
            let moves = (0..10).map(|switch| solvers::press([0; 16], switch, 1));
            let mut complete = moves.filter(|moved| !moved[clock + 1..].contains(&1));
            complete.all(|moved| weighted_sum(weights, moved) == 0)
        };
        sums.into_iter().flat_map(weigh).filter(is_sound).collect()
    });
    assert_eq!(sums.len(), 4096);
    sums.sort_by_key(|&weights| length(weights));
    for bits in leftovers() {
        let shortest = sums.iter().find(|&&sum| weighted_sum(sum, solvers::unpack(bits)) != 0);
        let found = witness(Board::from_bits(bits)).unwrap().weights();
        assert_eq!(length(found), length(*shortest.unwrap()), "{bits:#x}");
    }
}
