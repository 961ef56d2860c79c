//! Runs the samples of `docs/input.md`.

use clocksync::{Solver, StreamError};

/// Spells out `c0,…,c15`, `12,…,6`, `NA,…,NA` and the same backwards, with any delimiter.
fn expand(sample: &str) -> String {
    let names = Vec::from_iter((0..16).map(|clock| format!("c{clock}"))).join(" ");
    let mut text = sample.to_owned();
    for cells in [&names, "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6", &["NA"; 16].join(" ")] {
        let cells = Vec::from_iter(cells.split(' '));
        for cells in [cells.iter().rev().copied().collect(), cells] {
            for between in [",", ";", "|", " ", " | "] {
                let short = [cells[0], "…", cells[15]].join(between);
                text = text.replace(&short, &cells.join(between));
            }
        }
    }
    text
}

#[test]
fn each_sample_gives_what_the_docs_say() {
    let blocks = include_str!("../../docs/input.md").split("```sample\n").skip(1);
    let samples =
        Vec::from_iter(blocks.flat_map(|it| it.split("\n```").next().unwrap().split("\n\n")));
    assert!(samples.len() >= 12);
    for sample in samples {
        let (input, expected) = sample.split_once("→ ").unwrap();
        let (input, mut output) = (expand(input), Vec::new());
        let message = match Solver::new().solve(input.as_bytes(), &mut output) {
            Ok(_) => None,
            Err(StreamError::Text { line, .. }) => Some(format!("an error for line {line}")),
            Err(error) => panic!("{error}"),
        };
        let answers = String::from_utf8(output).unwrap();
        let found = Vec::from_iter(answers.lines().chain(message.as_deref())).join(", ");
        assert_eq!(if found.is_empty() { "no answers" } else { &found }, expected, "{input}");
    }
}
