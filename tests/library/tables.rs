//! Input under a header that names the clocks, a rule at a time.

use std::io::Read;

use clocksync::TextProblem::*;
use clocksync::{Format, StreamError, read_cases};

use crate::append::append;
use crate::grammar::{A, B, assert_reads_both, assert_refuses, fill, read};
use crate::missing::answers;
use crate::stream::Broken;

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

#[test]
fn a_header_names_the_clocks() {
    let backwards = |case: &str| Vec::from_iter(case.rsplit(' ')).join(",");
    for (name, first) in
        [("c{}", 0), ("V{}", 1), ("Clock {}", 1), ("clock_{}_hour", 0), ("{}", 0), ("#{}", 0)]
    {
        let names = (first..first + 16).rev().map(|nth| name.replace("{}", &nth.to_string()) + ",");
        let (header, a, b) = (String::from_iter(names), backwards(A), backwards(B));
        let table = format!("id,{header}note\n7,{a},\"3, \"\"6\"\"\n9\"\n#8,{b},]\n");
        assert_reads_both(&table);
        assert_reads_both(format!("{header}\n{a},7\n{b}\n"));
        assert_refuses(&format!("{table}9,{a}\n"), 2, 5, WrongCells { found: 17, expected: 18 });
        assert_refuses(&format!("{table}9,{a},\"x\n"), 2, 5, UnclosedQuote);
    }
}

#[test]
fn letter_case_is_ignored_where_that_leaves_one_set() {
    assert_reads_both(csv("<h>\n<a>\n<b>\n").replace("c7", "C7"));
    assert_reads_both(csv("C7 <h>\n3 <a>\n3 <b>\n"));
    let two = csv("<H> <h>\n").replacen('c', "d", 16).replace("c7", "C7").replace("d7", "D7");
    assert_refuses(&two, 0, 1, TwoSetsOfClocks { first: "d0".into(), second: "c0".into() });
}

#[test]
fn a_header_that_fails_is_no_title() {
    let names = |name: fn(usize) -> String| Vec::from_iter((0..16).map(name)).join(",");
    for start in ["", "# "] {
        for header in [
            names(|nth| format!("r{}c{}", nth % 4, nth / 4)),
            names(|nth| format!("k{}", 20 - nth)),
            names(|nth| format!("Clock {nth}")).replace("Clock 15", "presses"),
            csv("<H>").replace("c15", "presses"),
            csv("<H>").replace("c7", "c6"),
            csv(" <H>").replace(",c15", ""),
            table("<h>", "\u{a0}"),
        ] {
            let outcome = read(fill(&format!("{start}{header}\n<A>\n")).as_bytes()).1;
            let is_refused = matches!(
                outcome,
                Err(StreamError::Text { line: 1, problem: ColumnOrder { .. } | ClockNames { .. } })
            );
            assert!(is_refused, "{outcome:?} for {header}");
            assert_reads_both(format!("{start}{header}\n") + &csv("<h>\n<a>\n<b>"));
        }
        for title in
            [names(|nth| format!("r{}c{}", nth / 4, nth % 4)) + ",,", table("<H>", "\u{a0}")]
        {
            assert_reads_both(fill(&format!("{start}{title}\n<A>\n<B>\n")));
        }
    }
    assert!(clocksync::clock_columns((5..21).rev().map(|nth| nth.to_string())).is_err());
}

#[test]
fn titles_above_a_header_may_hold_numbers_and_no_case() {
    assert_reads_both(csv("Week_3\n<E>\n\"odd\n#_4\n<h>\n<a>\n<b>\n"));
    assert_refuses(&csv("x <A>\nid <H>\ny <B>\n"), 0, 1, Label { found: "x".into() });
    let comments = |lines| ("#".repeat(1023) + "\n").repeat(lines) + &fill("<A>\n<B>");
    assert_reads_both(comments(2047));
    let endless = read(comments(2048).as_bytes()).1;
    assert!(matches!(endless, Err(StreamError::Text { problem: OpeningTooLong, .. })));
}

#[test]
fn a_header_may_follow_a_comment_mark() {
    for delimiter in [",", " ", "\t"] {
        for template in [
            "#<h>\n<a>\n<b>",
            "#_made_today\n#_id <h>\n#_more\n\n0 <a>\n1 <b>\n",
            "#_id <H>\n2\n<A>\n<B>\n",
            "2\n#_<H>\n<A>\n#_<H>\n<B>\n",
        ] {
            assert_reads_both(table(template, delimiter));
        }
        let short = WrongCells { found: 16, expected: 17 };
        assert_refuses(&table("#_id <H>\n<A>\n", delimiter), 0, 2, short);
        let count = WrongCells { found: 1, expected: 16 };
        assert_refuses(&table("#_<h>\n2\n<a>\n", delimiter), 0, 2, count);
        for later in ["<h>", "id <H>"] {
            assert_refuses(&table(&format!("<A>\n#_{later}\n<B>"), delimiter), 1, 2, OtherHeader);
        }
    }
    assert_reads_both(csv("#_<h>\n") + &table("<a>\n<b>\n", " "));
    assert_reads_both(table("#_<H>\n[\n[<A>],\n[<B>]]", " "));
    assert_reads_both(table("#_<H>\n3 6 9 12\n12 9 6 3\n3 3 6 6\n9 9 12 12\n<B>", " "));
}

#[test]
fn a_header_behind_a_comment_mark_keeps_its_own_delimiter() {
    let header = |more: &str| table(&format!("#_id <H> {more}"), " ");
    for padding in ["", &",".repeat(17)] {
        let with = |names: &str, answer: &str, no_answer: &str| {
            let rows = csv(&format!("1 <E> {no_answer}\n2 <A> x{answer}\n"));
            format!("{}{padding}\n{rows}", header(names)).repeat(2)
        };
        let (text, answered) = (with("n", "", ""), with("n presses", ",-1", ","));
        assert_eq!(answers(text.as_bytes()), ("_A_A".into(), None));
        assert_eq!(append(&text), (answered.clone().into(), None));
        assert_eq!(append(&answered), (answered.into(), None));
    }
}

#[test]
fn the_name_of_a_printed_frames_index_is_named() {
    for names in ["board  ", "day board"] {
        assert_refuses(&table(&format!("   <H>\n{names}\na <A>"), " "), 0, 2, IndexName);
    }
    assert_refuses(&table("   <H>\nNA\na <A>", " "), 0, 2, WrongCells { found: 1, expected: 16 });
}

#[test]
fn some_lines_are_no_records() {
    for delimiter in [",", ";", "\t", "|", " "] {
        for line in [
            "",
            "_",
            "+----+----+",
            "=====",
            "└──┴──┘",
            "~~~_text",
            "#_say \"hello",
            "#todo",
            "\u{feff}id <h>",
        ] {
            let template = "id <h>\nL\n7 <a>\nL\n#8 <b>\nL\n".replace('L', line);
            assert_reads_both(table(&template, delimiter));
        }
        for (line, found) in
            [("...", 1), ("2", 1), ("#N/A", 1), ("?", 1), ("-", 1), ("#8 3 3 3 3 3 3 3 3", 9)]
        {
            let text = table(&format!("id <h>\n7 <a>\n{line}\n"), delimiter);
            assert_refuses(&text, 1, 3, WrongCells { found, expected: 17 });
        }
        for other in ["id <H>", "#_key <h>"] {
            assert_refuses(
                &table(&format!("id <h>\n7 <a>\n{other}\n"), delimiter),
                1,
                3,
                OtherHeader,
            );
        }
    }
    let dashes = ["---"; 16].join(" ");
    for delimiter in ["|", " "] {
        assert_reads_both(table(
            &format!("<h>\n{dashes}\n<a>\n<h>\n{dashes}\n<b>\n(1_row)"),
            delimiter,
        ));
        let late = table(&format!("<h>\n<a>\n{dashes}\n"), delimiter);
        assert_refuses(&late, 1, 3, BadHour { found: "-".into() });
        let types = table(&format!("<h>\n{}\n<a>\n", ["int32"; 16].join(" ")), delimiter);
        assert_refuses(&types, 0, 2, PrintedTable);
    }
    assert_refuses(&csv("<h>\n<a>\n(2_rows)\n"), 1, 3, WrongFooter { count: 2, found: 1 });
    for template in ["id <h>\n", "Title\n<H>", "+---+\n <H> \n+---+\n#_none\n", "#_<h>\n"] {
        assert_eq!(read(csv(template).as_bytes()).1.unwrap().cases, 0, "{template}");
    }
}

#[test]
fn a_record_has_the_headers_cells() {
    assert_reads_both(csv("<H> n\n<A> x \n<B> 3\n"));
    assert_refuses(&csv("<H> n\n<A> x\n<B> 3 \n"), 1, 3, ShiftedRecord);
    assert_refuses(&csv("<H> n\n<A>\n"), 0, 2, WrongCells { found: 16, expected: 17 });
    let lost = table(" <H> presses \n <A> 9 \n <B> \n", "|");
    assert_refuses(&lost, 1, 3, NoAnswerCell { found: 18, expected: 19 });
    assert_refuses(&csv("presses <H>\n<A>\n"), 0, 2, NoAnswerCell { found: 16, expected: 17 });
    // Here a clock is lost, as 14 is no hour.
    let lost = csv(&format!("<H> presses\n{} 14\n", &A[2..]));
    assert_refuses(&lost, 0, 2, WrongCells { found: 16, expected: 17 });
}

#[test]
fn a_header_may_be_one_cell_short() {
    for delimiter in [" ", ",", "   "] {
        for template in [
            "\"n\" <h>\n\"3\" 3 <a>\n\"6\" 3 <b>\n",
            "_<H>\n0 <A>\n1 <B>",
            "<H> n\n\"#\" <A> x\nb <B> y\n",
        ] {
            assert_reads_both(table(template, delimiter));
        }
        let long = WrongCells { found: 17, expected: 16 };
        for template in ["<H>\n<A> 9\n", "<H>\n\"3\" <A>\n", "#_<H>\n3 <A>\n", "<H>\n# <A>\n"] {
            assert_refuses(&table(template, delimiter), 0, 2, long.clone());
        }
    }
    assert_refuses(&csv("<H>\na <A>\n<B>\n"), 1, 3, WrongCells { found: 16, expected: 17 });
    assert_refuses(&csv("id <H>\na <A> 9\n"), 0, 2, WrongCells { found: 18, expected: 17 });
    assert_reads_both(csv("_<H>\n<A> \n<B> \n"));
}

#[test]
fn a_stray_quote_swallows_no_record() {
    assert_reads_both(csv("\"two\nlines\" <h>\n\"#\n\"\"\" <a>\n\"\n\" <b>\n"));
    assert_reads_both(csv("id n <h>\n#1 \"a\nb\" <a>\n#2 5\" <b>\n"));
    for later in ["<B> 5\"", "<B> \"six\"", "<E> 5\""] {
        let text = csv(&format!("<H> n\n<A> x\n<B> \"five\n{later}\n"));
        assert_refuses(&text, 1, 3, SwallowedRecord);
    }
    assert_refuses(&csv("<H> \"n\n<A> 5\"\n"), 0, 1, SwallowedRecord);
    let long = |id, lines| csv(&format!("id <H> n\n{id} <A> \"{}\"\n7 <B> x", "\n".repeat(lines)));
    assert_reads_both(long("#1", 63));
    assert_refuses(&long("#1", 64), 0, 2, TooManyLines);
    assert_reads_both(long("1", 1 << 19));
    assert_refuses(&long("1", 1 << 20), 0, 2, QuoteTooLong);
}

#[test]
fn a_bad_cell_is_named() {
    let with = |cell: &str| table(&format!("id <H>\n7 <A>\n8 {}\n", B.replacen('3', cell, 1)), ";");
    assert_refuses(&with("\"4\""), 1, 3, BadHour { found: "4".into() });
    assert_refuses(&with("3_3"), 1, 3, BadHour { found: "3 3".into() });
    assert_refuses(&with("NA"), 1, 3, BadHour { found: "NA".into() });
    assert_refuses(&with("3,0"), 1, 3, DecimalCommas);
    assert_refuses(&with("3_#_ok"), 1, 3, CommentedRecord);
    assert_refuses(&with("_"), 1, 3, EmptyCell { column: 4 });
    assert_refuses(&with("\0"), 1, 3, NulInText);
    assert_eq!(append(with("_")).1, Some((3, EmptyCell { column: 4 })));
}

#[test]
fn a_header_that_fails_says_what_it_has() {
    let names =
        |found, numbers: &str| ClockNames { found, like: "c0".into(), numbers: numbers.into() };
    assert_refuses(&csv("id2 <H>\n7 <A>").replace("c7", "x"), 0, 1, names(15, "0-6, 8-15"));
    assert_refuses(&csv("<H> c16\n<A> 3"), 0, 1, names(17, "0-16"));
}

#[test]
fn a_header_has_no_record_glued_to_it_and_one_level() {
    assert_refuses(&csv("<H> note<A> x\n<B> x"), 0, 1, GluedRecord);
    let levels = format!("{}\nclock <H>\n", " hour".repeat(16));
    assert_refuses(&csv(&format!("{levels}board <E>\na <A>")), 0, 3, TwoLevelHeader);
    assert_reads_both(csv(&format!("{levels}a <A>\nb <B>")));
    assert_refuses(&csv(&(levels.replacen("hour", "", 1) + "a <E>")), 0, 3, MissingBoard);
}

#[test]
fn only_a_quote_that_opens_a_cell_carries_a_header_over_lines() {
    let quoted = format!("\"{}\"", NAMES.replace(' ', "\" \""));
    assert_reads_both(fill(&format!("# the \"odd one\n\"id\" {quoted}\na <A>\nb <B>")));
    // A reader that waited for the quote to close would meet the failed read first.
    let mut cases = 0;
    let input = fill("The \"odd ones\n<A>\n");
    let outcome = read_cases(input.as_bytes().chain(Broken), Format::Text, |boards| {
        cases += boards.len();
        Ok(())
    });
    assert!(cases == 1 && outcome.is_err());
    let chained = read(format!("{}{A}", "a\",\"b\n".repeat(10_000)).as_bytes()).1;
    assert!(matches!(chained, Err(StreamError::Text { problem: TooManyFalseHeaders, .. })));
    let below = read(csv(&format!("<H>\n{}<A>", "#a\",\"b\n".repeat(10_000))).as_bytes()).1;
    assert!(matches!(below, Err(StreamError::Text { problem: TooManyFalseHeaders, .. })));
    let wide = read(format!("{}{A}", csv("<H>\n").replace("c7", "").repeat(10_000)).as_bytes()).1;
    assert!(matches!(wide, Err(StreamError::Text { problem: TooManyFalseHeaders, .. })));
    assert_reads_both("\"a\nb\",x\n".repeat(100) + &csv("<H>\n<A>\n<B>"));
}
