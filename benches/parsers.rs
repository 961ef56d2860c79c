//! In process: each back end of the kernel alone, and the general reader.
//! Each benchmark checks its boards first.

use std::array;

use clocksync::{Board, Format, read_cases};
use divan::{Bencher, black_box};
use kernel::{Kernel, Pattern};

/// The library keeps these private, and uses only the fastest.
#[expect(dead_code, reason = "the library uses the rest")]
#[path = "../src/read/kernel/mod.rs"]
mod kernel;
mod board {
    pub use clocksync::Board;
}
mod rules {
    pub const CLOCKS: usize = 16;
}

/// A thousand, so that a sample's microseconds are a case's nanoseconds.
const CASES: usize = 1000;

fn main() {
    println!("A sample is a thousand cases: read its µs as ns a case.\n");
    divan::main();
}

fn time(bencher: Bencher, line_end: &str, parse: impl Fn(&[u8], &mut Vec<Board>)) {
    let mut random = fastrand::Rng::with_seed(1);
    let expected = Vec::from_iter((0..CASES).map(|_| Board::from_bits(random.u32(..))));
    let lines = String::from_iter(expected.iter().map(|board| format!("{board}{line_end}")));
    // The padding lets a kernel, which reads whole vectors, take the last case.
    let (text, mut boards) = (lines + &"\n".repeat(64), Vec::new());
    parse(text.as_bytes(), &mut boards);
    assert!(boards == expected, "wrong boards");
    bencher.bench_local(|| {
        boards.clear();
        parse(black_box(text.as_bytes()), black_box(&mut boards));
    });
}

#[divan::bench(args = Kernel::available())]
fn back_end(bencher: Bencher, kernel: Kernel) {
    let example = format!("{}\n", Board::default());
    let pattern = Pattern::learn(example.as_bytes(), array::from_fn(|clock| clock), false).unwrap();
    time(bencher, "\n", |text, boards| _ = kernel.parse(&pattern, text, CASES, boards));
}

#[divan::bench]
fn general_reader(bencher: Bencher) {
    time(bencher, "#\n", |text, boards| {
        let keep = |more: &[Board]| {
            boards.extend_from_slice(more);
            Ok(())
        };
        read_cases(text, Format::Text, keep).unwrap();
    });
}
