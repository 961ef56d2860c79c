//! The text grammar of `docs/input.md`, a rule at a time.

use std::io::{self, Read};

use clocksync::TextProblem::{self, *};
use clocksync::{Board, Format, StreamError, Summary, read_cases};

pub const A: &str = "3 6 9 12 12 9 6 3 3 3 6 6 9 9 12 12";
pub const B: &str = "12 12 3 9 6 12 9 3 6 9 12 3 12 6 6 9";

/// Puts the two cases in place of `<A>` and `<B>`.
pub fn fill(template: &str) -> String {
    template.replace("<A>", A).replace("<B>", B)
}

pub fn grid(case: &str) -> String {
    Vec::from_iter(case.split(' ')).chunks(4).map(|row| row.join(" ") + "\n").collect()
}

pub fn read(input: impl Read) -> (Vec<String>, Result<Summary, StreamError>) {
    let mut cases = Vec::new();
    let outcome = read_cases(input, Format::Text, |boards| {
        cases.extend(boards.iter().map(Board::to_string));
        Ok(())
    });
    (cases, outcome)
}

#[track_caller]
pub fn assert_reads_both(input: impl AsRef<[u8]>) {
    let (cases, outcome) = read(input.as_ref());
    let shown = input.as_ref().escape_ascii();
    let summary = outcome.unwrap_or_else(|error| panic!("{error} in {shown}"));
    assert_eq!(cases, [A, B], "{shown}");
    assert_eq!(summary.cases, 2, "{shown}");
}

#[track_caller]
pub fn assert_refuses(template: &str, cases_before: usize, at: u64, expected: TextProblem) {
    let input = fill(template);
    let (cases, outcome) = read(input.as_bytes());
    let shown = String::from_iter(input.escape_debug().take(2000));
    let Err(StreamError::Text { line, problem }) = outcome else {
        panic!("{outcome:?} for {shown}")
    };
    assert_eq!((line, problem), (at, expected), "{shown}");
    assert_eq!(cases, [A, B][..cases_before], "{shown}");
}

#[test]
fn layouts() {
    for template in [
        "2\n<A>\n<B>\n",
        "<A>\n<B>",
        "2\r\n<A> \r\n<B> \r\n\r\n",
        "2\r<A>\r<B>\r",
        "2 <A> <B>",
        "<A> <B>\n",
        "\n\u{a0} <A>\n\u{a0}<B>",
        "boards = [\n[<A>],\n[<B>]\n]",
        "2 [<A>] [<B>]\n\n",
        "+--+\n2\n<A>\n===\n<B>\n```",
        "(3) Cases (2 of them, part 1)\n<A>\n<B>",
        "\n\n  02 \n\n\t<A>\n \n<B>\n\n",
        "Clock cases, part two\n# 7 is not the count\n2 # this is\n<A> # 3\n#<A>\n<B>\n# end",
    ] {
        assert_reads_both(fill(template));
    }
    assert_reads_both(format!("2\n{}\n{}", grid(A), grid(B)));
    assert_reads_both(format!("{A}\n{B}").replace(' ', "\n").replacen('\n', " ", 1));
}

#[test]
fn separators_and_spellings() {
    let clean = fill("2\n<A>\n<B>\n");
    for separator in
        ["\t", "  ", ",", ", ", ";", "\u{a0}", "\u{3000}", "\",\"", "][", "|", "'", "\u{feff}"]
    {
        assert_reads_both(clean.replace(' ', separator));
    }
    for twelve in ["0", "00", "012", "12.", "12.000", "1.2e+01", "120E-1", "+12", "-0.0"] {
        assert_reads_both(clean.replace("12", twelve));
    }
    assert_reads_both(fill("[\n  [<A>],\n  [<B>]\n]").replace("3 ", "3, "));
}

#[test]
fn files_as_spreadsheets_save_them() {
    let header = String::from_iter((0..16).map(|clock| format!("c{clock} ")));
    for template in [&format!("{header}\r\n<A>\r\n<B>\r\n"), "2      \n<A>  \n     \n<B>  \n"] {
        assert_reads_both(fill(template).replace(' ', ","));
        assert_reads_both(format!("sep=;\n{}", fill(template).replace(' ', ";")));
    }
    assert_refuses("<A>\n#N/A 3\n<B>", 1, 2, BadHour { found: "#N/A".into() });
    assert_refuses("#REF!\n<A>", 0, 1, BadHour { found: "#REF!".into() });
}

#[test]
fn no_row_vanishes() {
    let row = |cell| B.replacen("12", cell, 1).replace(' ', ",");
    for found in ["#SPILL!", "#NV", "#####"] {
        assert_refuses(&format!("<A>\n{}\n", row(found)), 1, 2, BadHour { found: found.into() });
    }
    let late = |cell| B.replacen("6 6", &format!("6 {cell}"), 1).replace(' ', ",");
    assert_refuses(&format!("<A>\n{}\n", late("#NV")), 1, 2, BadHour { found: "#NV".into() });
    assert_refuses("<A>\n<B> #N/A\n", 1, 2, BadHour { found: "#N/A".into() });
    for row in [late(""), format!("|{}|", late("").replace(',', "|"))] {
        assert_refuses(&format!("<A>\n{row}\n"), 1, 2, EmptyCell { column: 15 });
    }
    assert_refuses(&format!("<A>\n{}\n", row("")), 1, 2, EmptyCell { column: 1 });
    assert_reads_both(fill(&format!("<A>\n{}\n# {}\n<B>", row("#12"), row("3"))));
}

#[test]
fn a_comment_needs_no_space() {
    for delimiter in [",", ";", "\t", " "] {
        assert_reads_both(
            fill("<A>_#ok\n#old_<A>\n<B>_#TODO\n").replace(' ', delimiter).replace('_', " "),
        );
    }
}

#[test]
fn decimal_commas_are_refused_by_name() {
    for rows in [format!("{A}\n"), grid(A), A.replace(' ', "\n") + "\n"] {
        let cells = rows.replace(' ', ",0;").replace('\n', ",0\n");
        assert_refuses(&cells, 0, 1, DecimalCommas);
        assert_refuses(&cells.replace(';', "\",\""), 0, 1, DecimalCommas);
    }
    assert_refuses(&"[3,0; 6,0]".repeat(8), 0, 1, DecimalCommas);
    let one = format!("<A>\n{}\n", B.replace(' ', ";").replacen('3', "3,0", 1));
    assert_refuses(&one, 1, 2, WrongLength { found: 17 });
}

#[test]
fn commas_may_join_hours_in_pairs() {
    let values = fill("<A> <B>").replace("12", "0");
    let values = Vec::from_iter(values.split(' '));
    let pairs = Vec::from_iter(values.chunks(2).map(|pair| pair.join(",")));
    assert_reads_both(pairs.join("\n"));
    assert_eq!(read(["0"; 16].join(",").as_bytes()).0, [["12"; 16].join(" ")]);
    assert_reads_both(pairs[..8].join(";") + "\n" + &pairs[8..].join(";"));
}

#[test]
fn breaks_cut_a_case_only_evenly() {
    let spaced = |case| grid(case).replace('\n', "\n\n");
    assert_reads_both(spaced(A) + &spaced(B));
    assert_refuses(&(grid(A) + &spaced(B).replacen("\n\n", "\n", 1)), 1, 5, UnevenBreak);
    assert_refuses("3 3 3 3\n\n3 3 3 3 3 3 3 3\n\n3 3 3 3", 0, 1, UnevenBreak);
    // A line with a bracket or a comment is not blank.
    assert_reads_both(fill("[3 6 9 12] [12 9 6 3]\n[\n3 3 6 6\n]\n# c\n[9 9 12 12]\n<B>"));
    let short = &B[..B.len() - 2];
    assert_refuses(&format!("[[<A>], [{short}], [9 <B>]]"), 1, 1, WrongLength { found: 15 });
    assert_refuses(&format!("[[<A>], [{short}], [9]]"), 1, 1, UnevenBreak);
}

#[test]
fn the_count_is_never_guessed() {
    let column = |text: &str| fill(text).replace(' ', "\n");
    assert_reads_both(column("<A> <B>"));
    assert_eq!(read(column("<B> <A>").replace("12", "0").as_bytes()).0, [B, A]);
    for pasted in ["", " Output:", " 14 -1"] {
        let (cases, outcome) = read(column(&format!("3 <A> <B> <A>{pasted}")).as_bytes());
        assert_eq!((cases, outcome.unwrap().cases), ([A, B, A].map(String::from).into(), 3));
    }
    assert_refuses(&column("3 <A> <B> <A> 3 9"), 0, 1, UnclearCount { found: 51 });
    assert_refuses(&column("3 <A> x"), 0, 18, BadHour { found: "x".into() });
    assert_refuses("2 <A>\n<B>", 0, 1, WrongLength { found: 17 });
    assert_refuses("2 <A> <B>\n9", 0, 1, WrongLength { found: 33 });
    assert_refuses(&column("3 <A> <B>"), 0, 1, UnclearCount { found: 33 });
    for indexed in ["3 <A>", "0 <A>\n1 <B>\n", &format!("3 <A>\n6 <B>\n{}", "3 ".repeat(15))] {
        assert_refuses(indexed, 0, 1, WrongLength { found: 17 });
    }
    assert_refuses("1 <A>\n2 <B>\n", 0, 1, WrongLength { found: 17 });
    // A list that has gained a value is no counted input, as a bare column of that length is.
    let values = column("3 <A> <B> <A>");
    for list in [format!("[{values}]"), format!("[\n{values}\n]")] {
        let (cases, outcome) = read(list.as_bytes());
        assert!(cases[0].starts_with("3 3 6 9") && outcome.is_err(), "{list}");
    }
}

#[test]
fn other_kinds_of_input_are_named() {
    assert_refuses("{\"board\":[<A>],\"presses\":9}", 0, 1, JsonRecord);
    let keys = |order: &[usize]| {
        Vec::from_iter(order.iter().map(|nth| format!("\"c{nth}\": 3"))).join(", ")
    };
    for order in [Vec::from_iter(0..16), Vec::from_iter((0..16).rev())] {
        let record = format!("{{\"id\": 1, {}, \"x\": 1}}", keys(&order));
        for text in [format!("{record}\n{record}"), format!("[{record}]").replace(' ', "")] {
            assert_refuses(&text, 0, 1, JsonRecord);
        }
        assert_refuses(&format!("{{\n{}}}", keys(&order)), 0, 2, JsonRecord);
    }
    let polars = "shape: (1, 16)\n┌────┬───┐\n│ c0 ┆ c1 ┆ … ┆ c15 │\n│ i64 ┆ i64 ┆ ┆ i64 │\n│ 3 ┆ 6 ┆ … ┆ 9 │";
    assert_refuses(polars, 0, 3, PrintedTable);
    assert_refuses("first <A>", 0, 1, Label { found: "first".into() });
    for (name, start) in [
        ("gzip", &b"\x1f\x8b\x08\0\0"[..]),
        ("zstd", b"\x28\xb5\x2f\xfd\x04\x58"),
        ("xz", b"\xfd7zXZ\0\0"),
        ("bzip2", b"BZh91AY&SY\x0a\xc1"),
    ] {
        let message = read(start).1.unwrap_err().to_string();
        assert!(message.contains(&format!("found {name} data")), "{message}");
    }
    assert_reads_both(fill("BZh boards\n<A>\n<B>"));
}

#[test]
fn encodings() {
    let text = fill("\u{feff}2\r\n<A>\r\n<B>\r\n");
    assert_reads_both(&text);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_reads_both(Vec::from_iter(text.encode_utf16().flat_map(to_bytes)));
    }
    assert_reads_both([&b"Caf\xe9\n"[..], fill("<A>\n<B> #").as_bytes(), b"\xe9"].concat());
    assert_refuses("2\0\n\0", 0, 1, NotText);
}

#[test]
fn an_input_may_have_no_cases() {
    for text in ["", "\n \n", "0\n", "\u{feff}", "[]", "# none\n[]", "[\n]\n"] {
        let (cases, outcome) = read(text.as_bytes());
        assert_eq!((cases.len(), outcome.unwrap()), (0, Summary::default()), "{text:?}");
    }
    assert_refuses("\n# none\n", 0, 2, NoData { found: "# none".into() });
    assert_refuses("\nNotes\nmore notes", 0, 2, NoData { found: "Notes".into() });
}

#[test]
fn text_after_the_counted_cases_is_ignored_unless_it_is_a_case() {
    assert_reads_both(fill("2\n<A>\n<B>\n\nOutput:\n3\n9\n"));
    assert_reads_both(fill("2\n<A>\n<B>\n3 9\n"));
    assert_reads_both(fill("2\n<A>\n<B>\n(see [1\n#N/A\n"));
    let solved =
        |answers| format!("20\n{}{}", ("0 ".repeat(16) + "\n").repeat(20), "0\n".repeat(answers));
    assert!(read(solved(20).as_bytes()).1.is_ok() && read(solved(21).as_bytes()).1.is_err());
    assert_refuses(&fill("2 <A> <B> 9").replace(' ', "\n"), 2, 34, ExtraCase { count: 2 });
    assert_refuses(&format!("1\n<A>\nx {} y", "3 ".repeat(12)), 1, 3, ExtraCase { count: 1 });
    assert_reads_both(fill("2\n<A>\n<B>\n") + &"3 ".repeat(11) + "\n" + &"3 x ".repeat(12));
    assert_refuses("1\n<A>\n<B>\n", 1, 3, ExtraCase { count: 1 });
    assert_refuses("1\n<A>\n9\n<B>\n", 1, 4, ExtraCase { count: 1 });
    assert_refuses(&format!("1\n<A>\n\n{}", grid(B)), 1, 7, ExtraCase { count: 1 });
    assert_refuses(&format!("1\n{}3 3 3 3\n", grid(A)), 1, 6, ExtraCase { count: 1 });
    assert_refuses("0\n<A>", 0, 2, ExtraCase { count: 0 });
}

#[test]
fn bad_counts() {
    assert_refuses("3\n<A>\n<B>\n", 2, 3, MissingCases { count: 3, found: 2 });
    let count = u64::MAX;
    assert_refuses(&format!("{count}\n<A>"), 1, 2, MissingCases { count, found: 1 });
    for found in ["-2", "2.0", "+2", "1e30", "1000000000000000000000000000000"] {
        assert_refuses(&format!("{found}\n<A>"), 0, 1, BadCount { found: found.into() });
    }
}

#[test]
fn bad_hours() {
    for found in [
        "5",
        "1",
        "2",
        "15",
        "259",
        "-3",
        "3.5",
        "3.00000000000000000001",
        "1e-999",
        "33",
        "six",
        "3:00",
        "\u{fffd}",
    ] {
        // Rows near the end of the text take another path. Two bad hours must not cancel out.
        for (row, rest) in [1, 2].map(|it| (B.replacen('9', found, it), "\n<B>".repeat(it * 5))) {
            assert_refuses(&format!("<A>\n{row}{rest}"), 1, 2, BadHour { found: found.into() });
            assert_refuses(&format!("{row}{rest}"), 0, 1, BadHour { found: found.into() });
            assert_refuses(&format!("1 {row}"), 0, 1, BadHour { found: found.into() });
        }
    }
}

#[test]
fn a_garbled_first_row_is_not_skipped_as_a_title() {
    let found = "3/6/9/12/12/9/6/3/3/3/6/6/9/9/12...".into();
    assert_refuses(&(A.replace(' ', "/") + "\n<B>"), 0, 1, BadHour { found });
    for word in ["?", "---", "6h", "inf"] {
        let text = format!("{}\n<A>", [word; 16].join(","));
        assert_refuses(&text, 0, 1, BadHour { found: word.into() });
    }
    assert_refuses("NA NA\n<A>", 0, 1, UnclearMissingBoard);
    assert_refuses(
        &format!("<A>\n{}", "--- ".repeat(16)),
        1,
        2,
        BrokenBorder { found: "---".into() },
    );
    assert_refuses("<A>\n3 3 3 3\n--- ---\n", 1, 3, BadHour { found: "---".into() });
}

#[test]
fn a_comment_mark_is_advised_only_for_a_line_that_is_no_board() {
    for title in ["Batch 7 of 8", "Batch 7"] {
        assert_refuses(&format!("{title}\n<A>"), 0, 1, BadFirstLine { found: "Batch".into() });
    }
    let units = A.replace(' ', "h ").replacen("3h", "x 3", 1);
    let words = format!("x 3{}", " nine six".repeat(7));
    for (line, below) in [("3 x 6 9", A), (&units, A), (&words, A), ("x six 3 nine", &grid(A))] {
        let outcome = read(format!("{line}\n{below}").as_bytes()).1.unwrap_err().to_string();
        assert!(outcome.starts_with("line 1") && !outcome.contains('#'), "{outcome}");
    }
}

#[test]
fn ctrl_z_is_skipped_only_at_the_end() {
    assert_reads_both(fill("<A>\r\n<B>\r\n\x1a"));
    assert_reads_both(fill("<A>\r\n<B>\x1a"));
    assert_refuses("<A>\n\x1a\n<B>", 1, 2, BadHour { found: "\x1a".into() });
    let last_byte = read_cases(&[0, 0, 0, 0x1a][..], Format::Packed, |_| Ok(()));
    assert_eq!(last_byte.unwrap().cases, 1);
}

#[test]
fn brackets_must_close_and_hold_something() {
    assert_refuses("[\n[<A>],\n[<B>],\n", 2, 3, UnclosedBracket);
    assert_refuses("boards = [\n[<A>],", 1, 2, UnclosedBracket);
    assert_refuses("2\n[[<A>], [<B>]", 2, 2, UnclosedBracket);
    assert_refuses("[\n[\nnil\n],\n[<A>]]", 0, 3, BadHour { found: "nil".into() });
    assert_reads_both(fill("{\n\"boards\": [\n[<A>],\n[<B>]]}"));
    assert_refuses("[<A>]\n[\n]\n", 1, 3, EmptyList);
    for text in ["[]\n[<A>]", "[[], [<A>]]", "[[]]"] {
        assert_refuses(text, 0, 1, EmptyList);
    }
}

#[test]
fn a_list_is_read_before_its_line_ends() {
    // The NUL would fail a reader that went on to the line's end.
    assert_refuses("[[<A>], \0", 1, 1, NulInText);
}

#[test]
fn values_never_slide_between_rows() {
    let short = &B[..B.len() - 2];
    assert_refuses(&format!("<A>\n{short}\n9 <B>\n"), 1, 2, WrongLength { found: 15 });
    assert_refuses(&format!("3\n<A>\n{short}\n<B>\n"), 1, 3, WrongLength { found: 15 });
    assert_refuses(&format!("<A>\n{short}"), 1, 2, WrongLength { found: 15 });
    assert_refuses(&format!("<A>\n<B> 3\n{short}\n"), 1, 2, WrongLength { found: 17 });
    assert_refuses("<A>\n3 3 3 3\n3 3 3\n3 3 3 3\n3 3 3 3\n3 3", 1, 2, WrongLength { found: 15 });
}

#[test]
fn a_row_may_have_one_mebibyte() {
    let padded = |length: usize| format!("<A>\n<B>{}\n", " ".repeat(length - B.len()));
    assert_reads_both(fill(&padded(1 << 20)));
    assert_refuses(&padded((1 << 20) + 1), 1, 2, LineTooLong);
    let (cases, outcome) = read(fill("[<A>],").repeat(40_000).as_bytes());
    assert_eq!((cases.len(), outcome.is_ok()), (40_000, true));
    let endless = read(io::repeat(b'3')).1;
    assert!(matches!(endless, Err(StreamError::Text { line: 1, problem: LineTooLong })));
}

#[test]
fn quoted_input_is_short_and_escaped() {
    let text = format!("{A}\n\x1b<2J\u{202e}\x07{}", "é".repeat(500));
    let shown = format!("\\u{{1b}}<2J\\u{{202e}}\\u{{7}}{}...", "é".repeat(26));
    let message = read(text.as_bytes()).1.unwrap_err().to_string();
    assert_eq!(message, format!("line 2: found \"{shown}\", expected 12, 3, 6 or 9"));
}
