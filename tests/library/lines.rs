//! The table of lines with no board, a cell at a time, and the errors that name a cause.

use clocksync::TextProblem::{self, *};

use crate::grammar::{A, B, assert_reads_both, assert_refuses, fill, grid, read};
use crate::missing::answers;
use crate::tables::{csv, table};

#[derive(Clone)]
enum Fate {
    Skipped,
    Refused(TextProblem),
    RefusedIfDataFollows(TextProblem),
}
use Fate::*;

/// What comes before the first case, and the two cases.
type Form = (String, [String; 2]);

/// Under a header, a case a row, a bare column, grids, and under a count.
fn forms() -> [Form; 5] {
    let rows = [A, B].map(|case| format!("{case}\n"));
    [
        (table("<H>\n", " "), rows.clone()),
        (String::new(), rows.clone()),
        (String::new(), rows.clone().map(|row| row.replace(' ', "\n"))),
        (String::new(), [A, B].map(grid)),
        ("2\n".into(), rows),
    ]
}

#[track_caller]
fn check(line: &str, fates: [Fate; 5]) {
    for ((start, [first, second]), fate) in forms().into_iter().zip(fates) {
        let between = format!("{start}{first}{line}\n{second}");
        let at_the_end = format!("{start}{first}{second}{line}\n");
        let number = (start.lines().count() + first.lines().count() + 1) as u64;
        match &fate {
            Skipped => assert_reads_both(between),
            Refused(why) | RefusedIfDataFollows(why) => {
                assert_refuses(&between, 1, number, why.clone())
            }
        }
        match fate {
            Refused(why) => {
                assert_refuses(&at_the_end, 2, number + second.lines().count() as u64, why)
            }
            _ => assert_reads_both(at_the_end),
        }
    }
}

#[test]
fn blank_lines_and_comments_are_skipped() {
    for line in ["", &" ".repeat(14), "# note", "#12", "#old", "#x 3 3 y", "#é"] {
        check(line, [Skipped, Skipped, Skipped, Skipped, Skipped]);
    }
}

#[test]
fn what_may_be_an_error_cell_is_refused_unless_a_count_or_a_header_would_notice() {
    for word in ["#NV", "#First", "#####", "#¡x", "#¿x", "#Н/Д"] {
        let refused = || Refused(UnclearComment { found: word.into() });
        check(word, [Skipped, refused(), refused(), refused(), Skipped]);
    }
    assert_refuses("<A>\n#REF!\n<B>", 1, 2, UnclearComment { found: "#REF!".into() });
    assert_reads_both(fill("2\n<A>\n#REF!\n<B>"));
    assert_refuses(&csv("<A>\n#NV <E>\n<B>"), 1, 2, UnclearComment { found: "#NV".into() });
    let inside = grid(B).replacen('\n', "\n#NV\n", 1);
    assert_refuses(&format!("<A>\n{inside}"), 1, 3, UnclearComment { found: "#NV".into() });
    assert_reads_both(fill(&format!("2\n<A>\n{inside}")));
}

#[test]
fn an_error_cell_never_hides_the_rest_of_its_row() {
    for found in ["#NV", "#REF!"] {
        let row = B.replacen("12", found, 1);
        assert_refuses(&format!("2\n<A>\n{row}\n<B>"), 1, 3, BadHour { found: found.into() });
    }
    assert_refuses("#REF! <A>\n<B>", 0, 1, Label { found: "#REF!".into() });
    let halves = "3 3 3 3 3 3 3 3 #NV 3 3 3 3 3 3 3\n".repeat(2);
    assert_refuses(&format!("<A>\n{halves}"), 1, 2, BadHour { found: "#NV".into() });
    assert_reads_both(format!("{}{}", grid(A), grid(B)).replace('\n', " #First\n"));
}

#[test]
fn a_border_may_be_a_missing_board_where_a_line_is_one() {
    for line in ["---", "+--+--+", "=====", "```", "~~~ text"] {
        let refused = || RefusedIfDataFollows(BorderAmongCases);
        check(line, [Skipped, refused(), refused(), Skipped, Skipped]);
    }
    let broken = || BrokenBorder { found: "---".into() };
    let refused = || Refused(broken());
    check(
        "--- --- --- ---",
        [Skipped, refused(), refused(), refused(), RefusedIfDataFollows(broken())],
    );
    assert_refuses("NA\n---\nNA", 0, 1, MissingBoard);
    assert_eq!(answers(&b"NA\n---\nNA"[..]), ("_".into(), Some((2, BorderAmongCases))));
}

#[test]
fn a_line_of_spaces_may_be_a_missing_board_where_spaces_part_the_values() {
    let (spaces, refused) = (" ".repeat(15), || RefusedIfDataFollows(LineOfSpaces));
    check(&spaces, [refused(), refused(), Skipped, Skipped, Skipped]);
    for (start, line) in [("", 1), ("Two_words\n", 2), ("board\n", 2), ("<H>\n", 2)] {
        assert_refuses(&table(&format!("{start}<E>\n<A>"), " "), 0, line, LineOfSpaces);
    }
    for start in ["", "<H>\n"] {
        assert_reads_both(csv(&format!("{start}S\n<A>\nS\n<B>")).replace('S', &spaces));
    }
}

#[test]
fn empty_clocks_in_a_printed_table_may_be_a_wrapped_note() {
    let nulls = ["nan"; 16].join(" ");
    for drawn in [["---"; 17].join(" "), "+---+".into()] {
        let printed = |rows: &str| table(&format!("<H> n\n{drawn}\n<A> x\n{rows}"), "|");
        let answers = |rows: &str| answers(printed(rows).as_bytes());
        assert_eq!(answers("<E> more\n"), ("A".into(), Some((4, WrappedRecord))));
        assert_eq!(answers("<E> \n<B> x\n"), ("A".into(), Some((4, WrappedRecord))));
        assert_eq!(answers("<E> \n"), ("A".into(), None));
        assert_eq!(answers("<E> \n(2_rows)"), ("A_".into(), None));
        assert_eq!(answers(&format!("{nulls} \n<B> x\n")), ("A_A".into(), None));
    }
    assert_eq!(answers(csv("<H> n\n```\n<E> x\n").as_bytes()), ("_".into(), None));
}

#[test]
fn a_file_of_only_empty_quotes_is_refused() {
    for text in ["\"\"", "\"\"\n", "\u{feff}\"\"\r\n\r\n"] {
        assert_refuses(text, 0, 1, EmptyFrame);
    }
    assert_eq!(answers(&b"board\n\"\"\n"[..]), ("_".into(), None));
    assert_eq!(answers(&b"\"\"\n\"\"\n"[..]), ("__".into(), None));
}

#[test]
fn indented_json_may_have_missing_boards() {
    let list = |values: &str| format!("  [\n    {}\n  ]", values.replace(' ', ",\n    "));
    let nulls = |count| list(&vec!["null"; count].join(" "));
    let json = |items: &[&str]| answers(format!("[\n{}\n]\n", items.join(",\n")).as_bytes());
    let case = &list(A);
    for missing in ["  null", &nulls(16)] {
        assert_eq!(
            json(&[missing, missing, case, missing, case, missing]),
            ("__A_A_".into(), None)
        );
        assert_eq!(json(&[missing]), ("_".into(), None));
    }
    assert_eq!(json(&[&*nulls(16); 16]), ("_".repeat(16), None));
    for unclear in [nulls(15), nulls(17), nulls(1), list(&format!("null {A}"))] {
        assert_eq!(json(&[case, &unclear, case]), ("A".into(), Some((21, UnclearMissingBoard))));
        assert_eq!(json(&[&unclear, case]), (String::new(), Some((3, UnclearMissingBoard))));
    }
    // In a flat list, or among a grid's rows, a null is no whole board.
    assert_eq!(json(&["null", &A.replace(' ', ",\n")]).1, Some((2, UnclearMissingBoard)));
    assert_eq!(json(&[&A.replace(' ', ",\n"), "null"]).1, Some((18, UnclearMissingBoard)));
    assert_eq!(json(&["null", &list("3 3 3 3")]).1, Some((2, UnclearMissingBoard)));
}

#[test]
fn an_empty_row_beside_a_null_keeps_its_place_before_any_case() {
    assert_eq!(answers(csv("<E>\nNA\n<E>\n").as_bytes()), ("__".into(), None));
    assert_eq!(answers(csv("The_title\nNA\n<E>\n<A>").as_bytes()), ("__A".into(), None));
}

#[test]
fn a_cr_inside_a_line_is_named() {
    assert_refuses(&csv("id <H>\r who\na <A>\r x\n"), 0, 1, StrayCr);
    assert_refuses(&csv("<H>\n<A>\n").replace(",c8", "\r,c8"), 0, 1, StrayCr);
    assert_refuses(&csv("n <H>\nx <A>\na\rb <B>\n"), 1, 3, StrayCr);
    assert_refuses("<A>\r\tx\n", 1, 1, StrayCr);
    // These CRs end their lines, or are in a cell.
    let short = WrongCells { found: 2, expected: 17 };
    assert_refuses(&csv("n <H>\rx <A>\ra b\r"), 1, 3, short.clone());
    assert_refuses(&csv("n <H>\nx <A>\n\"a\rb\" c\n"), 1, 3, short);
}

#[test]
fn only_a_nul_before_any_text_may_be_packed_input() {
    for text in ["Boards for week 3\0", "id,c0,c1,\0"] {
        assert_refuses(text, 0, 1, NulInText);
    }
    for bytes in [&b"\xE7\x93\x11\xA2\x81\xF3\x9C\x07\x88\0"[..], b"ab\0"] {
        assert!(read(bytes).1.unwrap_err().to_string().contains("expected text"));
    }
}

#[test]
fn a_case_may_have_one_mebibyte() {
    let padded = |lines| grid(B).replacen('\n', &format!("\n{}", "#\n".repeat(lines)), 1);
    assert_reads_both(grid(A) + &padded((1 << 19) - 20));
    assert_refuses(&(grid(A) + &padded(1 << 19)), 1, 5, CaseTooLong);
}
