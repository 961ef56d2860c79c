//! In process: a lookup in each table and in its alternatives, and the parsers alone.
//! Each benchmark checks its answers first.

use std::collections::HashMap;
use std::sync::LazyLock;

use clocksync::{Board, Format, Layout, Table, press_vector, read_cases, solvable_boards};
use divan::{Bencher, black_box};

/// The library picks this kernel only where it has no faster one.
#[path = "../src/read/kernel/portable.rs"]
mod portable;
mod board {
    pub use clocksync::Board;
}

/// A million, so that a sample's milliseconds are a case's nanoseconds.
const CASES: usize = 1_000_000;

/// Random solvable boards, and the number of presses that each was made from.
static CASES_AND_ANSWERS: LazyLock<(Vec<Board>, Vec<Option<u8>>)> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(1);
    let presses = (0..CASES).map(|_| std::array::from_fn(|_| random.u8(..4)));
    presses.map(|presses| (Board::solved_by(presses), Some(presses.iter().sum()))).unzip()
});

fn main() {
    println!("A sample is a million cases: read its ms as ns a case.\n");
    divan::main();
}

fn time_batch(bencher: Bencher, answer: impl Fn(&[Board], &mut [Option<u8>])) {
    let ((boards, expected), mut answers) = (&*CASES_AND_ANSWERS, vec![None; CASES]);
    answer(boards, &mut answers);
    assert!(answers == *expected, "wrong answers");
    bencher.bench_local(|| answer(black_box(boards), black_box(&mut answers)));
}

fn time_singly(bencher: Bencher, answer: impl Fn(Board) -> Option<u8>) {
    time_batch(bencher, |boards, answers| {
        boards.iter().zip(answers).for_each(|(&board, place)| *place = answer(board));
    });
}

fn forced_order(board: Board) -> Option<u8> {
    press_vector(board).map(|presses| presses.iter().sum())
}

#[divan::bench(args = [Layout::Phf, Layout::Flat])]
fn lookup_batched(bencher: Bencher, layout: Layout) {
    time_batch(bencher, |boards, answers| layout.min_presses_batch(boards, answers));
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

fn time_parser(bencher: Bencher, separator: &str, parse: impl Fn(&[u8], &mut Vec<Board>)) {
    let expected = &CASES_AND_ANSWERS.0;
    let lines = String::from_iter(expected.iter().map(|board| format!("{board}\n")));
    // The comment lets a kernel, which looks past a line's end, take the last case.
    let text = lines.replace(' ', separator) + &"#".repeat(64);
    let mut boards = Vec::new();
    parse(text.as_bytes(), &mut boards);
    assert!(boards == *expected, "wrong boards");
    bencher.bench_local(|| {
        boards.clear();
        parse(black_box(text.as_bytes()), black_box(&mut boards));
    });
}

fn read(text: &[u8], boards: &mut Vec<Board>) {
    let keep = |more: &[Board]| {
        boards.extend_from_slice(more);
        Ok(())
    };
    read_cases(text, Format::Text, keep).unwrap();
}

#[divan::bench]
fn parse_common_lines(bencher: Bencher) {
    time_parser(bencher, " ", read);
}

#[divan::bench]
fn parse_portable_kernel(bencher: Bencher) {
    time_parser(bencher, " ", |text, boards| _ = portable::parse(text, boards));
}

#[divan::bench(sample_count = 20)]
fn parse_unusual_lines(bencher: Bencher) {
    time_parser(bencher, ",", read);
}
