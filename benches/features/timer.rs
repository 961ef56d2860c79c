//! Runs in a dependent, and prints the ns that a lookup takes there, singly and in a batch.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;
use std::time::Instant;

use clocksync::{Board, min_presses, min_presses_batch, press_vector, solvable_boards};

fn main() {
    let mut boards = Vec::from_iter(solvable_boards());
    boards.sort_by_cached_key(|board| BuildHasherDefault::<DefaultHasher>::new().hash_one(board));
    let singly = time(&boards, |boards, answers| {
        boards.iter().zip(answers).for_each(|(&board, answer)| *answer = min_presses(board));
    });
    println!("{singly:.1} | {:.1}", time(&boards, min_presses_batch));
}

/// The median of many samples, like the other benchmarks' times.
fn time(boards: &[Board], look_up: impl Fn(&[Board], &mut [Option<u8>])) -> f64 {
    let mut answers = vec![None; boards.len()];
    let mut times = [(); 100].map(|()| {
        let start = Instant::now();
        look_up(black_box(boards), black_box(&mut answers));
        start.elapsed()
    });
    let expected = boards.iter().map(|&board| Some(press_vector(board)?.iter().sum()));
    assert!(expected.eq(answers), "wrong answers");
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e9 / boards.len() as f64
}
