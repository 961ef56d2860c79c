//! With no header, an empty value leaves no word, but must not vanish.

use clocksync::TextProblem::*;

use crate::grammar::{A, B, assert_reads_both, assert_refuses, fill, grid};
use crate::missing::answers;
use crate::tables::{csv, table};

fn cells(cell: &str, count: usize) -> String {
    vec![cell; count].join(" ")
}

#[test]
fn empty_strings_between_spaces_are_empty_cells() {
    for empty in ["\"\"", "''"] {
        let row = cells(empty, 16);
        let text = fill(&format!("{row}\n<A>\n{row}\n<B>\n{row}\n"));
        assert_eq!(answers(text.as_bytes()), ("_A_A".into(), None));
        let mixed = fill(&format!("<A>\n{} {}\n<B>", cells("NA", 8), cells(empty, 8)));
        assert_eq!(answers(mixed.as_bytes()), ("A_A".into(), None));

        let half = format!("{} {}\n", cells("3", 8), cells(empty, 8));
        assert_refuses(&format!("<A>\n{half}{half}"), 1, 2, EmptyCell { column: 9 });
        let empty_grid = (cells(empty, 4) + "\n").repeat(4);
        assert_refuses(&[grid(A), empty_grid, grid(B)].concat(), 1, 5, UnclearMissingBoard);
        assert_reads_both(fill(&format!("<A> {empty} {empty}\n{}\n<B>", cells(empty, 15))));
    }
}

#[test]
fn an_empty_string_alone_on_its_line_is_a_missing_board() {
    for line in ["\"\" ", "\t''", "\"\",", "\" \"", "\u{feff}\"\"", "\"\" # lost"] {
        assert_eq!(answers(fill(&format!("<A>\n{line}\n<B>")).as_bytes()), ("A_A".into(), None));
    }
    assert_reads_both(fill("text = \"\"\"\n<A>\n\"\"\"\n'''\n<B>\n'''"));
}

#[test]
fn a_comment_does_not_change_the_empty_cells_before_it() {
    for comment in ["_#_lost", "#lost", " #Lost"] {
        let text = csv(&format!("<E>{comment}\n<A>\n<E>{comment}\n<B>"));
        assert_eq!(answers(text.as_bytes()), ("_A_A".into(), None));
    }
    for row in [",,, # lost\n", "\t\t\t# lost\n"] {
        assert_refuses(&[grid(A), row.repeat(4), grid(B)].concat(), 1, 5, UnclearMissingBoard);
    }
    assert_reads_both([grid(A), "\t\t# an indent\n".repeat(4), grid(B)].concat());
    for (start, line) in [("", 2), ("<H>\n", 3)] {
        let text = table(&format!("{start}<A>\n<E># lost\n<B>"), " ");
        assert_refuses(&text, 1, line, LineOfSpaces);
        assert_reads_both(
            csv(&format!("{start}<A>\nS#_indented\n<B>")).replace('S', &" ".repeat(20)),
        );
    }
    assert_reads_both(table("\"<A>\"\n<E># indented\n\"<B>\"", " "));
}

#[test]
fn as_many_blank_rows_as_a_case_has_are_refused() {
    let column = |case: &str| case.replace(' ', "\n") + "\n";
    for (first, second, blank, rows) in
        [(grid(A), grid(B), "   \n", 4), (column(A), column(B), "\n", 16)]
    {
        let with = |count| [&*first, &blank.repeat(count), &second, &blank.repeat(20)].concat();
        assert_reads_both(with(rows - 1));
        assert_refuses(&with(rows), 1, rows as u64 + 1, BlankRows);
        assert_reads_both(format!("2\n{}", with(rows)));
    }
    assert_reads_both([grid(A), "\n".repeat(20), grid(B)].concat());
}

#[test]
fn nulls_count_by_the_elements_of_their_list() {
    let (row, column) = (cells("nan,", 16), "null,\n".repeat(16));
    let text = fill(&format!("[{row}\n'<A>',\nnan, nan,\n'<B>']"));
    assert_eq!(answers(text.as_bytes()), ("_".repeat(16) + "A__A", None));
    let text = fill(&format!("[\n[<A>],\n[\n{column}],\n[<B>]\n]"));
    assert_eq!(answers(text.as_bytes()), ("A_A".into(), None));
}

#[test]
fn an_empty_string_in_a_list_is_refused() {
    for (template, before, line) in [
        ("[[<A>], \"\", [<B>]]", 1, 1),
        ("['', [<A>]]", 0, 1),
        ("[[<A>], \"\"]", 1, 1),
        ("[\"<A>\", \" \", \"<B>\"]", 0, 1),
        ("[\n\"<A>\",\n\"\",\n\"<B>\"\n]", 1, 3),
        ("boards = [\n'',\n'<A>'\n]", 0, 2),
        ("\"[[<A>], \"\"\"\", [<B>]]\"", 1, 1),
        ("[\"\"]", 0, 1),
    ] {
        assert_refuses(template, before, line, EmptyString);
    }
    for (title, found) in [("boards = ['',", "boards"), ("boards = [None,", "boards")] {
        assert_refuses(&format!("{title}\n[<A>]]"), 0, 1, BadHour { found: found.into() });
    }
    // Each quote takes every place in the lexer's window of 64 bytes.
    for indent in 0..64 {
        assert_refuses(&format!("[[<A>],{:indent$} '{:63}', [<B>]]", "", ""), 1, 1, EmptyString);
    }
    // As the error advises.
    for template in ["[[<A>], null, [<B>]]", "[\"<A>\",\nnull,\n\"<B>\"]"] {
        assert_eq!(answers(fill(template).as_bytes()), ("A_A".into(), None));
    }
}

#[test]
fn quotes_around_hours_or_lists_are_no_empty_strings() {
    assert_reads_both(table("\"[\"\"<A>\"\"]\"\n\"[\"\"<B>\"\"]\"", "\"\",_\"\""));
    assert_reads_both(
        table("[[\"_<A>_\"], [\"_<B>_\"]]", "_\",_\"_").replace("], \", \" [", "], ["),
    );
    for template in ["\"[\"\"[<A>]\"\", \"\"[<B>]\"\"]\"", "\"\",\"[<A>]\",\"\"\n[<B>] ''"] {
        assert_reads_both(fill(template));
    }
}

#[test]
fn empty_cells_beside_a_bracket_are_refused_unless_they_pad_its_line() {
    assert_refuses(&csv("[<A>\n<E>]"), 1, 2, UnclearMissingBoard);
    assert_refuses(&csv("[<E>]"), 0, 1, UnclearMissingBoard);
    assert_reads_both(csv("[<A>]<E>\n[<B>]<E>"));
}

#[test]
fn sixteen_nulls_in_a_flat_list_are_one_board() {
    let nulls = cells("NaN", 16);
    let text = fill(&format!("[{nulls};\n<A>;\n{nulls};\n<B>;\n{nulls}]"));
    assert_eq!(answers(text.as_bytes()), ("_A_A_".into(), None));
    assert_refuses("[<A>\nNaN NaN\n<B>]", 1, 2, UnclearMissingBoard);
    // This null stands beside a list of two cases, and so may stand for two.
    assert_refuses("[[[<A>], [<B>]], null]", 2, 1, UnclearMissingBoard);
}

#[test]
fn a_list_of_only_nulls_does_not_show_what_each_is() {
    let (row, column) = (cells("null", 16), "null,\n".repeat(16));
    for (text, line) in [
        ("[null, null]".into(), 1),
        ("[null,\nnull]".into(), 1),
        (format!("[\n{row}\n]"), 2),
        (format!("[\n{column}]"), 2),
    ] {
        assert_refuses(&text, 0, line, OnlyNullsInList);
    }
    // As the error advises.
    assert_eq!(answers(format!("[[{row}], [{row}]]").as_bytes()), ("__".into(), None));
}
