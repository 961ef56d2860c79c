//! Seeded property tests: every shape reads back, and fails where it shows damage.

use clocksync::Board;
use fastrand::Rng;

use crate::grammar::read;
use crate::shapes::{self, Rows, Shape};

/// More than any hour, so that no first value could be the count.
const MANY: std::ops::Range<usize> = 14..60;

fn for_each_shape(seeds: u64, test: impl Fn(&Shape, &mut Rng)) {
    for shape in &shapes::all() {
        (0..seeds).for_each(|seed| test(shape, &mut Rng::with_seed(seed)));
    }
}

fn boards(count: usize, random: &mut Rng) -> Vec<Board> {
    (0..count).map(|_| Board::from_bits(random.u32(..))).collect()
}

#[test]
fn every_shape_reads_back() {
    for_each_shape(60, |shape, random| {
        // Short inputs are where a first value is most easily taken for a count.
        let most = if random.bool() { MANY.start } else { MANY.end };
        let boards = boards(random.usize(1..most), random);
        let text = shape.write(boards.iter().map(|board| shape.rows(board.hours())));
        let (cases, outcome) = read(text.as_bytes());
        assert_eq!(outcome.map(|summary| summary.cases).ok(), Some(boards.len() as u64), "{text}");
        assert_eq!(cases, Vec::from_iter(boards.iter().map(Board::to_string)), "{text}");
    });
}

fn lose_or_double<T: Clone>(items: &mut Vec<T>, is_lost: bool, random: &mut Rng) {
    let at = random.usize(..items.len());
    if is_lost { _ = items.remove(at) } else { items.insert(at, items[at].clone()) }
}

fn damage(rows: &mut Rows, whole_row: bool, is_lost: bool, random: &mut Rng) {
    if whole_row {
        return lose_or_double(rows, is_lost, random);
    }
    let row = random.usize(..rows.len());
    lose_or_double(&mut rows[row], is_lost, random);
}

#[test]
fn a_lost_or_doubled_value_or_row_fails_the_run() {
    for_each_shape(200, |shape, random| {
        let boards = boards(random.usize(MANY), random);
        let mut cases = Vec::from_iter(boards.iter().map(|board| shape.rows(board.hours())));
        let whole_row = shape.row_length == 1 || (shape.row_length < 16 && random.bool());
        let (first, is_lost) = (random.usize(..cases.len()), random.bool());
        damage(&mut cases[first], whole_row, is_lost, random);
        // The opposite damage in a later case, often the next, keeps the total right.
        let second = first + if random.bool() { 1 } else { random.usize(1..cases.len()) };
        if let Some(second) = cases.get_mut(second).filter(|_| shape.marks_cases()) {
            damage(second, whole_row, !is_lost, random);
        }
        let text = shape.write(cases.into_iter());
        let (cases, outcome) = read(text.as_bytes());
        assert!(outcome.is_err(), "{text}");
        let sound = boards[..first].iter().map(Board::to_string);
        assert!(cases.iter().zip(sound).all(|(found, written)| *found == written), "{text}");
        if shape.marks_cases() {
            // A doubled row shows only after the 16 values that it completes.
            assert!(cases.len() <= first + usize::from(whole_row && !is_lost), "{text}");
        }
    });
}
