//! A table is written back with its answers.

use std::io;

use clocksync::TextProblem::{self, *};
use clocksync::{Solver, StreamError};

use crate::tables::{csv, table};

/// A case whose answer is 9.
pub const NINE: &str = "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6";

pub fn append(text: impl AsRef<[u8]>) -> (Vec<u8>, Option<(u64, TextProblem)>) {
    let mut output = Vec::new();
    match Solver::new().append(true).solve(text.as_ref(), &mut output) {
        Err(StreamError::Text { line, problem }) => (output, Some((line, problem))),
        outcome => (outcome.map(|_| output).unwrap(), None),
    }
}

#[test]
fn answers_are_appended_to_the_records_as_they_came() {
    let nine = |text: &str| text.replace("<N>", NINE);
    for (input, output, delimiter) in [
        ("<H>\r\n<N>\r\r\n<E>\r<A>", "<H> presses\r\n<N> 9\r\r\n<E> \r<A> -1", ","),
        ("<H> \n<N> \n<N>\n", "<H> presses \n<N> 9 \n<N> 9\n", ","),
        ("<H>\n<N> \n", "<H> presses\n<N> 9 \n", ","),
        (" <H> \n <E> \n", " <H> presses \n <E>  \n", "\t"),
        ("#_<H>\n<N>\n<E>\n", "#_<H> presses\n<N> 9\n<E>\n", " "),
        ("<H>\n\"1\" <N>\n", "<H> presses\n\"1\" <N> 9\n", " "),
        ("#_id <H>\n", "#_id <H> presses\n", ","),
        ("<H>\r\n<N>\r\n\x1a", "<H> presses\r\n<N> 9\r\n\x1a", ","),
        // Repeated headers may differ in their spaces.
        ("<H>\n<N>\n<H>_\n<N>\n", "<H> presses\n<N> 9\n<H>_ presses\n<N> 9\n", ","),
        // The rows have names, which the first must still show once it has its answer.
        ("presses <H>\na x <N>\n", "presses <H>\na 9 <N>\n", ","),
        ("  <H>\n0 <M>\n1 <N>\n", "  <H> presses\n0 <M> \"\"\n1 <N> 9\n", " "),
        ("  n <H>\n0 NaN <M>\n1 3 <N>\n", "  n <H> presses\n0 NaN <M> \"\"\n1 3 <N> 9\n", " "),
        // These rows have none, which only a later one shows once the first has lost its answer.
        ("_<H> presses\n<M> 3 \n<N> 7 \n", "_<H> presses\n<M>  \n<N> 9 \n", ","),
        ("_<H> presses\n<M> 3 \n<M> 7\n", "_<H> presses\n<M>  \n<M> \n", ","),
        // An old answer is replaced where it stands.
        ("Presses <H>\n7 <N>\n\"x\" <A>\n7 <E>\n", "Presses <H>\n9 <N>\n-1 <A>\n <E>\n", ","),
        ("<H> presses n\n<N> _12_ x\n<N>  x\n", "<H> presses n\n<N> _9_ x\n<N> 9 x\n", "|"),
    ] {
        let [input, output] = [input, output]
            .map(|text| table(&nine(text).replace("<M>", &["NaN"; 16].join(" ")), delimiter));
        assert_eq!(append(&input), (output.clone().into_bytes(), None), "{input}");
        assert_eq!(append(&output), (output.clone().into_bytes(), None), "{output}");
    }
    let rule = "|-".repeat(16);
    let (markdown, _) = append(table(&nine(&format!(" <H> \n{rule}|\n <N> \n")), "|"));
    assert_eq!(
        markdown,
        table(&nine(&format!(" <H> presses \n{rule}|---|\n <N> 9 \n")), "|").as_bytes()
    );
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        // Enough rows for the threads to start.
        let utf16 = |header: &str, row: &str| {
            let text = csv(&format!("\u{feff}é {header}\n")) + &csv(&nine(row)).repeat(60_000);
            Vec::from_iter(text.encode_utf16().flat_map(to_bytes))
        };
        assert!(append(utf16("<H>", "𝄞 <N>\n")) == (utf16("<H> presses", "𝄞 <N> 9\n"), None));
    }
}

#[test]
fn appending_needs_a_header_and_stops_at_a_fault() {
    for (input, line) in [("", 1), ("Title\n\n<A>\n", 3), ("#_<H>\n2\n<A>\n<B>\n", 3)] {
        assert_eq!(append(csv(input)), (Vec::new(), Some((line, NoHeader))), "{input}");
    }
    for (input, problem) in [
        ("{\"c0\": 3}\n", JsonRecord),
        ("3 <A>\n6 <B>\n", WrongLength { found: 17 }),
        ("presses <H> PRESSES\n", TwoAnswerColumns),
    ] {
        assert_eq!(append(csv(input)), (Vec::new(), Some((1, problem))));
    }
    let short = |found, expected| Some((2, WrongCells { found, expected }));
    assert_eq!(append(csv("<H>\n1\n<A>\n")), (csv("<H> presses\n").into(), short(1, 16)));
    assert_eq!(append(csv("<H> n\n<A>\n")), (csv("<H> n presses\n").into(), short(16, 17)));
    let (output, error) = append(csv("<H>\n<A>\n<B> 3\n<B>\n"));
    assert_eq!((output, error.unwrap().0), (csv("<H> presses\n<A> -1\n").into(), 3));
}

#[test]
fn broken_utf16_is_refused_and_not_changed() {
    let utf16 =
        |template: &str| Vec::from_iter(csv(template).encode_utf16().flat_map(u16::to_le_bytes));
    for rows in [1, 60_000] {
        let [table, written] =
            [("<H> n\n", "<A> \u{fffd}𝄞\n"), ("<H> n presses\n", "<A> \u{fffd}𝄞 -1\n")].map(
                |(header, row)| {
                    [utf16("\u{feff}"), utf16(header), utf16(row).repeat(rows)].concat()
                },
            );
        for broken in [&b"\x00\xD8\n\x00"[..], b"\x00\xDC\n\x00", b"\x00\xD8", b"x"] {
            let text = [&table, &utf16("<A> "), broken].concat();
            assert!(append(&text) == (written.clone(), Some((rows as u64 + 2, BrokenUtf16))));
            assert_eq!(Solver::new().solve(&*text, io::sink()).unwrap().cases, rows as u64 + 1);
        }
    }
}

#[test]
fn a_fault_before_broken_utf16_is_found_however_the_bytes_arrive() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let (start, rest) =
        (utf16(&csv("\u{feff}<H>\n<A>\n3")), [utf16("\0"), vec![0x00, 0xDC]].concat());
    let outcome = Solver::new().append(true).solve(io::Read::chain(&*start, &*rest), io::sink());
    assert!(
        matches!(outcome, Err(StreamError::Text { line: 3, problem: NulInText })),
        "{outcome:?}"
    );
}
