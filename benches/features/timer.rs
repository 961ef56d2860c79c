//! Runs in a dependent, and prints the ns that a lookup takes there: single, then batched.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;
use std::time::Instant;

use clocksync::{Board, min_presses, min_presses_batch, press_vector, solvable_boards};

fn main() {
    let mut boards = Vec::from_iter(solvable_boards());
    boards.sort_by_cached_key(|board| BuildHasherDefault::<DefaultHasher>::new().hash_one(board));
    let single = median_ns(&boards, |boards, answers| {
        boards.iter().zip(answers).for_each(|(&board, answer)| *answer = min_presses(board));
    });
    println!("{single:.1} | {:.1}", median_ns(&boards, min_presses_batch));
}

fn median_ns(boards: &[Board], answer: impl Fn(&[Board], &mut [Option<u8>])) -> f64 {
    let mut answers = vec![None; boards.len()];
    let mut times = [(); 31].map(|()| {
        let start = Instant::now();
        answer(black_box(boards), black_box(&mut answers));
        start.elapsed()
    });
    let expected = boards.iter().map(|&board| Some(press_vector(board)?.iter().sum()));
    assert!(expected.eq(answers), "wrong answers");
    times.sort();
    times[15].as_secs_f64() * 1e9 / boards.len() as f64
}
