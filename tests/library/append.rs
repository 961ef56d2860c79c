//! A table is written back with its answers.

use clocksync::TextProblem::{self, *};
use clocksync::{Solver, StreamError};

use crate::tables::{csv, table};

pub fn append(text: impl AsRef<[u8]>) -> (Vec<u8>, Option<(u64, TextProblem)>) {
    let mut output = Vec::new();
    match Solver::new().append(true).solve(text.as_ref(), &mut output) {
        Err(StreamError::Text { line, problem }) => (output, Some((line, problem))),
        outcome => (outcome.map(|_| output).unwrap(), None),
    }
}

#[test]
fn answers_are_appended_to_the_records_as_they_came() {
    let nine = |text: &str| text.replace("<N>", "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6");
    for (input, output, delimiter) in [
        ("Title\n#_c\n<H>\r\n\n<N>\r\n#_c\n<E>\r<A>", "<H> presses\r\n<N> 9\r\n<E> \r<A> -1", ","),
        ("<H> \"n\"\n<N> \"a\r\nb\"\n", "<H> \"n\" presses\n<N> \"a\r\nb\" 9\n", ";"),
        ("<H> \n<N> \n<N>\n", "<H> presses \n<N> 9 \n<N> 9\n", ","),
        (" <H> \n <E> \n", " <H> presses \n <E>  \n", "\t"),
        ("<H>\n \n", "<H> presses\n  \n", ","),
        ("#_<H>\n<N>\n<E>\n", "#_<H> presses\n<N> 9\n<E> \n", " "),
        ("<H>\n\"1\" <N>\n", "<H> presses\n\"1\" <N> 9\n", " "),
        ("id <H>\n", "id <H> presses\n", ","),
        ("\u{feff}sep=\n<H>\n<N>\n", "\u{feff}<H> presses\n<N> 9\n", ","),
    ] {
        let [input, output] = [input, output].map(|text| table(&nine(text), delimiter));
        assert_eq!(append(&input), (output.into_bytes(), None), "{input}");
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
    for (input, line) in
        [("", 1), ("Title\n#_c\n", 2), ("2\n<A>\n<B>\n", 1), ("#_id <H>\n<A>\n", 2)]
    {
        assert_eq!(append(csv(input)), (Vec::new(), Some((line, NoHeader))), "{input}");
    }
    for json in ["{\"c0\":3}\n", "{\"c0\": 3}\n"] {
        assert_eq!(append(json), (Vec::new(), Some((1, JsonRecord))));
    }
    let short = |found, expected| Some((2, WrongCells { found, expected }));
    assert_eq!(append(csv("<H>\n1\n<A>\n")), (csv("<H> presses\n").into(), short(1, 16)));
    assert_eq!(append(csv("<H> n\n<A>\n")), (csv("<H> n presses\n").into(), short(16, 17)));
    let (output, error) = append(csv("<H>\n<A>\n<B> 3\n<B>\n"));
    assert_eq!((output, error.unwrap().0), (csv("<H> presses\n<A> -1\n").into(), 3));
}

#[test]
fn the_tool_that_wrote_a_table_finds_every_record_in_the_result() {
    for (input, output, warning) in [
        ("sep=;\r\n<H>\r\n<A>\r\n", "sep=;\r\n<H> presses\r\n<A> -1\r\n", ""),
        ("Title\nsep=;\n<H>\n", "<H> presses\n", ""),
        ("<H>\r\r\n<A>\r\r\n<B>\r\r\n", "<H> presses\r\r\n<A> -1\r\r\n<B> -1\r\r\n", ""),
        ("id <H>\n#_2 <A>\n#_3 <A>\n", "id <H> presses\n#_2 <A> \n#_3 <A> \n", "line 2: skipped 2"),
        (
            "<H>\n? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ?\n",
            "<H> presses\n? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? \n",
            "line 2: skipped 1",
        ),
        ("```\n<H>\n<A>\n+---+\n```\n", "<H> presses\n<A> -1\n", ""),
        ("#_id <H>\n", "#_id <H> presses\n", ""),
        ("<H> Presses\n<A> 7\n", "<H> Presses presses\n<A> 7 -1\n", "line 1: a column is called"),
    ] {
        let (input, mut written) = (table(input, ";"), Vec::new());
        let summary = Solver::new().append(true).solve(input.as_bytes(), &mut written).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), table(output, ";"), "{input}");
        let warnings = summary.warnings().concat();
        assert!(
            warnings.starts_with(warning) && warnings.is_empty() == warning.is_empty(),
            "{warnings}: {input}"
        );
    }
}
