//! The fast paths are taken, through the public entry points. No clock is involved.

use std::io::{self, Seek, Write};

use fastrand::Rng;

use super::agreement::Pieces;
use super::batch;
use super::shapes::{
    self, COMMENTED, COMMON, CSV, INTERRUPTED, LINES, RAGGED, Shape, TABLES, UNCOMMON,
};
use crate::read::Kernel;
use crate::{Format, Solver, Summary, read_cases};

/// Whether the kernel took so many cases, where the processor has one.
fn took(summary: Summary, cases: u64) -> bool {
    Kernel::detect().is_none() || summary.routes.by_kernel() > cases
}

/// Whether a shape's cases differ only in their hours, and have nothing else that is a value.
fn has_a_pattern(shape: &Shape) -> bool {
    let has_other_values = shape.case[0].contains("{n}") || shape.between_rows.contains('x');
    !has_other_values && !RAGGED.iter().any(|ragged| ragged.name == shape.name)
}

fn for_the_kernel() -> Vec<Shape> {
    [COMMON, TABLES, RAGGED, UNCOMMON].concat()
}

#[test]
fn each_kernel_reads_its_own_shapes() {
    let Some(_) = Kernel::detect() else { return };
    for shape in &for_the_kernel() {
        let text = batch(shape, 1000, &mut Rng::with_seed(1));
        let read = read_cases(text.as_bytes(), Format::Text, |_| Ok(())).unwrap();
        let solved = Solver::new().solve(text.as_bytes(), io::sink()).unwrap();
        for summary in [read, solved] {
            let routes = summary.routes;
            let taken = if has_a_pattern(shape) { routes.by_pattern } else { routes.by_cells };
            assert!(taken > 950, "{}: {summary:?}", shape.name);
        }
    }
}

#[test]
fn the_kernel_comes_back_after_irregular_cases() {
    let mut random = Rng::with_seed(1);
    let [comments, lines] = [&COMMENTED, &LINES].map(|shape| batch(shape, 1000, &mut random));
    let summary = read_cases((comments + &lines).as_bytes(), Format::Text, |_| Ok(())).unwrap();
    assert!(took(summary, 700) && summary.routes.by_kernel() < 1000, "{summary:?}");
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
fn the_kernel_goes_on_past_missing_boards() {
    let table = batch(&CSV, 3000, &mut Rng::with_seed(1));
    let text = table.replace("00,", &format!("00{}\nx,", ",".repeat(16)));
    let summary = Solver::new().solve(text.as_bytes(), io::sink()).unwrap();
    assert!(took(summary, 2950), "{summary:?}");
}

#[test]
fn threads_share_every_shape() {
    const BYTES: usize = 6 << 20;
    // Each chunk of this one ends with a line that waits for the next case.
    let gapped =
        Shape { name: "a column with gaps", row_length: 1, between_cases: "\n\n", ..LINES };
    for shape in shapes::all().iter().chain([&gapped]) {
        let is_for_the_kernel = for_the_kernel().iter().any(|it| it.name == shape.name);
        let mut random = Rng::with_seed(1);
        let cases = BYTES * 100 / batch(shape, 100, &mut random).len();
        let (text, mut file) = (batch(shape, cases, &mut random), tempfile::tempfile().unwrap());
        file.write_all(text.as_bytes()).and_then(|()| file.rewind()).unwrap();
        let solver = Solver::new().threads(2.try_into().unwrap());
        let from_file = solver.solve_file(&file, io::sink(), |_| {}).unwrap();
        for summary in [from_file, solver.solve(text.as_bytes(), io::sink()).unwrap()] {
            // One thread may read the first quarter alone, and may have to redo the last chunk.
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
fn threads_share_packed_input() {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&vec![0; 6 << 20]).and_then(|()| file.rewind()).unwrap();
    let summary =
        Solver::new().input(Format::Packed).solve_file(&file, io::sink(), |_| {}).unwrap();
    assert!(summary.routes.parsed_ahead > summary.cases / 2, "{summary:?}");
}

#[test]
fn text_that_comes_in_pieces_is_not_tried_again_at_each() {
    let table = batch(&CSV, 1, &mut Rng::with_seed(1));
    let long_note = table.replace("\n1,", &format!("\n\"{}\",", "a\n".repeat(200_000)));
    let starts = ["]".repeat(400_000) + "\n", "Title\n".repeat(70_000)];
    for text in starts.map(|start| start + &table).into_iter().chain([long_note]) {
        let pieces = Pieces { rest: text.as_bytes(), piece: 5 };
        let summary = read_cases(pieces, Format::Text, |_| Ok(())).unwrap();
        assert!(summary.cases == 1 && summary.routes.bytes_tried < 20 * text.len(), "{summary:?}");
    }
}
