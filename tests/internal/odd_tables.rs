//! A seeded property test: a table with odd names, comments, borders and damaged records reads alike
//! with each delimiter, and is never answered wrongly in silence.

use std::mem::{Discriminant, discriminant};

use fastrand::Rng;

use super::random_batches::agree;
use crate::notation::DELIMITERS;
use crate::{Board, Format, StreamError, TextProblem, read_cases};

/// In `text`, `@` stands for the delimiter.
struct Table {
    text: String,
    /// What was meant, with `None` for a record that is damaged.
    boards: Vec<Option<Board>>,
    /// Whether nothing in it calls for an error or a lost record.
    is_sound: bool,
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn table(random: &mut Rng) -> Table {
    let mut order = Vec::from_iter(0..16);
    if random.bool() {
        order.sort_by_key(usize::to_string);
    }
    let mut names = Vec::from_iter(order.iter().map(|clock| format!("c{clock}")));
    let odd = random.usize(..16);
    let is_renamed = random.u8(..8) == 0;
    names[odd] = match random.u8(..8) {
        _ if is_renamed => format!("{}_x", names[odd]),
        0 => names[odd].to_uppercase(),
        _ => names[odd].clone(),
    };
    let (id, has_note) = (pick(random, &[None, Some("id"), Some("#"), Some("")]), random.bool());
    let frame = pick(random, &["", "", "@"]);
    let line = |id: Option<&str>, clocks: &[String], note: &str| {
        let cells = id.into_iter().chain(clocks.iter().map(String::as_str));
        let cells = Vec::from_iter(cells.chain(has_note.then_some(note)));
        format!("{frame}{}{frame}\n", cells.join("@"))
    };
    let all = |cell: &str| line(id.and(Some(cell)), &vec![cell.to_owned(); 16], cell);
    let harmless =
        ["\n", "# seen@twice\n", "\u{a0}# seen\n", "+----+----+\n", "```\n", &all("---")];

    let mut text = pick(random, &["", "", "Boards\n", "```csv\n", "# by night\n"]).to_owned();
    text += &line(id, &names, "note");
    let (mut boards, mut is_sound) = (Vec::new(), !is_renamed);
    for nth in 0..random.usize(..24) {
        let board = Board::from_bits(random.u32(..));
        let mut hours = Vec::from_iter(order.iter().map(|&clock| board.hours()[clock].to_string()));
        let mut label = format!("{}{nth}", pick(random, &["r", "#"]));
        let mut note = pick(random, &["x", "", "\"a@b\"", "\"a\nb\" "]);
        let (at, damage) = (random.usize(1..16), random.u8(..120));
        match damage {
            0 => hours[at] = "?".into(),
            1 => _ = hours.remove(at),
            2 => hours.insert(at, "3".into()),
            3 if id.is_some() => label = format!("# {nth}"),
            4 | 5 if has_note => note = "\"",
            6 => text += &all("?"),
            _ => {}
        }
        is_sound &= damage > 6;
        if damage == 6 {
            boards.push(None);
        }
        // A short row that starts with `#` is a comment.
        let label = if damage == 1 { label.replace('#', "r") } else { label };
        text += &line(id.and(Some(&label)), &hours, note);
        boards.push(Some(board).filter(|_| damage > 2));
        if random.u8(..8) == 0 {
            text += pick(random, &harmless);
        }
    }
    Table { text, boards, is_sound }
}

type Outcome = Result<Vec<String>, (u64, Discriminant<TextProblem>)>;

fn read(text: &str) -> (Vec<Option<Board>>, Outcome) {
    let mut boards = Vec::new();
    let outcome = read_cases(text.as_bytes(), Format::Text, |more| {
        boards.extend(more.iter().copied().map(Some));
        Ok(())
    });
    let outcome = outcome.map(|summary| summary.warnings()).map_err(|error| match error {
        StreamError::Text { line, problem } => (line, discriminant(&problem)),
        error => panic!("{error}"),
    });
    (boards, outcome)
}

#[test]
fn the_delimiter_never_matters_and_no_misread_is_silent() {
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let Table { text, boards, is_sound } = table(random);
        let texts = DELIMITERS.map(|it| text.replace('@', &char::from(it).to_string()));
        let first = read(&texts[0]);
        for text in &texts[1..] {
            assert_eq!(read(text), first, "for this, and then with commas:\n{text}");
        }
        let (found, outcome) = first;
        if is_sound || outcome == Ok(Vec::new()) {
            assert!(outcome == Ok(Vec::new()) && found == boards, "{outcome:?} for\n{}", texts[0]);
        }
        agree(texts[random.usize(..4)].as_bytes(), random.usize(1..600), 1);
    }
}
