//! The other commands that write much: `explain`, `generate` and `export`.

use std::fmt::Write;
use std::fs;

use clocksync::{Board, TableFile, press_vector, solvable_boards, witness};

use crate::race::{command, race};
use crate::{ROUNDS, contestant, heading, setup};

const CASES: &str = "1000000 --unsolvable 0.5";

pub fn time() {
    let boards = setup::boards(CASES);
    let cases = String::from_iter(boards.iter().map(|board| format!("{board}\n")));
    let cases = format!("{}\n{cases}", boards.len());
    setup::save("million", &cases);
    let mut table = Vec::new();
    TableFile::built_in().write(&mut table).unwrap();
    let outputs = [
        ("explain --json million".to_owned(), json(&boards).into_bytes()),
        ("explain million".into(), prose(&boards).into()),
        (format!("generate {CASES}"), cases.into()),
        ("export --format bin".into(), table),
        ("export --format csv".into(), csv().into()),
        ("export --format c".into(), header().into()),
    ];
    heading(&["command", "MB written", "ms", "time over the baseline's"]);
    for (args, output) in outputs {
        let expected = crc32fast::hash(&output);
        let [new, old] = ["./clocksync", "./baseline"]
            .map(|program| contestant("", &format!("{program} {args}"), "million", expected));
        // A baseline may be lacking, or may write something else, such as its version.
        let old = Some(old).filter(|old| fs::exists("baseline").unwrap() && old.is_right());
        let times = race(ROUNDS, &Vec::from_iter([new].into_iter().chain(old)));
        let (megabytes, ms) = (output.len() as f64 / 1e6, times[0].median() * 1e3);
        let ratio = times.get(1).map_or(String::new(), |old| format!("{:.2}", times[0].over(old)));
        println!("| `{args}` | {megabytes:.0} | {ms:.0} | {ratio} |");
    }
}

fn answer(board: Board) -> Option<u8> {
    press_vector(board).map(|presses| presses.iter().sum())
}

fn json(boards: &[Board]) -> String {
    let mut text = String::new();
    for &board in boards {
        let (hours, presses, switches) = (board.hours(), answer(board), press_vector(board));
        let weights = witness(board).map(|witness| witness.weights());
        writeln!(text, r#"{{"board":{hours:?},"presses":{presses:?},"switches":{switches:?},"witness":{weights:?}}}"#).unwrap();
    }
    text.replace("Some(", "").replace([')', ' '], "").replace("None", "null")
}

fn csv() -> String {
    let mut boards = Vec::from_iter(solvable_boards());
    boards.sort_unstable();
    let names = String::from_iter((0..16).map(|clock| format!("c{clock} ")));
    let rows = boards.iter().map(|&it| format!("{} {it} {}\n", it.bits(), answer(it).unwrap()));
    format!("board {names}presses\n{}", String::from_iter(rows)).replace(' ', ",")
}

fn output_of(args: &str) -> String {
    String::from_utf8(command(&format!("./clocksync {args}")).output().unwrap().stdout).unwrap()
}

/// The command's own output, once its answers have been checked.
fn prose(boards: &[Board]) -> String {
    let text = output_of("explain million");
    let headings = text.lines().filter(|line| line.starts_with("Case "));
    let answers = headings.map(|heading| heading.split(' ').nth(2).unwrap().parse().ok());
    assert!(answers.eq(boards.iter().map(|&board| answer(board))));
    text
}

/// The command's own output, once its entries have been checked.
fn header() -> String {
    let text = output_of("export --format c");
    let rows = text.lines().filter(|line| line.starts_with("0x"));
    let words = rows.flat_map(|row| row.split_terminator(','));
    let entries = words.map(|word| u32::from_str_radix(&word[2..], 16).unwrap());
    assert!(entries.eq(TableFile::built_in().words().iter().copied()));
    text
}
