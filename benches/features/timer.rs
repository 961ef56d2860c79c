//! Runs in a dependent, and prints the ns that a lookup takes there.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;
use std::time::Instant;

use clocksync::{min_presses, press_vector, solvable_boards};

fn main() {
    let mut boards = Vec::from_iter(solvable_boards());
    boards.sort_by_cached_key(|board| BuildHasherDefault::<DefaultHasher>::new().hash_one(board));
    let mut answers = vec![None; boards.len()];
    let mut times = [(); 31].map(|()| {
        let start = Instant::now();
        let pairs = black_box(&boards).iter().zip(black_box(&mut answers));
        pairs.for_each(|(&board, answer)| *answer = min_presses(board));
        start.elapsed()
    });
    let expected = boards.iter().map(|&board| Some(press_vector(board)?.iter().sum()));
    assert!(expected.eq(answers), "wrong answers");
    times.sort();
    println!("{:.1}", times[15].as_secs_f64() * 1e9 / boards.len() as f64);
}
