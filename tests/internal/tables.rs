//! Seeded property tests: a table from a real CSV writer gives one right answer a record, by every
//! route, and a real CSV reader reads it back with its answers.

use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};
use fastrand::Rng;

use super::agreement::boards_and_outcome;
use super::random_batches::agree;
use crate::read::Kernel;
use crate::{Board, Solver};

struct Table {
    delimiter: u8,
    /// The header comes first.
    records: Vec<Vec<String>>,
    boards: Vec<Board>,
    /// Each record's, or nothing for one of empty cells.
    answers: Vec<String>,
    text: Vec<u8>,
}

fn note(random: &mut Rng, delimiter: u8, is_wild: bool) -> String {
    let row = ["3"; 17].join(&char::from(delimiter).to_string());
    let pieces =
        ["a", "7", "12", "é", "\"", "\n", "\r\n", "\r", "#", " ", ",", ";", "\t", "|", "]", &row];
    let pieces = if is_wild { &pieces[..] } else { &pieces[..3] };
    let note: String = (0..random.usize(..5)).map(|_| *random.choice(pieces).unwrap()).collect();
    // Between spaces, an empty cell cannot be told from alignment.
    if delimiter == b' ' && note.trim().is_empty() { note + "x" } else { note }
}

fn table(random: &mut Rng) -> Table {
    let (delimiter, is_wild) = (random.choice(*b",;\t| ").unwrap(), random.bool());
    // A clock's number, or `None` for another column.
    let mut columns = Vec::from_iter((0..16).map(Some));
    if random.bool() {
        random.shuffle(&mut columns);
    }
    for _ in 0..random.usize(..4) {
        let places = [0, columns.len(), random.usize(..=columns.len())];
        columns.insert(random.choice(places).unwrap(), None);
    }
    let record = |random: &mut Rng, clock: &dyn Fn(usize) -> String| {
        let cell =
            |column: &Option<usize>| column.map_or_else(|| note(random, delimiter, is_wild), clock);
        let mut cells = Vec::from_iter(columns.iter().map(cell));
        if cells[0].trim_start().starts_with('#') {
            cells[0].insert(0, 'x'); // With no quotes, it could start a comment.
        }
        cells
    };
    let mut records = vec![record(random, &|clock| format!("c{clock}"))];
    let names = columns.iter().zip(&mut records[0]).filter(|(clock, _)| clock.is_none());
    names.for_each(|(_, name)| name.push('n'));
    let (mut boards, mut answers) = (Vec::new(), vec!["presses".to_owned()]);
    for _ in 0..random.usize(1..60) {
        if delimiter != b' ' && random.u8(..30) == 0 {
            records.push(vec![String::new(); columns.len()]);
            answers.push(String::new());
        }
        let presses = std::array::from_fn(|_| random.u8(..4));
        let is_solvable = random.u8(..5) > 0;
        let board = Board::from_bits(Board::solved_by(presses).bits() ^ u32::from(!is_solvable));
        records.push(record(random, &|clock| board.hours()[clock].to_string()));
        boards.push(board);
        answers.push(if is_solvable {
            presses.iter().sum::<u8>().to_string()
        } else {
            "-1".into()
        });
    }
    let styles =
        [QuoteStyle::Necessary, QuoteStyle::Necessary, QuoteStyle::Always, QuoteStyle::NonNumeric];
    let mut writer = WriterBuilder::new()
        .delimiter(delimiter)
        .quote_style(random.choice(styles).unwrap())
        .terminator(
            random
                .choice([Terminator::CRLF, Terminator::Any(b'\n'), Terminator::Any(b'\r')])
                .unwrap(),
        )
        .from_writer(Vec::new());
    records.iter().for_each(|record| writer.write_record(record).unwrap());
    Table { delimiter, records, boards, answers, text: writer.into_inner().unwrap() }
}

#[test]
fn each_record_gives_one_right_answer() {
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let Table { delimiter, records, boards, answers, text } = table(random);
        let shown = text.escape_ascii();
        let (found, outcome) = boards_and_outcome(&text[..], Kernel::detect());
        assert!(found == boards, "{outcome} for {shown}");
        let empty_rows = answers.iter().filter(|answer| answer.is_empty()).count();
        let summary = Solver::new().solve(&text[..], std::io::sink()).unwrap();
        assert_eq!(summary.skipped_rows, empty_rows as u64, "{shown}");

        let mut output = Vec::new();
        let summary = Solver::new().append(true).solve(&text[..], &mut output).unwrap();
        assert_eq!(summary.skipped_rows, 0);
        let reader =
            ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(&output[..]);
        let expected =
            records.into_iter().zip(answers).map(|(cells, answer)| [cells, vec![answer]].concat());
        let read_back =
            reader.into_records().map(|it| it.unwrap_or_else(|why| panic!("{why}: {shown}")));
        assert_eq!(Vec::from_iter(read_back), Vec::from_iter(expected), "{shown}");

        let scale = random.u32(3..13);
        agree(&text, random.usize(1..1 << scale), random.usize(1..=4));
    }
}

#[test]
fn a_plain_record_hides_no_comment_and_no_fault() {
    let header = String::from_iter((0..16).map(|clock| format!(",c{clock}")));
    let rows =
        |id: &str, note: &str, count| format!("{id}{},{note}\n", ",3".repeat(16)).repeat(count);
    let wrong_cells = "WrongCells { found: 19, expected: 18 }";
    for (id, note, boards, outcome) in [
        ("# 7", "", 40, "line 22: skipped 1 row"),
        (" # 7", "", 40, "line 22: skipped 1 row"),
        ("\u{feff}# 7", "", 40, "line 22: skipped 1 row"),
        ("\u{a0}# 7", "", 40, "line 22: skipped 1 row"),
        ("\0", "", 20, "line: 22, problem: NotText"),
        ("7", &format!("\0{}", rows("7", "", 1)), 20, "line: 22, problem: NotText"),
        ("7", "a,b", 20, wrong_cells),
        ("7", "a\"b,c\"", 20, wrong_cells),
        ("7", "\"a", 20, "line: 22, problem: UnclosedQuote"),
        ("\"7", "\"", 20, "WrongCells { found: 1, expected: 18 }"),
        ("7", "3,", 41, "line 22: this record has an empty cell more"),
        ("7", "x,", 41, "Ok((41, []))"),
    ] {
        let plain = rows("7", "", 20);
        let text = format!("id{header},note\n{plain}{}{plain}", rows(id, note, 1));
        let found = boards_and_outcome(text.as_bytes(), None);
        assert!(found.0.len() == boards && found.1.contains(outcome), "{}: {text:?}", found.1);
        agree(text.as_bytes(), usize::MAX, 1);
    }
}
