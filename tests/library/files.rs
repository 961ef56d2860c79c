//! Several files are one batch.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::sync::Mutex;

use clocksync::TextProblem::{self, *};
use clocksync::{BatchError, Format, Solver, StreamError, read_files};

use crate::append::NINE;
use crate::tables::{csv, table};

/// The file, the line and the problem.
type Fault = (usize, u64, TextProblem);

fn file(contents: impl AsRef<[u8]>) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(contents.as_ref())?;
    file.rewind().map(|()| file)
}

fn fault_of(BatchError { input, error, .. }: BatchError) -> Fault {
    let StreamError::Text { line, problem } = error else { panic!("{error}") };
    (input, line, problem)
}

fn run(solver: Solver, files: &[impl AsRef<[u8]>]) -> (Vec<u8>, Option<Fault>) {
    let (mut output, blamed) = (Vec::new(), Mutex::new(None));
    let on_error = |input, _: &_| *blamed.lock().unwrap() = Some(input);
    let outcome = solver.solve_files(files.iter().map(file), &mut output, |_| {}, on_error);
    let fault = outcome.err().map(fault_of);
    assert_eq!(blamed.into_inner().unwrap(), fault.as_ref().map(|&(input, ..)| input));
    (output, fault)
}

/// As [`csv`], where `<N>` is a case whose answer is 9.
fn nines(template: &str) -> String {
    csv(&template.replace("<N>", NINE))
}

#[track_caller]
fn check(solver: Solver, templates: &[&str], output: &str, fault: Option<Fault>) {
    let (found, found_fault) = run(solver, &Vec::from_iter(templates.iter().map(|it| nines(it))));
    assert_eq!((String::from_utf8(found).unwrap(), found_fault), (nines(output), fault));
}

fn appender() -> Solver {
    Solver::new().append(true)
}

#[test]
fn empty_rows_are_dropped_only_at_the_very_end() {
    let solver = Solver::new();
    for first in ["<H>\n<N>\n<E>\n", "<N>\n<E>", "board\n\"<N>\"\n\n"] {
        for later in ["<H>\n<N>\n<E>\n", "1\n<N>\n", "<N>"] {
            check(solver, &[first, later], "9\nNaN\n9\n", None);
            check(
                solver,
                &[first, "", "<H>\n<E>\n", "<E>\n", later],
                "9\nNaN\nNaN\nNaN\n9\n",
                None,
            );
        }
        check(solver, &[first, "NA\n"], "9\nNaN\nNaN\n", None);
        check(solver, &[first, "", "<H>\n<E>\n"], "9\n", None);
    }
    check(solver, &["<N>\n\n", "1\n<N>\n<E>\n", "<N>\n"], "9\n9\n9\n", None);
    let bad = BadHour { found: "x".into() };
    check(solver, &["<N>\n<E>\n", &format!("<H>\nx{}", &NINE[2..])], "9\nNaN\n", Some((1, 2, bad)));
}

#[test]
fn an_empty_row_that_cannot_be_answered_is_named_in_its_own_file() {
    let short = WrongCells { found: 3, expected: 16 };
    check(Solver::new(), &["<N>", "<H>\n<N>\n  \n", "<E>\n", "<N>"], "9\n9\n", Some((1, 3, short)));
    check(Solver::new(), &["board\n<N>\n\n", "<N>"], "9\n", Some((0, 3, BlankLineInColumn)));
    for first in ["<H>\n<N>\n<E>\n", "\n<N>\n<E>\n"] {
        let packed = Solver::new().output(Format::Packed);
        check(packed, &[first, "<N>"], "\x09", Some((0, 3, MissingBoard)));
        let files = [first, "<N>"].map(|it| file(nines(it)));
        let error = read_files(files, Format::Text, |_| Ok(())).unwrap_err();
        assert_eq!(fault_of(error), (0, 3, MissingBoard));
    }
}

#[test]
fn a_part_with_no_header_cannot_follow_clocks_out_of_order() {
    let (solver, backwards) = (Solver::new(), "<h>\n<a>\n");
    check(solver, &[backwards, "<H>\n<N>", "<N>"], "-1\n9\n", Some((2, 1, PartWithNoHeader)));
    for part in ["<a>\n", "NA\n"] {
        check(solver, &[backwards, part], "-1\n", Some((1, 1, PartWithNoHeader)));
    }
    check(solver, &[backwards, "\n", "1\n<N>", "<N>"], "-1\n9\n", Some((3, 1, PartWithNoHeader)));
    check(
        solver,
        &["<N>", "id <H>\n7 <N>", "<N>", backwards, "<H>\n<N>"],
        "9\n9\n9\n-1\n9\n",
        None,
    );
}

#[test]
fn appending_writes_one_table() {
    let first = "\u{feff}Monday\r\n<H> n\r\n<N> a";
    let start = "\u{feff}Monday\r\n<H> n presses\r\n<N> a 9";
    for (later, rest) in [
        (&["\u{feff}Tuesday\n\n<H> \"n\"_\n<N> b\n"][..], "\r\n<N> b 9\n"),
        (&["", "_\n", "\u{feff}"], ""),
        (
            &["<H> n", "<H> n\n#_seen\n<E> b\x1a", "<H> n\r<N> c\r"],
            "\r\n#_seen\n<E> b \r\n<N> c 9\r",
        ),
        (&["<H> n\n<N> b\n<H> n\r\r\n<N> c\n\x1a"], "\r\n<N> b 9\n<N> c 9\n\x1a"),
    ] {
        let files = [&["", "\u{feff}\n", first], later].concat();
        check(appender(), &files, &format!("{start}{rest}"), None);
    }
    check(appender(), &["<H>", "<H>\na <N>\n", "<H>\n"], "<H> presses\na <N> 9\n", None);
    check(appender(), &["<H> presses\n<N> 1\n"; 2], "<H> presses\n<N> 9\n<N> 9\n", None);

    let (rule, row) = ("|-".repeat(16), table(&format!(" {NINE} "), "|"));
    let markdown = table(&format!(" <H> \n{rule}|\n{row}\n"), "|");
    let expected = table(&format!(" <H> presses \n{rule}|---|\n{row}9|\n{row}9|\n"), "|");
    assert_eq!(run(appender(), &[&markdown, &markdown]), (expected.into(), None));
}

#[test]
fn a_later_table_must_be_like_the_first() {
    let (first, written) = ("id <H>\na <N>\n", "id <H> presses\na <N> 9\n");
    let other_name = |column, found: &str, expected: &str| OtherName {
        column,
        found: found.into(),
        expected: expected.into(),
    };
    let semicolons = table(&format!("\nid <H>\nb {NINE}\n"), ";");
    for (later, line, problem) in [
        ("\nname <H>\nb <N>\n", 2, other_name(1, "\"name\"", "\"id\"")),
        ("id <h>\nb <a>\n", 1, other_name(2, "\"c15\"", "\"c0\"")),
        ("id <H> presses\nb <N> 9\n", 1, other_name(18, "\"presses\"", "missing")),
        ("id <H>\nb c <N>\n", 1, OtherColumns),
        (&semicolons, 2, OtherColumns),
        ("<N>\n", 1, NoHeader),
        ("<E>\n", 1, NoHeader),
        ("id <H>\n+---+\nb <N>\n", 2, PrintedPart),
        ("id <H>\n(0_rows)\n", 2, PrintedPart),
    ] {
        check(appender(), &[first, later], written, Some((1, line, problem)));
    }
    let (first, written) = [first, written].map(|it| format!("{it}(1_row)\n")).into();
    check(appender(), &[&first, "id <H>\nb <N>\n"], &written, Some((1, 1, PrintedPart)));
    check(appender(), &["", "\n"], "", Some((1, 1, NoHeader)));
}

#[test]
fn dashes_after_a_record_of_a_later_table_are_refused() {
    let later = format!("<H>\n<N>\n{}\n<N>\n", ["--"; 16].join(" "));
    let fault = Some((1, 3, BadHour { found: "-".into() }));
    check(appender(), &["<H>\n<N>\n", &later], "<H> presses\n<N> 9\n<N> 9\n", fault);
}

#[test]
fn a_closing_fence_may_be_a_missing_board_if_a_later_file_has_data() {
    let fenced = "```\n<N>\n```\n";
    check(Solver::new(), &[fenced, "\n"], "9\n", None);
    check(Solver::new(), &[fenced, "<N>"], "9\n", Some((0, 3, BorderAmongCases)));
}

#[test]
fn a_later_table_must_have_the_first_ones_encoding() {
    let utf16 = |template: &str, to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(nines(&format!("\u{feff}{template}")).encode_utf16().flat_map(to_bytes))
    };
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(|it| utf16("é <H>\né <N>", it));
    let expected = utf16("é <H> presses\né <N> 9\né <N> 9", u16::to_le_bytes);
    assert_eq!(run(appender(), &[&little, &little]), (expected, None));
    let plain = nines("é <H>\né <N>").into_bytes();
    for files in [[&little, &big], [&little, &plain], [&plain, &little]] {
        let expected = (run(appender(), &files[..1]).0, Some((1, 1, OtherEncoding)));
        assert_eq!(run(appender(), &files), expected);
    }
}

#[test]
fn large_parts_are_joined_on_any_number_of_threads() {
    let (rows, answered) = ("7 <N>\r\n", "7 <N> 9\r\n");
    let half = nines("id <H>\r\n") + &nines(rows).repeat(40_000);
    let part = [nines("Title\n"), half.repeat(2), nines(" <E>\r\n")].concat();
    let records = nines(answered).repeat(80_000) + &nines(" <E> \r\n");
    for threads in [1, 3] {
        let solver = Solver::new().threads(threads.try_into().unwrap());
        let nines_of_part = "9\n".repeat(80_000);
        let answers = [&*nines_of_part; 3].join("NaN\n");
        assert!(run(solver, &[&part; 3]) == (answers.into(), None));
        let (first, _) = run(solver.append(true), &[&part]);
        let expected = [first, records.repeat(2).into()].concat();
        assert!(run(solver.append(true), &[&part; 3]) == (expected, None));
        let printed = part.replacen(
            &nines(rows).repeat(39_999),
            &(nines(rows).repeat(39_999) + "+---+\n"),
            1,
        );
        assert_eq!(run(solver.append(true), &[&printed, &part]).1, Some((1, 2, PrintedPart)));
    }
}

#[test]
fn the_summary_and_the_progress_cover_every_file_until_one_fails_to_open() {
    let (bytes, mut output) = (Mutex::new(0), Vec::new());
    let progress = |more| *bytes.lock().unwrap() += more;
    let summary = Solver::new().solve_files([NINE; 3].map(file), io::sink(), progress, |_, _| {});
    assert_eq!((summary.unwrap().cases, *bytes.lock().unwrap()), (3, 3 * NINE.len() as u64));
    let files = [file(NINE), Err(io::ErrorKind::NotFound.into()), file(NINE)];
    let error = Solver::new().solve_files(files, &mut output, |_| {}, |_, _| {}).unwrap_err();
    assert!(matches!(error, BatchError { input: 1, error: StreamError::Open(_), .. }));
    assert_eq!(output, b"9\n");
}
