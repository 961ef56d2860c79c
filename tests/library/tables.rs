//! Input under a header that names the clocks, a rule at a time.

use clocksync::StreamError;
use clocksync::TextProblem::*;

use crate::append::append;
use crate::grammar::{A, B, assert_reads_both, assert_refuses, fill, read};

const NAMES: &str = "c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 c10 c11 c12 c13 c14 c15";

/// Fills in `<A>`, `<B>`, the names `<H>` and 16 empty cells `<E>`, and in small letters the first
/// three backwards. Each space becomes the `delimiter`, and each `_` a space.
pub fn table(template: &str, delimiter: &str) -> String {
    let backwards = |cells: &str| Vec::from_iter(cells.rsplit(' ')).join(" ");
    let text = fill(template).replace("<H>", NAMES).replace("<E>", &" ".repeat(15));
    let text = text.replace("<a>", &backwards(A)).replace("<b>", &backwards(B));
    text.replace("<h>", &backwards(NAMES)).replace(' ', delimiter).replace('_', " ")
}

pub fn csv(template: &str) -> String {
    table(template, ",")
}

/// Reads both cases, and skips so many rows from this line on.
#[track_caller]
fn assert_skips(text: &str, line: Option<u64>, rows: u64) {
    assert_reads_both(text, None);
    let summary = read(text.as_bytes()).1.unwrap();
    assert_eq!((summary.first_skipped_line, summary.skipped_rows), (line, rows), "{text:?}");
}

#[test]
fn a_header_names_the_clocks() {
    let backwards = |case: &str| Vec::from_iter(case.rsplit(' ')).join(",");
    for (name, first) in [("c{}", 0), ("V{}", 1), ("Clock {}", 1), ("clock_{}_hour", 0), ("{}", 0)]
    {
        let names = (first..first + 16).rev().map(|nth| name.replace("{}", &nth.to_string()) + ",");
        let (header, a, b) = (String::from_iter(names), backwards(A), backwards(B));
        let table = format!("id,{header}note\n7,{a},\"3, \"\"6\"\"\n9\"\n#8,{b},]\n");
        assert_reads_both(&table, None);
        assert_reads_both(format!("{header}\n{a},7\n{b},\n"), None);
        assert_refuses(&format!("{table}9,{a}\n"), 2, 5, WrongCells { found: 17, expected: 18 });
        assert_refuses(&format!("{table}9,{a},\"x\n"), 2, 5, UnclosedQuote);
    }
    let header = String::from_iter((5..21).rev().map(|nth| format!("k{nth};")));
    let found = format!("{}...", header[..32].replace(';', ","));
    assert_refuses(&(header + "\n<A>"), 0, 1, ColumnOrder { found });
    // These names make no table, so only their own order is safe.
    assert_reads_both(table("<H>\n<A>\n<B>", "\u{a0}"), None);
    let refused = read(table("<h>\n<a>\n<b>", "\u{a0}").as_bytes()).1;
    assert!(matches!(refused, Err(StreamError::Text { line: 1, problem: ColumnOrder { .. } })));
}

#[test]
fn an_index_does_not_stand_in_for_a_lost_column() {
    let names = String::from_iter((0..15).map(|nth| format!(",c{nth}")));
    for index in ["", "\"\""] {
        assert_refuses(&format!("{index}{names}\n0{}", ",3".repeat(15)), 0, 1, MissingColumn);
    }
    // A row whose first cell is empty is no header.
    assert_refuses(&",3".repeat(15), 0, 1, EmptyCell { column: 1 });
}

#[test]
fn records_come_before_comments_and_blanks() {
    for template in [
        "\"two\nlines\" <h>\n\"\n7 <b>\n\" <a>\n\"#\n\"\"\n7 <a>\" <b>\n",
        "\"#\" <h>\n\"#_1\" <a>\n#_say \"hello\n# <b>\n",
        "id <h> note\n#1 <a> \"was\n7 <a> x\"\n#2 <b> 5\"\n",
        "id <h>\n\u{feff}\"a b\" <a>\n_#_7\n#7\n\n7 <b>",
        "id <h>_#_hours days\n#_first\n7 <a>\n7 <b>\n",
        "{id} <h>\n7 <a>_\n7 <b>_\n",
        "id <h> item_# note\n7 <a> 1 x\n7 <b> 2 y\n",
        "<h> note\n#3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 x\n<a> x\n#NV\n<b> x\n",
    ] {
        assert_skips(&csv(template), None, 0);
    }
    assert_refuses(
        &csv("<h> n\n<a> x\n#NV 3 <E>3\n"),
        1,
        3,
        WrongCells { found: 18, expected: 17 },
    );
    assert_refuses(&csv("<h>_#_c\n<a>\n3\n"), 1, 3, WrongCells { found: 1, expected: 16 });
    assert_refuses(&csv("n <h>\n\"\r\n\" <a>\n3"), 1, 4, WrongCells { found: 1, expected: 17 });
    assert_refuses(&table("<h>_\n<a> 9\n", " "), 0, 2, WrongCells { found: 17, expected: 16 });
    assert_refuses(&csv("id <h>\n7 <a>\n#N/A\n"), 1, 3, WrongCells { found: 1, expected: 17 });
    assert_refuses(&csv("id <h>\n7 <a>\n#8 <b> 3\n"), 1, 3, WrongCells { found: 18, expected: 17 });
}

#[test]
fn a_stray_quote_swallows_no_record() {
    for later in ["\"six", "\"six\"", "\"\"\"six\"", "six"] {
        assert_refuses(
            &csv(&format!("<H> n\n<A> x\n<B> \"five\n<B> {later}\n")),
            1,
            3,
            UnclosedQuote,
        );
    }
    assert_reads_both(csv("<H> m n\n<A> \"a\nb\" \"c\"d\n<B> x\"y \"\"\n"), None);
    assert_refuses(&csv("id <H> n\n#1 <A> x\n#2 <B> \"five\n"), 1, 3, UnclosedQuote);
    assert_refuses(&csv("<h>\n<a>\n#NV<E>\"five\n"), 1, 3, UnclosedQuote);
    let endless = csv("<H> n\n<A> \"x") + &"\n".repeat(1 << 20) + "\"\n";
    assert_refuses(&endless, 0, 2, UnclosedQuote);
}

#[test]
fn a_bad_cell_is_named() {
    let with = |cell: &str| table(&format!("id <H>\n7 <A>\n8 {}\n", B.replacen('3', cell, 1)), ";");
    assert_refuses(&with("\"4\""), 1, 3, BadHour { found: "4".into() });
    assert_refuses(&with("3_3"), 1, 3, BadHour { found: "3 3".into() });
    assert_refuses(&with("3,5"), 1, 3, BadHour { found: "3,5".into() });
    assert_refuses(&with("3,0"), 1, 3, DecimalCommas);
    assert_refuses(&with("_"), 1, 3, EmptyCell { column: 4 });
    assert_refuses(&with("\0"), 1, 3, NotText);
    // As loose text, this first record would be 16 hours.
    let first = csv(&format!("<H> n\n{} 3\n", B.replacen('3', "", 1)));
    assert_refuses(&first, 0, 2, EmptyCell { column: 3 });
    assert_eq!(append(&first).1, Some((2, EmptyCell { column: 3 })));
}

#[test]
fn a_header_may_follow_a_comment_mark() {
    for delimiter in [",", " ", "\t"] {
        for template in
            ["#_<h>\n<a>\n<b>\n", "#<h>\n<a>\n<b>", "#_made_today\n#id <h>\n\n0 <a>\n1 <b>\n"]
        {
            assert_reads_both(table(template, delimiter), None);
        }
        // These do not fit, are not last, or stand under a true header.
        for start in ["#_id <h>\n", "#_<h>\n#_more\n", "#_<h>\nTitle\n", "<H>\n#_<h>\n"] {
            assert_reads_both(table(&format!("{start}<A>\n<B>\n"), delimiter), None);
        }
    }
    assert_reads_both(csv("#_<h>\n") + &table("<a>\n<b>\n", " "), None);
    for stem in ["#", "# "] {
        assert_reads_both(csv("<h>\n<a>\n<b>").replace('c', stem), None);
    }
    assert_reads_both(table("#_<H>\n<A>_#_ok\n<B>", " "), None);
    assert_refuses(&table("#_<h>\n<a>_#_ok\n", " "), 0, 2, WrongCells { found: 18, expected: 16 });
}

#[test]
fn a_header_may_be_one_cell_short() {
    for delimiter in [" ", ",", "   "] {
        for template in
            ["<h>\n\"1\" <a>\n\"3\" <b>\n", "_<H>\n0 <A>\n1 <B>", "<H> n\n\"a_#\" <A> x\nb <B> y\n"]
        {
            assert_reads_both(table(template, delimiter), None);
        }
        let answered = table("<H>\n<A> 9\n<B> 3\n", delimiter);
        assert_refuses(&answered, 0, 2, WrongCells { found: 17, expected: 16 });
        assert_reads_both(table("_<H>\n#old <B>\n<A>_#ok\n<B>\n", delimiter), None);
    }
    assert_refuses(&csv("<H>\na <A>\n<B>\n"), 1, 3, WrongCells { found: 16, expected: 17 });
    assert_refuses(&csv(" <H>\n7 <A> 9\n"), 0, 2, WrongCells { found: 18, expected: 17 });
    assert_reads_both(csv("_<H>\n<A> \n<B> \n"), None);
}

#[test]
fn loose_text_may_follow_a_header_that_moves_no_clock() {
    for template in ["<H>\n2\n<A>\n<B>", "<H> presses\n<A>\n<B>", "<H>\n<A> <B>\n"] {
        assert_reads_both(csv(template), None);
    }
    assert_reads_both(table("The clocks <H>\n<A>\n<B>", " "), None);
    assert_refuses(&csv("id <H>\n<A>\n"), 0, 2, WrongCells { found: 16, expected: 17 });
}

#[test]
fn two_sets_of_clocks_are_both_named() {
    let two = TwoSetsOfClocks { first: "c0".into(), second: "goal0".into() };
    for start in ["", "#_"] {
        let goals = NAMES.replace('c', "goal");
        assert_refuses(&csv(&format!("{start}<H> {goals}\n<A> <B>\n")), 0, 1, two.clone());
        assert_reads_both(csv(&format!("#_<H> {goals}\n<A>\n<B>\n")), None);
        assert_refuses(&csv(&format!("#_<H> {goals}\n<A> 3 3")), 0, 2, WrongLength { found: 18 });
    }
}

#[test]
fn no_skip_is_silent() {
    for delimiter in [",", ";", "\t", " "] {
        for (template, expected) in [
            ("<A>\n<E>\n<E>\n<B>\n<E>\n", (Some(2), 2)),
            ("<E>\n<A>\n<B>\n", (Some(1), 1)),
            ("Title<E>\n#_<E>\n\n<E>[\n<A>\n\n<E>#\n<B>\n", (None, 0)),
            ("2\n<A>\n<B>\n<E>\n", (None, 0)),
            ("<E>\n<H>\n<E>\n<A>\n<B>\n", (Some(3), 1)),
            ("<h>\n<E>\n<a>\n  \n<E>\n<b>\n<E>\n", (Some(2), 2)),
            ("id <h>\n7 <a>\n#_see \"these\n7 <b>\"\n7 <b>\n", (Some(3), 1)),
            ("<H>\nunits\n<A>\n<B>\n", (Some(2), 1)),
            ("<H>\n-----\n<A>\n<B>\n", (None, 0)),
            ("<h>\n=====\n<a>\n<b>\n", (None, 0)),
        ] {
            assert_skips(&table(template, delimiter), expected.0, expected.1);
        }
    }
    assert_skips(&csv("id <h>\n7 <a>\n7 <b>\n#_7 <b>\n"), Some(4), 1);
    assert_skips(&table("id <h>\n# <b>\n7 <a>\n7 <b>\n", " "), Some(2), 1);
    assert_skips(&csv("<h>\n? ? ?\n<a>\n<b>\n"), Some(2), 1);
}
