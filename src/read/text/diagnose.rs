//! Names the reason why some text is not hours.

use crate::notation::parse_turns;
use crate::read::TextProblem;
use crate::read::lexer::{Row, are_hours, is_blank, is_hour};
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

/// How some files that are not text start, what they are, and how to get text from them.
const SIGNATURES: [(&[u8], &str, &str); 3] = [
    (b"\x1f\x8b", "gzip data", "unpack it first, as with `gzip -dc`"),
    (b"PK\x03\x04", "a workbook or a zip archive", "save a spreadsheet as CSV, or unzip it"),
    (b"PAR1\x15", "a Parquet file", "make a CSV file with `pandas.read_parquet(FILE).to_csv(OUT)`"),
];

pub fn check_signature(input: &[u8]) -> Result<(), TextProblem> {
    let signature = SIGNATURES.iter().find(|(start, ..)| input.starts_with(start));
    signature.map_or(Ok(()), |&(_, found, remedy)| Err(TextProblem::OtherFormat { found, remedy }))
}

pub fn has_json_key(text: &[u8]) -> bool {
    text.windows(2).any(|pair| matches!(pair, b"\":" | b"':"))
}

/// What is wrong with a row that has a word which is no hour.
#[cold]
pub fn bad_value(row: &Row) -> TextProblem {
    let bad = row.turns.iter().position(|&turns| !is_hour(turns)).expect("a word is no hour");
    let found = excerpt(&row.word(bad));
    if has_json_key(row.text) {
        TextProblem::JsonRecord
    } else if bad == 0 && row.turns.last_chunk::<CLOCKS>().is_some_and(|it| are_hours(it)) {
        TextProblem::Label { found }
    } else {
        TextProblem::BadHour { found }
    }
}

/// What is wrong with the `value` of a cell, which is no hour.
pub fn bad_cell(value: &str, column: usize) -> TextProblem {
    let is_hour = |text: &str| parse_turns(text.trim()).is_some();
    let is_zeros = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit == b'0');
    if is_blank(value.as_bytes()) {
        TextProblem::EmptyCell { column: column + 1 }
    } else if value.split_once(',').is_some_and(|(whole, rest)| is_hour(whole) && is_zeros(rest)) {
        TextProblem::DecimalCommas
    } else if value.split('#').any(is_hour) {
        TextProblem::CommentedRecord
    } else {
        TextProblem::BadHour { found: excerpt(value) }
    }
}
