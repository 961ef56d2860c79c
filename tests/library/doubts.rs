//! Odd names, drawn lines and records in doubt: each is read alike with every delimiter.

use clocksync::TextProblem::*;

use crate::grammar::{A, B, assert_reads_both, assert_refuses, fill, read};
use crate::tables::{csv, table};

/// Reads both cases with each delimiter, with warnings that start so.
#[track_caller]
fn assert_warns(template: &str, expected: &[&str]) {
    for delimiter in [",", ";", "\t", "|"] {
        let text = table(template, delimiter);
        assert_reads_both(&text, None);
        let found = read(text.as_bytes()).1.unwrap().warnings();
        let are_alike = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
        assert!(are_alike && found.len() == expected.len(), "{found:?} for {text:?}");
    }
}

#[test]
fn a_column_may_be_called_by_a_mark() {
    assert_warns("# <h>\n#_checked\n1 <a>\n2 <b>\n", &[]);
    assert_warns(" _#_ <h> \n#_checked\n 1 <a> \n 2 <b> \n", &[]);
    assert_warns("_#_ <h>\n#_checked\n1 <a>\n2 <b>\n", &[]);
    assert_warns("#_ <h>\n---+---\n1 <a>\n2 <b>\n", &[]);
    assert_warns("# <H>\n<A>\n<B>\n", &["line 1: the rows lack this header's first column"]);
    for delimiter in [",", ";", "\t", "|"] {
        let lost = table("# <h>\n<a>\n", delimiter);
        assert_refuses(&lost, 0, 2, WrongCells { found: 16, expected: 17 });
    }
    assert_reads_both(table("#\t<h>\n<a>\n<b>\n", " "), None);
}

#[test]
fn letter_case_is_ignored_where_that_leaves_one_set() {
    assert_reads_both(csv("<h>\n<a>\n<b>\n").replace("c7", "C7"), None);
    assert_reads_both(csv("C7 <h>\n3 <a>\n3 <b>\n"), None);
    let two = csv("<H> <h>\n").replacen('c', "d", 16).replace("c7", "C7").replace("d7", "D7");
    assert_refuses(&two, 0, 1, TwoSetsOfClocks { first: "d0".into(), second: "c0".into() });
}

#[test]
fn names_out_of_order_are_never_passed_over() {
    for (header, name, odd) in [
        ("<h>", "c7", "c7_x"),
        ("<h>", "c7", "c77"),
        ("<h>", "c7", "c6"),
        ("id <h>", "c7", "seven"),
        ("<h>", "c0", "zero"),
        ("id <h> note", "c0", "c0_x"),
    ] {
        let header = csv(header).replace(name, odd);
        assert_refuses(&format!("{header}\n<A>"), 0, 1, OddColumn { found: odd.into() });
        let warnings = read(fill(&format!("# {header}\n<A>")).as_bytes()).1.unwrap().warnings();
        assert!(warnings[0].contains(&format!("as {odd:?} spoils")), "{warnings:?}: {header}");
    }
    let backwards = |count| Vec::from_iter((0..count).rev().map(|nth| format!("c{nth}"))).join(" ");
    let found = "c11,c10,c9,c8,c7,c6,c5,c4,c3,c2,...".into();
    assert_refuses(&format!("{}\n<A>\n", backwards(12)), 0, 1, ColumnOrder { found });
    assert_warns(&format!("{}\n<A>\n<B>\n", backwards(11)), &[]);
    for (start, line) in [
        ("#_<h>\n#_more\n".to_owned(), 1),
        ("<H>\n#_<h>\n".to_owned(), 2),
        ("<h>\n#_<h>\n".to_owned(), 2),
        (format!("{}\n<H>\n", backwards(12)), 1),
    ] {
        let rows = if start.starts_with("<h>") { "<a>\n<b>\n" } else { "<A>\n<B>\n" };
        assert_warns(&(start + rows), &[&format!("line {line}: these names are out of order")]);
    }
    assert_warns("#_<h>\n<a>\n<b>\n", &[]);
    assert_reads_both(fill("<A> # 7 1 2 4 5 8 10 11 13 14 15\n<B>\n"), None);
}

#[test]
fn a_record_in_doubt_gets_a_warning() {
    let joined = ["line 3: quotes make one record"];
    assert_warns("<H> n\n<A> x\n<B> \"\n<A> \"\n", &joined);
    assert_warns("n <H>\nx <A>\n\" <A>\n5\" <B>\n", &joined);
    assert_warns("<H> n\n<A> x\n<B> \"was\n<A>\"\n", &[]);
    assert_warns("n <H>\nx <A>\n\"was\n5\" <B>\n", &[]);
    assert_warns("<H> n\n<A> x \n<B> 3 \n", &["line 3: this record has an empty cell more"]);
    assert_warns("<H> n\n<A> 3\n<B> 3\n", &[]);
    assert_warns(
        "id <H>\n7 <A>\n#_8 4 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3\n9 <B>\n",
        &["line 3: skipped"],
    );
}

#[test]
fn drawn_lines_are_no_records() {
    let each = |cell: &str| [cell; 16].join(" ");
    for line in ["+----+----+", "=====", "└──┴──┘", "```", "~~~_text", &each(":---:")]
    {
        for template in
            ["L\n<h>\nL\n<a>\nL\n<b>\nL\n", "L\n<H>\nL\n<A>\nL\n<B>\nL", "2\n<A>\n<B>\nL\n"]
        {
            assert_warns(&template.replace('L', line), &[]);
        }
    }
    for (header, a, b) in [("<h>", "<a>", "<b>"), ("<H>", "<A>", "<B>")] {
        assert_warns(&format!("{header}\n{}\n{a}\n{b}\n", each("-")), &[]);
        for signs in [&each("?"), &each("=="), "? ?"] {
            assert_warns(&format!("{header}\n{signs}\n{a}\n{b}\n"), &["line 2: skipped 1"]);
        }
    }
    // These may stand for lost values, or lost rows.
    assert_warns(&format!("<h>\n<a>\n{}\n<b>\n", each("-")), &["line 3: skipped 1"]);
    assert_refuses(&csv("<h>\n<a>\n...\n"), 1, 3, WrongCells { found: 1, expected: 16 });
    assert_refuses("<A>\n3 3 3 3\n--- ---\n", 1, 3, BadHour { found: "---".into() });
}

#[test]
fn a_header_may_have_no_records() {
    for template in ["id <h>\n", "Title\n<H>", "+---+\n <H> \n+---+\n#_none\n", "#_<h>\n"] {
        let (cases, outcome) = read(csv(template).as_bytes());
        assert!(cases.is_empty() && outcome.unwrap().warnings().is_empty(), "{template}");
    }
    assert_refuses(&csv("<H>\nthree six\n"), 0, 2, NoData { found: "three,six".into() });
}

#[test]
fn blanks_may_follow_a_long_cell_and_any_white_space_may_indent() {
    assert_warns("<h> n\n<a> \"a\nb\"_\n<b> \"a\nb\"_#_\"seen\"\n", &[]);
    assert_warns("<h> m n\n<a> \"a\nb\"_#_x \"c\nd\"\n<b> x x\n", &[]);
    assert_warns("id <h>\n7 <a>\n\u{a0}#_x\n\u{3000}\t#_a_longer_comment\n7 <b>\n", &[]);
    assert_refuses(&csv("<H> n\n<A> x\n<B> \"five\n<B> \"#6\"\n"), 1, 3, UnclosedQuote);
    assert_eq!(read(csv("<h> n\n#_a \"b\n<a> 5\"_\n<b> x\n").as_bytes()).0, [A, B]);
    for template in ["\t\t<H>\n\t\t <A>\n\t\t<B>\n", "\tid <h>\n\t 7 <a>\n\t10 <b>\n"] {
        assert_reads_both(table(template, " "), None);
    }
}

#[test]
fn copies_of_a_skipped_line_are_all_counted() {
    for (start, a, b) in [("<h>\n", "<a>", "<b>"), ("<H>\n", "<A>", "<B>")] {
        let (empty, blank) = ("<E>\n".repeat(9), "\n#\n_\r\n".repeat(9));
        assert_warns(&format!("{start}{empty}{a}\n{empty}{b}\n{empty}"), &["line 2: skipped 18"]);
        assert_warns(&format!("{blank}{start}{a}\n{blank}<E>\n{b}\n"), &["line 57: skipped 1 "]);
    }
    let parts = |gaps: [usize; 3]| {
        String::from_iter(gaps.map(|gap| "3 3 3 3".to_owned() + &"\n".repeat(gap))) + "3 3 3 3\n"
    };
    assert!(read(parts([9, 9, 9]).as_bytes()).1.is_ok());
    assert_refuses(&parts([9, 8, 9]), 0, 1, UnevenBreak);
    assert_refuses("<A>\n\n#N/A\n<B>\n", 1, 3, BadHour { found: "#N/A".into() });
    // The latest comment is too short to be a header.
    assert_warns("Title\n#_<h>\n#\n<A>\n<B>\n", &["line 2: these names"]);
}
