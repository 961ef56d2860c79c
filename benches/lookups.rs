//! In process: a lookup in each table and in its alternatives.
//! Each benchmark checks its answers first.

use std::collections::HashMap;
use std::sync::LazyLock;

use clocksync::{Board, Layout, Table, press_vector, solvable_boards};
use divan::{Bencher, black_box};

/// A million, so that a sample's milliseconds are a case's nanoseconds.
const CASES: usize = 1_000_000;

type Cases = (Vec<Board>, Vec<Option<u8>>);

/// Random solvable boards, and the number of presses that each was made from.
static CASES_AND_ANSWERS: LazyLock<Cases> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(1);
    let presses = (0..CASES).map(|_| std::array::from_fn(|_| random.u8(..4)));
    presses.map(|presses| (Board::solved_by(presses), Some(presses.iter().sum()))).unzip()
});

fn main() {
    println!("A sample is a million cases: read its ms as ns a case.\n");
    divan::main();
}

fn time_batch(
    bencher: Bencher,
    (boards, expected): &Cases,
    answer: impl Fn(&[Board], &mut [Option<u8>]),
) {
    let mut answers = vec![None; CASES];
    answer(boards, &mut answers);
    assert!(answers == *expected, "wrong answers");
    bencher.bench_local(|| answer(black_box(boards), black_box(&mut answers)));
}

fn time_singly(bencher: Bencher, answer: impl Fn(Board) -> Option<u8>) {
    time_batch(bencher, &CASES_AND_ANSWERS, |boards, answers| {
        boards.iter().zip(answers).for_each(|(&board, place)| *place = answer(board));
    });
}

fn forced_order(board: Board) -> Option<u8> {
    press_vector(board).map(|presses| presses.iter().sum())
}

#[divan::bench(args = [Layout::Phf, Layout::Flat])]
fn lookup_batched(bencher: Bencher, layout: Layout) {
    time_batch(bencher, &CASES_AND_ANSWERS, |boards, answers| {
        layout.min_presses_batch(boards, answers)
    });
}

#[divan::bench(args = [Layout::Phf, Layout::Flat])]
fn lookup_batched_half_unsolvable(bencher: Bencher, layout: Layout) {
    let (mut cases, mut random) = (CASES_AND_ANSWERS.clone(), fastrand::Rng::with_seed(2));
    for (board, answer) in cases.0.iter_mut().zip(&mut cases.1).filter(|_| random.bool()) {
        (*board, *answer) = (Board::from_bits(board.bits() ^ 1), None);
    }
    time_batch(bencher, &cases, |boards, answers| layout.min_presses_batch(boards, answers));
}

#[divan::bench(args = [Layout::Phf, Layout::Flat])]
fn lookup_single(bencher: Bencher, layout: Layout) {
    time_singly(bencher, |board| layout.min_presses(board));
}

#[divan::bench]
fn lookup_hash_map(bencher: Bencher) {
    let entries = solvable_boards().map(|board| (board, forced_order(board).unwrap()));
    let map: HashMap<Board, u8> = entries.collect();
    time_singly(bencher, |board| map.get(&board).copied());
}

#[divan::bench]
fn lookup_forced_order(bencher: Bencher) {
    time_singly(bencher, forced_order);
}
