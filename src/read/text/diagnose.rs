//! Names the likeliest reason why some text is not hours.

use crate::notation::parse_turns;
use crate::read::TextProblem;
use crate::read::lexer::{Row, are_hours, is_blank, is_hour};
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

/// How some files that are not text start, what they are, and how to get text from them.
const SIGNATURES: [(&[u8], &str, &str); 11] = [
    (b"\x1f\x8b", "gzip data", "unpack it first, as with `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "Zstandard data", "unpack it first, as with `zstd -dc`"),
    (b"\xfd7zXZ", "xz data", "unpack it first, as with `xz -dc`"),
    (b"BZh91AY", "bzip2 data", "unpack it first, as with `bzip2 -dc`"),
    (b"PK\x03\x04", "a workbook or a zip archive", "save a spreadsheet as CSV, or unzip it"),
    (b"\xd0\xcf\x11\xe0", "a workbook", "save a spreadsheet as CSV"),
    (b"\x93NUMPY", "a NumPy array", "write it with numpy.savetxt"),
    (b"PAR1\x15", "a Parquet file", "make a CSV file with `pandas.read_parquet(FILE).to_csv(OUT)`"),
    (b"ARROW1\0", "an Arrow file", "make a CSV file with `pandas.read_feather(FILE).to_csv(OUT)`"),
    (b"SQLite format 3\0", "a database", "query it with `sqlite3 -csv -header`"),
    (b"CLOCKTB1\0", "an exported table", "`clocksync verify` reads those"),
];

pub fn other_format(input: &[u8]) -> Option<TextProblem> {
    let &(_, found, remedy) = SIGNATURES.iter().find(|(start, ..)| input.starts_with(start))?;
    Some(TextProblem::OtherFormat { found, remedy })
}

pub fn has_json_key(text: &[u8]) -> bool {
    text.windows(2).any(|pair| matches!(pair, b"\":" | b"':"))
}

/// Wider than hours and counts, so that a row of `3.5` or `-3` is refused and not skipped.
pub fn is_number(word: &[u8]) -> bool {
    let may_be_one = matches!(word, [b'0'..=b'9' | b'+' | b'-' | b'.', ..] if word.iter().any(u8::is_ascii_digit));
    may_be_one && str::from_utf8(word).is_ok_and(|word| word.parse::<f64>().is_ok())
}

/// How programs spell a value that they lack. A row of these is bad data, and no title.
pub fn is_missing(word: &[u8]) -> bool {
    let spellings = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];
    spellings.iter().any(|spelling| word.eq_ignore_ascii_case(spelling.as_bytes()))
}

/// What is wrong with a row that has a word which is no hour.
#[cold]
pub fn bad_value(row: &Row, is_first_row: bool) -> TextProblem {
    let bad = row.turns.iter().position(|&turns| !is_hour(turns)).expect("a word is no hour");
    let (found, first) = (excerpt(&row.word(bad)), row.word(0));
    let is_name =
        |word: &str| word.starts_with(char::is_alphabetic) && !is_missing(word.as_bytes());
    let ends_in_case = row.turns.last_chunk::<CLOCKS>().is_some_and(|it| are_hours(it));
    if has_json_key(row.text) {
        TextProblem::JsonRecord
    } else if row.len() >= 4 && row.words().all(|word| matches!(&*word, "0" | "1" | "2" | "3")) {
        TextProblem::QuarterTurns
    } else if ends_in_case && (is_name(&first) || first.ends_with(':')) {
        TextProblem::Label { found }
    } else if is_first_row
        && row.hours() < 2
        && row.len() < CLOCKS
        && row.words().any(|it| is_name(&it))
    {
        TextProblem::BadFirstLine { found }
    } else {
        TextProblem::BadHour { found }
    }
}

/// What is wrong with the `value` of a cell, which is no hour.
#[cold]
pub fn bad_cell(value: &str, column: usize) -> TextProblem {
    let has_decimal_comma = value.split_once(',').is_some_and(|(whole, zeros)| {
        parse_turns(whole).is_some() && !zeros.is_empty() && zeros.bytes().all(|it| it == b'0')
    });
    if is_blank(value.as_bytes()) {
        TextProblem::EmptyCell { column: column + 1 }
    } else if has_decimal_comma {
        TextProblem::DecimalCommas
    } else {
        TextProblem::BadHour { found: excerpt(value) }
    }
}
