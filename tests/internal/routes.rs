//! The fast paths are taken, through the public entry points. No clock is involved.

use std::io::{self, Seek, Write};

use fastrand::Rng;

use super::shapes::{
    self, COMMENTED, COMMON, CSV, INTERRUPTED, LINES, LONG_NOTES, SKIPPED, Shape, TABLES, UNCOMMON,
};
use super::{WINDOWS, batch};
use crate::read::Kernel;
use crate::{Format, Solver, Summary, read_cases};

/// Whether the kernel took so many cases, where the processor has one.
fn took(summary: Summary, cases: u64) -> bool {
    Kernel::detect().is_none() || summary.routes.by_kernel > cases
}

fn for_the_kernel() -> Vec<Shape> {
    [COMMON, TABLES, UNCOMMON].concat()
}

#[test]
fn the_kernel_reads_every_common_shape() {
    for shape in &for_the_kernel() {
        let text = batch(shape, 1000, &mut Rng::with_seed(1));
        let read = read_cases(text.as_bytes(), Format::Text, |_| Ok(())).unwrap();
        let solved = Solver::new().solve(text.as_bytes(), io::sink()).unwrap();
        for summary in [read, solved] {
            assert!(took(summary, 950), "{}: {summary:?}", shape.name);
        }
    }
}

#[test]
fn the_kernel_comes_back_after_irregular_cases() {
    let mut random = Rng::with_seed(1);
    let [comments, lines] = [&COMMENTED, &LINES].map(|shape| batch(shape, 1000, &mut random));
    let summary = read_cases((comments + &lines).as_bytes(), Format::Text, |_| Ok(())).unwrap();
    assert!(took(summary, 700) && summary.routes.by_kernel < 1000, "{summary:?}");
}

#[test]
fn the_kernel_goes_on_past_odd_lines() {
    for shape in INTERRUPTED {
        let text = batch(shape, 3000, &mut Rng::with_seed(1));
        let summary = read_cases(text.as_bytes(), Format::Text, |_| Ok(())).unwrap();
        assert!(took(summary, 2400), "{}: {summary:?}", shape.name);
    }
}

#[test]
fn threads_share_every_shape() {
    const BYTES: usize = 6 << 20;
    for shape in shapes::all().iter().filter(|shape| shape.name != LONG_NOTES.name) {
        let is_for_the_kernel = for_the_kernel().iter().any(|it| it.name == shape.name);
        let mut random = Rng::with_seed(1);
        let cases = BYTES * 100 / batch(shape, 100, &mut random).len();
        let (text, mut file) = (batch(shape, cases, &mut random), tempfile::tempfile().unwrap());
        file.write_all(text.as_bytes()).and_then(|()| file.rewind()).unwrap();
        let solver = Solver::new().threads(2.try_into().unwrap());
        let from_file = solver.solve_file(&file, io::sink(), |_| {}).unwrap();
        for summary in [from_file, solver.solve(text.as_bytes(), io::sink()).unwrap()] {
            // One thread reads the first quarter alone, and may have to redo the last chunk.
            let (routes, cases) = (summary.routes, summary.cases);
            assert!(routes.parsed_ahead > cases * 65 / 100, "{}: {summary:?}", shape.name);
            assert!(
                !is_for_the_kernel || took(summary, cases * 99 / 100),
                "{}: {summary:?}",
                shape.name
            );
        }
    }
}

#[test]
fn a_run_of_skipped_lines_is_lexed_at_most_once() {
    let [table, loose] = [CSV, LINES].map(|shape| batch(&shape, 20, &mut Rng::with_seed(1)));
    let assert_windows = |run: &str, most: usize| {
        for text in [table.clone() + run, loose.clone() + run, run.to_owned() + &table] {
            // On one thread, the scouts' work is counted too.
            let solver = Solver::new().threads(1.try_into().unwrap());
            WINDOWS.set(0);
            assert_eq!(solver.solve(text.as_bytes(), io::sink()).unwrap().cases, 20);
            assert!(WINDOWS.get() <= most, "{} windows for {:?}", WINDOWS.get(), &text[..200]);
        }
    };
    for line in SKIPPED.map(|(_, line)| line).into_iter().chain(["+----+\n", "\r\n"]) {
        assert_windows(&line.repeat((3 << 20) / line.len()), 10_000);
    }
    const LINES_THAT_DIFFER: usize = 100_000;
    let comments = (0..LINES_THAT_DIFFER).map(|nth| format!("# this is comment {nth}\n"));
    assert_windows(&String::from_iter(comments), LINES_THAT_DIFFER * 11 / 10);
}
