//! The tables are complete, and hold nothing else.

use std::collections::BTreeSet;

use clocksync::{Board, Layout, Table, min_presses, min_presses_batch, min_presses_flat};
use fastrand::Rng;

use crate::solvers;

const LAYOUTS: &[Layout] = &[
    #[cfg(feature = "phf")]
    Layout::Phf,
    Layout::Flat,
];

/// Compares every way to look a board up with `solve`, and returns how many have a solution.
fn assert_lookups_match(boards: &[u32], solve: fn(u32) -> Option<u8>) -> usize {
    let expected = Vec::from_iter(boards.iter().copied().map(solve));
    let boards = Vec::from_iter(boards.iter().copied().map(Board::from_bits));
    let assert_matches = |way: &str, found: &[Option<u8>]| {
        for ((board, found), expected) in boards.iter().zip(found).zip(&expected) {
            assert_eq!(found, expected, "{way} on {board}");
        }
    };
    let singly = |look_up: &dyn Fn(Board) -> _| Vec::from_iter(boards.iter().map(|&b| look_up(b)));
    let batched = |look_up: &dyn Fn(&mut [Option<u8>])| {
        let mut answers = vec![Some(99); boards.len()];
        look_up(&mut answers);
        answers
    };
    assert_matches("min_presses", &singly(&min_presses));
    assert_matches("min_presses_flat", &singly(&min_presses_flat));
    assert_matches("min_presses_batch", &batched(&|out| min_presses_batch(&boards, out)));
    for layout in LAYOUTS {
        assert_matches(&format!("{layout:?}"), &singly(&|board| layout.min_presses(board)));
        let found = batched(&|out| layout.min_presses_batch(&boards, out));
        assert_matches(&format!("{layout:?} in a batch"), &found);
    }
    expected.iter().flatten().count()
}

#[test]
fn every_solvable_board_has_its_answer() {
    assert_eq!(assert_lookups_match(&solvers::solvable(), solvers::forced_order), 1_048_576);
}

#[test]
fn the_entries_are_the_solvable_boards() {
    let solvable = BTreeSet::from_iter(solvers::solvable());
    assert_eq!(solvable.len(), 1_048_576);
    let expected = solvable.iter().map(|&bits| (bits, solvers::forced_order(bits).unwrap()));
    for layout in LAYOUTS {
        let mut found = Vec::from_iter(layout.entries().map(|(board, n)| (board.bits(), n)));
        found.sort_unstable();
        assert!(found.into_iter().eq(expected.clone()), "{layout:?}");
    }
    #[cfg(feature = "phf")]
    assert_eq!((Layout::default(), clocksync::TABLE.len()), (Layout::Phf, solvable.len()));
    assert_eq!(clocksync::solvable_boards().len(), solvable.len());
    assert!(BTreeSet::from_iter(clocksync::solvable_boards().map(Board::bits)) == solvable);
}

/// This compiles only while `u32` is the one type that a map with such keys can be asked for.
#[cfg(feature = "phf")]
#[test]
fn other_maps_infer_their_key_type() {
    let (map, keys) = (phf::Map::<u32, u8>::new(), [7_u32, 63]);
    assert_eq!(keys.iter().filter(|key| map.contains_key(key)).count(), 0);
    assert_eq!(clocksync::TABLE.get(&63_u8.into()), Some(&1));
}

#[test]
fn answers_are_spread_as_the_polynomial_says() {
    // The coefficients of (1 + x + x^2 + x^3)^10.
    let one: [u32; 31] = std::array::from_fn(|power| u32::from(power == 0));
    let expected = (0..10).fold(one, |product, _| {
        std::array::from_fn(|power| product[power.saturating_sub(3)..=power].iter().sum())
    });
    assert_eq!((&expected[..4], expected[15]), (&[1, 10, 55, 220][..], 116_304));
    for layout in LAYOUTS {
        let mut found = [0; 31];
        layout.entries().for_each(|(_, presses)| found[usize::from(presses)] += 1);
        assert_eq!(found, expected, "{layout:?}");
    }
}

#[test]
fn boards_one_clock_off_have_no_solution() {
    // The wiring is linear, so the 48 neighbours of one board stand for those of all.
    let mut boards = Vec::from_iter((0..48).map(|nth| (1 + nth % 3) << (nth / 3 * 2)));
    let mut random = Rng::with_seed(1);
    boards.extend(solvers::solvable().iter().map(|&bits| solvers::near_miss(bits, &mut random)));
    assert_eq!(assert_lookups_match(&boards, solvers::forced_order), 0);
}

#[test]
fn about_one_random_board_in_4096_is_solvable() {
    let mut random = Rng::with_seed(2);
    let boards = Vec::from_iter((0..409_601).map(|_| random.u32(..)));
    assert!((60..140).contains(&assert_lookups_match(&boards, solvers::forced_order)));
}

#[test]
fn searches_agree_on_a_sample() {
    let (solvable, mut random) = (solvers::solvable(), Rng::with_seed(3));
    let mut sample = |size| {
        let three = |_| {
            let bits = *random.choice(&solvable).unwrap();
            [bits, solvers::near_miss(bits, &mut random), random.u32(..)]
        };
        Vec::from_iter((0..size).flat_map(three))
    };
    assert_eq!(assert_lookups_match(&sample(6), solvers::exhaustive), 6);
    assert_eq!(assert_lookups_match(&sample(100), solvers::pruned), 100);
}

#[test]
#[should_panic(expected = "each board needs one answer")]
fn a_batch_needs_room_for_every_answer() {
    min_presses_batch(&[Board::default(); 2], &mut [None]);
}
