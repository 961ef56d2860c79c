//! A line above the data, or beside a header, is skipped only if it does not look like a row.

use clocksync::TextProblem::*;
use clocksync::{StreamError, TextProblem};

use crate::grammar::{A, B, assert_reads_both, assert_refuses, fill, grid, read};
use crate::tables::{csv, table};

fn bad(word: &str) -> TextProblem {
    BadHour { found: word.into() }
}

#[test]
fn a_title_with_the_shape_of_the_data_is_a_row() {
    for (word, line) in [
        ("?", "? ? ? ?"),
        ("tbd", "tbd tbd tbd tbd"),
        ("#NV", "#NV 3 NA x"),
        ("---", "--- --- --- ---"),
    ] {
        assert_refuses(&format!("A title\n{line}\n{}", grid(A)), 0, 2, bad(word));
        assert_reads_both(fill(&format!("A title\n{}\n<A>\n<B>", line.replace('3', "?"))));
    }
    // Half of the words are not most of them.
    assert_reads_both(format!("#x 3 y z\n# 3 3 3\n#3 3 3 3\n{}{}", grid(A), grid(B)));
    assert_reads_both(csv("A_title <E>\n<A>\n#note <E>\n<B>"));
}

#[test]
fn a_lone_mark_above_the_data_is_a_row_unless_it_is_a_border_or_a_comment() {
    for word in ["?", "???", "-", "--", "#REF!", "#NAME?"] {
        assert_refuses(&format!("{word}\n<A>"), 0, 1, bad(word));
    }
    for word in ["---", "#####", "#TODO", "#why?"] {
        assert_reads_both(fill(&format!("{word}\nBoards\n{word}\n<A>\n<B>")));
        assert_reads_both(fill(&format!("{word}\n2\n<A>\n<B>")));
        assert_refuses(&format!("{word}\n{}", fill("<A> <B>").replace(' ', "\n")), 0, 1, bad(word));
    }
    assert_refuses("board\n#NV\n\"<A>\"", 0, 2, bad("#NV"));
    assert_reads_both(fill("board\n#todo\n\"<A>\"\n\"<B>\""));
}

#[test]
fn rows_around_a_header_are_not_skipped() {
    let marks = |mark| [mark; 16].join(" ");
    assert_refuses(&csv(&format!("{}\n<H>\n<A>", marks("?"))), 0, 1, RowAboveHeader);
    assert_refuses(&table(&format!("<H>\n{}\n", marks("#NV")), " "), 0, 2, bad("#NV"));
    assert_refuses(&table(&format!("id <H>\n#7 {}\n", marks("?")), " "), 0, 2, bad("?"));
    let (rule, comment) = (marks("==="), marks("-").replacen('-', "#", 1));
    assert_reads_both(table(&format!("{rule}\n<H>\n{rule}\n<A>\n{comment}\n<B>\n{rule}"), " "));
}

#[test]
fn one_rule_may_stand_directly_under_a_header() {
    let rule = |dashes| [dashes; 16].join(" ");
    let (short, long) = (rule("-"), rule("--"));
    for delimiter in [",", ";", "\t", " ", "|"] {
        let with =
            |lines: &str| table(&format!("<H>\n{lines}\n<A>\n<B>\n\n(2_rows_affected)"), delimiter);
        assert_reads_both(with(&long));
        assert_refuses(&with(&format!("{long}\n{long}")), 0, 3, bad("-"));
        assert_refuses(&with(&format!("---+---\n{long}")), 0, 3, bad("-"));
        if delimiter == "|" {
            assert_reads_both(with(&short));
        } else {
            assert_refuses(&with(&short), 0, 2, bad("-"));
        }
    }
}

/// Each of these inputs is read if `<X>` is 7 words, and refused if it is 8.
#[test]
fn eight_hours_or_numbered_names_are_too_many() {
    let hours = |count| vec!["3"; count].join(" ");
    let nulls = |count| vec!["NA"; count].join(" ");
    let names = |count| Vec::from_iter((1..=count).map(|nth| format!("k{}", 30 - nth))).join(" ");
    let lines: [(&str, &dyn Fn(usize) -> String); 7] = [
        ("Week <X>\n<H>\n<A>\n<B>", &hours),
        ("Week <X>\n<A>\n<B>", &nulls),
        ("<H>\n<A>\n#7 <X>\n<B>", &hours),
        ("<H>\n<A>\n#7 <X>\n<B>", &nulls),
        ("<X>\n<A>\n<B>", &names),
        ("<A>\n#_<X> a b c d e f g h i\n<B>", &names),
        ("<H> <X>\n<A> <X>\n<B> <X>", &hours),
    ];
    for (template, words) in lines {
        assert_reads_both(csv(&template.replace("<X>", &words(7))));
        let outcome = read(csv(&template.replace("<X>", &words(8))).as_bytes()).1;
        assert!(matches!(outcome, Err(StreamError::Text { .. })), "{template}: {outcome:?}");
    }
}

#[test]
fn a_commented_header_is_a_comment_above_a_row_of_up_to_eight_hours() {
    let split = |at: usize| {
        let hours = Vec::from_iter(A.split(' '));
        format!("#_<H>\n{}\n{}\n<B>", hours[..at].join(" "), hours[at..].join(" "))
    };
    assert_reads_both(table(&split(8), " "));
    assert_refuses(&table(&split(9), " "), 0, 2, WrongCells { found: 9, expected: 16 });
    // The rows may have another delimiter than such a header, if it cuts the first into eight cells.
    let short = |cells| csv("#_<h>\n") + &"3 ".repeat(cells);
    assert_refuses(&short(8), 0, 2, WrongCells { found: 8, expected: 16 });
    assert_refuses(&short(7), 0, 2, WrongCells { found: 1, expected: 16 });
}
