//! A seeded property test of batches: several inputs, with odd lines anywhere. Nothing panics, and
//! neither the threads nor the way in which the bytes arrive changes the output or the outcome.

use std::num::NonZeroUsize;

use fastrand::Rng;

use super::agreement::Route;
use super::batch;
use super::shapes::{self, CSV, Shape};
use crate::read::Kernel;

const ODD_LINES: [&str; 18] = [
    "",
    "                ",
    "# note",
    "#old",
    "#NV",
    "#REF!",
    "---",
    "+--+",
    "```",
    "--- ---",
    "\"\"",
    "NA",
    "null,",
    "(2 rows)",
    "Title",
    "[",
    "]",
    "\"",
];

/// A line that holds no board: one of the above, the header again, or a row of one word.
fn odd_line(shape: &Shape, random: &mut Rng) -> String {
    let cells = random.choice([3, 16, 17, 18]).unwrap();
    let word = random.choice(["", "", "NA", "--"]).unwrap();
    match random.u8(..6) {
        0 => shape.start.lines().next().unwrap_or("").into(),
        1 | 2 => vec![word; cells].join(shape.between_values),
        _ => random.choice(ODD_LINES).unwrap().into(),
    }
}

pub fn input(shape: &Shape, random: &mut Rng) -> String {
    let cases = random.choice([0, 1, 2, 3, 20, 60]).unwrap();
    let text = batch(shape, cases, random);
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(String::from));
    for _ in 0..random.usize(..3) {
        let places = [0, 1, lines.len(), lines.len(), random.usize(..=lines.len())];
        let end = random.choice(["\n", "\n", "\n", "\r\n", "\r", "\r\r\n"]).unwrap();
        lines
            .insert(random.choice(places).unwrap().min(lines.len()), odd_line(shape, random) + end);
    }
    let text = lines.concat();
    match random.u8(..10) {
        0 => text.trim_end().into(),
        1 => text + "\x1a",
        _ => text,
    }
}

pub fn inputs(random: &mut Rng) -> Vec<String> {
    let tabs = Shape {
        start: "\tc0\tc1\tc2\tc3\tc4\tc5\tc6\tc7\tc8\tc9\tc10\tc11\tc12\tc13\tc14\tc15\n",
        case: ["{n}\t", ""],
        between_values: "\t",
        ..CSV
    };
    let shapes = if random.bool() { [shapes::TABLES, &[tabs]].concat() } else { shapes::all() };
    let usual = random.choice(&shapes).unwrap();
    let next = |random: &mut Rng| {
        let shape = if random.u8(..5) > 0 { usual } else { random.choice(&shapes).unwrap() };
        input(shape, random)
    };
    (0..random.usize(1..=4)).map(|_| next(random)).collect()
}

#[test]
fn no_route_changes_the_result_of_a_batch() {
    let mut answered = [0; 2];
    for seed in 0..4000 {
        let random = &mut Rng::with_seed(seed);
        let texts = inputs(random);
        let inputs = Vec::from_iter(texts.iter().map(|text| text.as_bytes()));
        for appends in [false, true] {
            let expected = Route::PLAIN.solve(&inputs, appends);
            answered[usize::from(appends)] += usize::from(expected.1.starts_with("Ok"));
            for small_input in [usize::MAX, 0, 200] {
                let scale = random.u32(1..11);
                let threads = NonZeroUsize::new(random.usize(1..=3)).unwrap();
                let piece = random.usize(1..1 << scale);
                let route = Route { piece, kernel: Kernel::detect(), small_input, threads };
                let found = route.solve(&inputs, appends);
                assert!(
                    found == expected,
                    "{route:?}, {appends}: {}, not {}: {texts:?}",
                    found.1,
                    expected.1
                );
            }
        }
    }
    assert!(answered.iter().all(|&it| (400..3600).contains(&it)), "{answered:?}");
}
