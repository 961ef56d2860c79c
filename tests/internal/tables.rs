//! Seeded property tests: a table from a real CSV writer gives one right answer a record, by every
//! route, and a real CSV reader reads it back with its answers.

use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};
use fastrand::Rng;

use super::agreement::{Route, boards_and_outcome};
use super::batch;
use super::contract::NO_ANSWER;
use super::random_batches::agree;
use super::shapes::CSV;
use crate::read::Kernel;
use crate::{Board, Solver};

pub struct Table {
    pub delimiter: u8,
    /// A clock's number, or `None` for another column.
    pub columns: Vec<Option<usize>>,
    /// The header comes first.
    pub records: Vec<Vec<String>>,
    /// Each record's.
    pub answers: Vec<String>,
    boards: Vec<Board>,
    writer: WriterBuilder,
}

/// A board, and the answer that it was made to have.
pub fn board_and_answer(random: &mut Rng) -> (Board, String) {
    let (presses, is_solvable) = (std::array::from_fn(|_| random.u8(..4)), random.u8(..5) > 0);
    let board = Board::from_bits(Board::solved_by(presses).bits() ^ u32::from(!is_solvable));
    (board, if is_solvable { presses.iter().sum::<u8>().to_string() } else { "-1".into() })
}

fn note(random: &mut Rng, delimiter: u8, is_wild: bool) -> String {
    let row = ["3"; 2].join(&char::from(delimiter).to_string());
    let pieces =
        ["a", "7", "12", "é", "\"", "\n", "\r\n", "\r", "#", " ", ",", ";", "\t", "|", "]", &row];
    let pieces = if is_wild { &pieces[..] } else { &pieces[..3] };
    let note: String = (0..random.usize(..5)).map(|_| *random.choice(pieces).unwrap()).collect();
    // Between spaces, an empty cell cannot be told from alignment.
    if delimiter == b' ' && note.trim().is_empty() { note + "x" } else { note }
}

/// One table in ten is long enough for several spans of the kernel.
pub fn table(random: &mut Rng) -> Table {
    let rows = if random.u8(..10) == 0 { 400..500 } else { 2..60 };
    let (delimiter, is_wild) = (random.choice(*b",;\t| ").unwrap(), random.bool());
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
        Vec::from_iter(columns.iter().map(cell))
    };
    let mut records = vec![record(random, &|clock| format!("c{clock}"))];
    let names = columns.iter().zip(&mut records[0]).filter(|(clock, _)| clock.is_none());
    for (_, name) in names {
        // Between spaces, a name may have a line break only if the header starts with a quote.
        name.retain(|c| delimiter != b' ' || !"\r\n".contains(c));
        name.push('n');
    }
    let (mut boards, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..random.usize(rows) {
        if random.u8(..20) == 0 {
            let missing = random
                .choice(["NA", "NaN", "nan", "NULL", if delimiter == b' ' { "NA" } else { "" }])
                .unwrap();
            records.push(record(random, &|_| missing.into()));
            answers.push(NO_ANSWER.into());
        }
        let (board, answer) = board_and_answer(random);
        records.push(record(random, &|clock| board.hours()[clock].to_string()));
        boards.push(board);
        answers.push(answer);
    }
    let styles =
        [QuoteStyle::Necessary, QuoteStyle::Necessary, QuoteStyle::Always, QuoteStyle::NonNumeric];
    let ends = [Terminator::CRLF, Terminator::Any(b'\n'), Terminator::Any(b'\r')];
    let mut writer = WriterBuilder::new();
    writer.delimiter(delimiter).flexible(true).terminator(random.choice(ends).unwrap());
    writer.quote_style(random.choice(styles).unwrap());
    Table { delimiter, columns, records, answers, boards, writer }
}

impl Table {
    pub fn text(&self) -> String {
        let mut writer = self.writer.from_writer(Vec::new());
        self.records.iter().for_each(|record| writer.write_record(record).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }
}

fn append(text: &str) -> String {
    let mut output = Vec::new();
    let outcome = Solver::new().append(true).solve(text.as_bytes(), &mut output);
    outcome.unwrap_or_else(|error| panic!("{error} in {text:?}"));
    String::from_utf8(output).unwrap()
}

#[test]
fn each_record_gives_one_right_answer() {
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let table = table(random);
        let text = table.text();
        let (found, outcome) = boards_and_outcome(text.as_bytes(), Kernel::detect());
        assert!(found == table.boards, "{outcome} for {text:?}");

        let output = append(&text);
        let mut reader = ReaderBuilder::new();
        let reader =
            reader.delimiter(table.delimiter).has_headers(false).from_reader(output.as_bytes());
        let read_back =
            reader.into_records().map(|it| it.unwrap_or_else(|why| panic!("{why}: {text:?}")));
        let answers = ["presses".to_owned()]
            .into_iter()
            .chain(table.answers.iter().map(|it| it.replace(NO_ANSWER, "")));
        let expected =
            table.records.into_iter().zip(answers).map(|(cells, it)| [cells, vec![it]].concat());
        assert_eq!(Vec::from_iter(read_back), Vec::from_iter(expected), "{text:?}");

        let scale = random.u32(3..13);
        agree(text.as_bytes(), random.usize(1..1 << scale), random.usize(1..=4));
    }
}

#[test]
fn appending_adds_only_its_column_and_a_second_run_changes_nothing() {
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let mut table = table(random);
        let (delimiter, records) =
            (char::from(table.delimiter), std::mem::take(&mut table.records));
        let empty = if delimiter == ' ' { "\"\"" } else { "" };
        let answers =
            table.answers.iter().map(|answer| if answer == NO_ANSWER { empty } else { answer });
        let answers = Vec::from_iter(["presses"].into_iter().chain(answers).map(String::from));
        let mut input = random.choice(["", "\u{feff}", "sep=;\r\nWeek 3\n\n"]).unwrap().to_owned();
        let mut expected = input.clone();
        for (nth, is_first_part) in
            (0..records.len()).map(|it| (it, true)).chain([(0, false), (1, false)])
        {
            table.records = vec![records[nth].clone()];
            let text = table.text();
            let (row, end) = text.split_at(text.trim_end_matches(['\r', '\n']).len());
            // Under a border, empty clocks would be a wrapped note.
            let border = if answers.iter().any(|it| it == empty) { "" } else { "+---+\r\n" };
            let between = ["", "", "", "\r\n", "# seen\n", border, "```\r"];
            let between = random.choice(between).filter(|_| is_first_part).unwrap_or("");
            input += &format!("{row}{end}{between}");
            expected += &format!("{row}{delimiter}{}{end}{between}", answers[nth]);
        }
        assert_eq!(append(&input), expected);
        assert_eq!(append(&expected), expected);
        agree(expected.as_bytes(), random.usize(1..2000), random.usize(1..=4));
    }
}

#[test]
fn a_plain_record_hides_no_fault() {
    let header = String::from_iter((0..16).map(|clock| format!(",c{clock}")));
    let rows =
        |id: &str, note: &str, count| format!("{id}{},{note}\n", ",3".repeat(16)).repeat(count);
    let wrong_cells = "WrongCells { found: 19, expected: 18 }";
    for (id, note, boards, outcome) in [
        ("# 7", "", 41, "Ok(41)"),
        ("\u{feff}# 7", "", 41, "Ok(41)"),
        ("\0", "", 20, "line: 22, problem: NulInText"),
        ("7", &format!("\0{}", rows("7", "", 1)), 20, "line: 22, problem: NulInText"),
        ("7", "a,b", 20, wrong_cells),
        ("7", "a\"b,c\"", 20, wrong_cells),
        ("7", "\"a", 20, "line: 22, problem: UnclosedQuote"),
        ("\"7", "\"", 20, "WrongCells { found: 1, expected: 18 }"),
        ("7", "3,", 20, "line: 22, problem: ShiftedRecord"),
        ("7", "x,", 41, "Ok(41)"),
    ] {
        let plain = rows("7", "", 20);
        let text = format!("id{header},note\n{plain}{}{plain}", rows(id, note, 1));
        let found = boards_and_outcome(text.as_bytes(), None);
        assert!(found.0.len() == boards && found.1.contains(outcome), "{}: {text:?}", found.1);
        agree(text.as_bytes(), usize::MAX, 1);
    }
}

#[test]
fn a_footer_counts_the_records_that_the_kernel_and_other_threads_read() {
    let table = |rows| batch(&CSV, rows, &mut Rng::with_seed(1));
    let footer = |rows| format!("({rows} rows)\n");
    let threads = 3.try_into().unwrap();
    let route = Route { piece: 1000, kernel: Kernel::detect(), small_input: 500, threads };
    let solve = |text: &str| route.solve(&[text.as_bytes()], false).1;
    assert_eq!(solve(&(table(500) + &footer(500))), "Ok(500)");
    assert_eq!(solve(&(table(310) + &table(500) + &footer(500))), "Ok(810)");
    let outcome = solve(&(table(500) + &footer(499)));
    assert!(outcome.contains("WrongFooter { count: 499, found: 500 }"), "{outcome}");
}

#[test]
fn a_later_table_loses_its_headers_wherever_its_pieces_end() {
    for end in ["\r\n", "\r\r\n", "\r"] {
        let table = batch(&CSV, 3, &mut Rng::with_seed(1)).replace('\n', end);
        let (once, later) = (append(&table), format!("Title{end}{table}{table}"));
        let records = once.split_once(end).unwrap().1;
        for piece in 1..later.len() {
            let inputs = [table.as_bytes(), later.as_bytes()];
            let (output, _) = Route { piece, ..Route::PLAIN }.solve(&inputs, true);
            assert_eq!(String::from_utf8(output).unwrap(), [&once, records, records].concat());
        }
    }
}
