//! Names the reason why some text is not hours.

use crate::notation::{DELIMITERS, fields, parse_turns};
use crate::read::TextProblem;
use crate::read::lexer::{Row, are_hours, count, is_blank, is_hour, is_opening};
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

/// How some files that are not text start, what they are, and how to get text from them.
/// A `?` stands for any byte.
const SIGNATURES: [(&[u8], &str, &str); 6] = [
    (b"\x1f\x8b", "gzip data", "unpack it first, as with `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "zstd data", "unpack it first, as with `zstd -dc`"),
    (b"\xfd7zXZ", "xz data", "unpack it first, as with `xz -dc`"),
    (b"BZh?1AY&SY", "bzip2 data", "unpack it first, as with `bzip2 -dc`"),
    (b"PK\x03\x04", "a workbook or a zip archive", "save a spreadsheet as CSV, or unzip it"),
    (b"PAR1\x15", "a Parquet file", "make a CSV file with `pandas.read_parquet(FILE).to_csv(OUT)`"),
];

pub fn check_signature(input: &[u8]) -> Result<(), TextProblem> {
    let starts_with = |start: &[u8]| {
        input.len() >= start.len() && start.iter().zip(input).all(|(&a, &b)| a == b'?' || a == b)
    };
    let signature = SIGNATURES.iter().find(|(start, ..)| starts_with(start));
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

/// What is wrong with a line that looks like a title or a comment, but may be a row.
pub fn first_bad_word(line: &[u8]) -> TextProblem {
    let text = String::from_utf8_lossy(line);
    let word = fields(&text).find(|word| parse_turns(word).is_none());
    TextProblem::BadHour { found: excerpt(word.unwrap_or(&text)) }
}

/// Checks that a row with under 16 hours is a part of a case, and not a case with empty cells.
#[inline(always)]
pub fn check_for_empty_cell(row: &Row) -> Result<(), TextProblem> {
    let empty = (2..CLOCKS).contains(&row.len()).then(|| empty_column(row.text)).flatten();
    empty.map_or(Ok(()), |column| Err(TextProblem::EmptyCell { column }))
}

/// The first empty cell of a row that has 16, and perhaps a delimiter after the last or at both ends.
#[inline]
fn empty_column(row: &[u8]) -> Option<usize> {
    // A comma before a bracket stands between lists, not cells.
    let row = Some(row).filter(|row| row.len() >= CLOCKS)?.rsplit(is_opening).next()?;
    let mut counts = DELIMITERS.into_iter().map(|delimiter| (delimiter, count(delimiter, row)));
    let (delimiter, count) = counts.find(|(_, count)| (15..=17).contains(count))?;
    let cells = row.split(|&byte| byte == delimiter).skip(usize::from(count == 17));
    cells.take(CLOCKS).position(is_blank).map(|nth| nth + 1)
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
