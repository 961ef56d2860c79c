//! A missing board gets the answer `NaN`, or an error where its place is in doubt.

use std::io::Read;

use clocksync::TextProblem::{self, *};
use clocksync::{Solver, StreamError};

use crate::grammar::{A, assert_reads_both, assert_refuses, grid};
use crate::stream::Broken;
use crate::tables::{csv, table};

/// The answers, with `_` for `NaN` and `A` for any other, and then any fault.
pub fn answers(input: impl Read + Send) -> (String, Option<(u64, TextProblem)>) {
    let mut output = Vec::new();
    let fault = match Solver::new().solve(input, &mut output) {
        Err(StreamError::Text { line, problem }) => Some((line, problem)),
        _ => None,
    };
    let output = String::from_utf8(output).unwrap();
    (output.lines().map(|answer| if answer == "NaN" { '_' } else { 'A' }).collect(), fault)
}

/// Also fills in `<N>`, which is 16 nulls.
fn with_nulls(template: &str, delimiter: &str) -> String {
    table(&template.replace("<N>", &["NULL"; 16].join(" ")), delimiter)
}

#[test]
fn a_missing_board_keeps_its_place() {
    for (template, expected) in [
        ("<E>\n<A>\n<E>\n<E>\n<B>\n<E>\n", "_A__A"),
        ("<A>\n\"\"\n\n  \n<B>\n\"\"\n", "A_A_"),
        ("<E>\nThe_title\n<E>\n<A>\n", "A"),
        ("a b c d e f g h i j k l m n o p\n<E>\n<A>\n", "_A"),
        ("<E>\n2\n<A>\n<E>\n<B>\n", "AA"),
        ("<E>\n3 3 3 3 3 3 3 3\n3 3 3 3 3 3 3 6\n<E>\n", "A"),
        ("<E>\n<H>\n<E>\n<A>\n<E>\n<H>\n<B>\n<E>\n  \n", "_A_A"),
        ("<H>\n<A>\n<E>\n<H>\n", "A"),
        ("id <H>\n#_1 <E>\n2 <A>\n3 <N>\n", "_A_"),
        ("<H>\n<A>\n<E>\n(2_rows)\n", "A_"),
        ("<N>\n<A>\n<E>\n<N>\n", "_A__"),
        ("<A>\nNA <E>NA\n<B>", "A_A"),
        ("null\nnull", "__"),
        ("[null, null, [<A>], [<N>], null, [<B>], null]", "__A__A_"),
        ("boards_=_[\nNone,\n[<A>],\nNone\n]", "_A_"),
    ] {
        for delimiter in [",", ";", "|"] {
            let text = with_nulls(template, delimiter);
            assert_eq!(answers(text.as_bytes()), (expected.into(), None), "{text}");
        }
    }
    assert_refuses(&csv("<H>\n<A>\n  \n<B>\n"), 1, 3, WrongCells { found: 3, expected: 16 });
}

#[test]
fn a_blank_line_is_a_null_in_a_csv_of_one_column() {
    for (template, expected, fault) in [
        ("board\n\n\"[<A>]\"\n\n\n\"[<B>]\"\n\n", "_A__A", None),
        ("\"<A>\"\n\nNA\n\"<B>\"", "A__A", None),
        ("board\r\r\n\"<A>\"\r\r\n\r\r\n\"<B>\"\r\r\n", "A_A", None),
        ("board\r\r\n<A>\r\r\n<B>\r\r\n", "AA", None),
        ("board\n\n<A>\n<B>\n\n", "AA", None),
        ("Two words\n<A>\n\n<B>", "AA", None),
        ("board\n2\n\"<A>\"\n\n\"<B>\"", "AA", None),
        ("board\n<A>\n\n\n<B>", "A", Some((3, BlankLineInColumn))),
        ("\"<A>\"\n\n<B>", "A", Some((2, BlankLineInColumn))),
    ] {
        let text = table(template, " ");
        assert_eq!(answers(text.as_bytes()), (expected.into(), fault), "{text:?}");
    }
    let quoted_hours = table("\"<A>\"\n\n\"<B>\"", "\",\"");
    assert_reads_both(quoted_hours);
}

#[test]
fn a_null_whose_place_is_in_doubt_is_refused() {
    let grid = grid(A);
    for (template, before, line) in [
        ("2\n<A>\n<N>\n<B>".into(), "A", 3),
        ("2\n<A>\nNA\n<B>".into(), "A", 3),
        ("<E>\n\n\n<A> <B>".into(), "", 1),
        ("<A> <B>\nNA\n".into(), "AA", 2),
        (format!("NA\n\n{grid}"), "", 1),
        (format!("{grid}\"\"\n{grid}"), "A", 5),
        (format!("{grid}{}{grid}", "   \n".repeat(4)), "A", 5),
        ("NA\n".repeat(16), "", 1),
        ("[[<A>], [NA NA]]".into(), "A", 1),
        ("[[[<A>], NA], [[<B>], NA]]".into(), "A", 1),
        ("[<A>] NA\n[<B>] NA".into(), "A", 1),
    ] {
        let text = with_nulls(&template, ",");
        let expected = (before.into(), Some((line, UnclearMissingBoard)));
        assert_eq!(answers(text.as_bytes()), expected, "{text}");
    }
    let spaced = csv(&format!("{grid}{}{grid}", "   \n".repeat(3)));
    assert_eq!(answers(spaced.as_bytes()), ("AA".into(), None));
}

#[test]
fn a_reader_with_no_empty_answer_names_the_missing_boards_line() {
    assert_refuses(&csv("<H>\n<A>\n<E>\n<B>\n"), 1, 3, MissingBoard);
    assert_refuses(&csv("<A>\n<E>\n\n\n<B>\n"), 1, 2, MissingBoard);
    assert_refuses("<A>\nnull", 1, 2, MissingBoard);
    assert_refuses("null", 0, 1, MissingBoard);
}

#[test]
fn a_null_is_answered_as_soon_as_it_arrives() {
    for (template, expected) in [("<N>\n", "_"), ("<A>\nnull\n", "A_")] {
        let text = with_nulls(template, " ");
        assert_eq!(answers(text.as_bytes().chain(Broken)).0, expected);
    }
}
