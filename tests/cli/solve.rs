use std::io::Write;

use clocksync::{press_vector, solvable_boards};

use crate::run::{NINE, NONE, TWO, run};

#[test]
fn the_sample_is_answered_from_a_file_or_standard_input() {
    let sample = include_str!("../../examples/sample.txt");
    for args in ["", "-", "solve", "solve -", "--table flat", "--threads 3"] {
        assert_eq!(run(args, sample).text(), "2\n9\n", "{args}");
    }
    for args in ["examples/sample.txt", "solve examples/sample.txt --table flat"] {
        assert_eq!(run(args, "").text(), "2\n9\n", "{args}");
    }
}

#[test]
fn every_solvable_board_is_answered() {
    let cases = run("generate --all", "").bytes();
    let answer = |board| format!("{}\n", press_vector(board).unwrap().iter().sum::<u8>());
    let expected = String::from_iter(solvable_boards().map(answer));
    for args in ["", "--table flat --threads 1"] {
        assert!(run(args, cases.clone()).text() == expected, "{args}");
    }
}

#[test]
fn either_side_may_be_packed() {
    assert_eq!(run("--output-format packed", [TWO, NONE, NINE].concat()).bytes(), [2, 0xFF, 9]);
    assert_eq!(run("--input-format packed", [0x3F, 0, 0, 0, 0, 0, 0, 0x3F]).text(), "1\n-1\n");
    let cut = run("--input-format packed", [0x3F, 0, 0, 0, 0]);
    assert_eq!(cut.says(1, "packed input ends inside board 2: found 1 of its 4 bytes"), b"1\n");
}

#[test]
fn bad_input_names_its_line_after_the_earlier_answers() {
    let bad = run("", format!("3\n{TWO}{}{NINE}", NINE.replacen('3', "4", 1)));
    assert_eq!(bad.stderr, "clocksync: line 3: found \"4\", expected 12, 3, 6 or 9\n");
    assert_eq!((bad.status, &*bad.stdout), (1, &b"2\n"[..]));
}

#[test]
fn a_binary_file_gets_advice() {
    assert_eq!(run("", *b"PK\x03\x04\x14\0\0\0").says(1, "save a spreadsheet as CSV"), b"");
    assert_eq!(run("", *b"?\0\0\0").says(1, "only if the input was written as packed boards"), b"");
    let parquet = run("", *b"PAR1\x15\x04\x15\0\0\0");
    assert!(!parquet.stderr.contains("packed"), "{}", parquet.stderr);
    assert_eq!(parquet.says(1, "polars.read_parquet"), b"");
}

#[test]
fn a_missing_board_gets_nan_or_an_error() {
    let input = [TWO, ",,,,,,,,,,,,,,,\n", NINE].concat();
    assert_eq!(run("", &*input).text(), "2\nNaN\n9\n");
    assert_eq!(
        run("--output-format packed", &*input).says(1, "line 2: found a missing board"),
        [2]
    );
    run("explain", input).says(1, "line 2: found a missing board");
}

#[test]
fn a_large_table_gets_its_answers_on_any_number_of_threads() {
    let export = run("export --format csv", "").text().replacen("presses", "known", 1);
    let table = &export[..=export[..5 << 20].rfind('\n').unwrap()];
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "{table}bad\n{}", table.split_once('\n').unwrap().1).unwrap();
    let message = format!("line {}: found a row of length 1", table.lines().count() + 1);
    let output = run("--append --threads 1", table).bytes();
    for threads in [1, 2, 5] {
        let args = format!("--append --threads {threads} {}", file.path().display());
        assert!(run(&args, "").says(1, &message) == output);
    }
    let mut reader = csv::Reader::from_reader(&output[..]);
    assert_eq!(&reader.headers().unwrap()[18], "presses");
    let right = reader.records().map(Result::unwrap).filter(|record| record[17] == record[18]);
    assert_eq!(right.count() + 1, table.lines().count());
    assert_eq!(run("--append", NINE).says(1, "line 1: found no header"), b"");
}

#[test]
fn each_file_has_its_own_count_and_is_named_in_errors() {
    let files = "examples/sample.txt - examples/sample.txt";
    assert_eq!(run(files, NONE).text(), "2\n9\n-1\n2\n9\n");
    assert!(run(&format!("explain {files}"), NONE).text().contains("Case 5: 9 presses"));
    let bad = run("examples/sample.txt Cargo.toml examples/sample.txt", "");
    assert_eq!(bad.says(1, "clocksync: \"Cargo.toml\": line "), b"2\n9\n");
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_read_is_an_error() {
    run("absent.txt", "").says(1, "cannot open \"absent.txt\": No such file");
    run("examples", "").says(1, "cannot read the input: Is a directory");
}
