//! The fast paths are taken, through the public entry points. No clock is involved.

use std::io::{self, Seek, Write};

use fastrand::Rng;

use super::batch;
use super::shapes::{COMMON, RARE};
use crate::{Format, Solver, read_cases};

#[test]
fn the_kernel_reads_every_common_shape() {
    for shape in &COMMON {
        let text = batch(shape, 1000, &mut Rng::with_seed(1));
        let read = read_cases(text.as_bytes(), Format::Text, |_| Ok(())).unwrap();
        let solved = Solver::new().solve(text.as_bytes(), io::sink()).unwrap();
        for summary in [read, solved] {
            assert!(summary.routes.by_kernel > 950, "{}: {summary:?}", shape.name);
        }
    }
}

#[test]
fn the_kernel_comes_back_after_irregular_cases() {
    let mut random = Rng::with_seed(1);
    let [comments, lines] = [&RARE[1], &COMMON[1]].map(|shape| batch(shape, 1000, &mut random));
    let summary = read_cases((comments + &lines).as_bytes(), Format::Text, |_| Ok(())).unwrap();
    assert!((950..1000).contains(&summary.routes.by_kernel), "{summary:?}");
}

#[test]
fn threads_share_every_common_shape() {
    const BYTES: usize = 6 << 20;
    for shape in &COMMON {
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
            assert!(routes.by_kernel > cases * 99 / 100, "{}: {summary:?}", shape.name);
        }
    }
}
