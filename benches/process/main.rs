//! Whole processes, beside the alternatives. Prints the tables of `docs/performance.md`.
//!
//! It needs `cc`, `cat`, GNU `time`, and 16 GB under `target`.
//! `BASELINE` may name another build of the binary, to race against.
//!
//! To time AVX2 on a processor that has AVX-512, set `RUSTFLAGS="--cfg disable_dispatch_avx512"`.
//! That is `fearless_simd`'s own switch, and it holds both the kernels and the lookups down.

mod commands;
mod forms;
mod race;
mod setup;
#[path = "../../tests/library/shapes.rs"]
mod shapes;
mod verify;

use std::cell::LazyCell;
use std::{env, fs};

use clocksync::Format;
use race::{Contestant, race};

const CASES: &str = "10000000";
const ROUNDS: usize = 11;
const TABLES: [&str; 2] = ["phf", "flat"];

fn main() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    env::set_current_dir(&folder).unwrap();
    setup::programs();
    let text = String::from_utf8(setup::generate(CASES)).unwrap();
    setup::save("clean", &text);

    let filter = env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let forms = LazyCell::new(forms::save as fn() -> _);
    let tables: [(&str, &dyn Fn()); 7] = [
        ("baseline", &|| baseline(&forms)),
        ("rivals", &|| rivals(&text)),
        ("forms", &|| forms::time(&forms)),
        ("memory", &|| forms::memory(&forms)),
        ("small", &small),
        ("commands", &commands::time),
        ("verify", &verify::time),
    ];
    tables.iter().filter(|(name, _)| name.contains(&filter)).for_each(|(_, print)| print());
}

fn contestant(name: &str, pipeline: &str, input: &str, expected: u32) -> Contestant {
    Contestant { name: name.into(), pipeline: pipeline.into(), input: input.into(), expected }
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

fn baseline(forms: &LazyCell<Vec<Contestant>>) {
    if !fs::exists("baseline").unwrap() {
        return;
    }
    let default = contestant(
        "judge lines, with phf",
        "./clocksync",
        "clean",
        setup::expected(CASES, Format::Text),
    );
    heading(&["with `--table flat`", "baseline, ms", "ms", "time over the baseline's"]);
    for new in [default].into_iter().chain(forms.iter().map(|it| forms::with_table(it, "flat"))) {
        let old = Contestant {
            pipeline: new.pipeline.replace("./clocksync", "./baseline"),
            ..new.clone()
        };
        if !old.is_right() {
            continue;
        }
        let times = race(2 * ROUNDS - 1, &[old, new]);
        let [old, new] = [0, 1].map(|nth| times[nth].median() * 1e3);
        println!("| {} | {old:.0} | {new:.0} | {:.2} |", times[1].name, times[1].over(&times[0]));
    }
}

fn rivals(text: &str) {
    let answers = setup::expected(CASES, Format::Text);
    let solver = |name, pipeline| contestant(name, pipeline, "clean", answers);
    let contestants = [
        contestant("`cat`", "cat", "clean", crc32fast::hash(text.as_bytes())),
        solver("`clocksync --table flat`", "./clocksync --table flat"),
        solver("`clocksync --table flat --threads 1`", "./clocksync --table flat --threads 1"),
        solver("`clocksync`", "./clocksync"),
        solver("`clocksync --threads 1`", "./clocksync --threads 1"),
        solver("tuned scalar C", "./tuned"),
        solver("C with `scanf`", "./scanf"),
    ];
    let times = race(ROUNDS, &contestants);
    let [cat, .., tuned, _] = &times[..] else { unreachable!() };
    heading(&[
        "10 million cases",
        "ms",
        "million cases/s",
        "time over `cat`",
        "speed over tuned C",
    ]);
    for row in &times {
        let (name, seconds) = (&row.name, row.median());
        let (ms, rate, slower, faster) =
            (seconds * 1e3, 10.0 / seconds, row.over(cat), tuned.over(row));
        println!("| {name} | {ms:.0} | {rate:.1} | {slower:.2} | {faster:.2} |");
    }
}

fn small() {
    setup::save("thirty", setup::generate("30"));
    let answers = setup::expected("30", Format::Text);
    let solver = |name, pipeline| contestant(name, pipeline, "thirty", answers);
    let empty = |name, pipeline| contestant(name, pipeline, "thirty", crc32fast::hash(b""));
    let baseline = || empty("an empty C program", "./empty");
    let quick = [
        baseline(),
        solver("C with `scanf`", "./scanf"),
        solver("`clocksync --table flat`", "./clocksync --table flat"),
        solver("`clocksync`", "./clocksync"),
    ];
    let slow = [baseline(), solver("exhaustive search in C", "./exhaustive")];
    let (quick, slow) = (race(2001, &quick), race(ROUNDS, &slow));
    heading(&["30 cases", "ms", "time over the empty C program"]);
    for (row, empty) in quick.iter().map(|row| (row, &quick[0])).chain([(&slow[1], &slow[0])]) {
        println!("| {} | {:.2} | {:.2} |", row.name, row.median() * 1e3, row.over(empty));
    }
}
