//! Names the reason why some text is not hours.

use super::empty_cells::first_empty_column;
use crate::notation::{fields, parse_turns};
use crate::read::TextProblem;
use crate::read::lexer::{Row, are_hours, is_blank, is_hour};
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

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

/// The error for the first line of `text`, which is a comment or an error cell.
#[cold]
pub fn unclear_hash(text: &[u8]) -> TextProblem {
    TextProblem::UnclearComment { found: first_word(text) }
}

/// The error for the first line of `text`, which is a border in several words.
#[cold]
pub fn broken_border(text: &[u8]) -> TextProblem {
    TextProblem::BrokenBorder { found: first_word(text) }
}

fn first_word(text: &[u8]) -> String {
    let line = text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or(text);
    excerpt(fields(&String::from_utf8_lossy(line)).next().unwrap_or_default())
}

/// Checks that a row with under 16 hours is a part of a case, and not a case with empty cells.
#[inline(always)]
pub fn check_for_empty_cell(row: &Row) -> Result<(), TextProblem> {
    let empty = (2..CLOCKS).contains(&row.len()).then(|| first_empty_column(row.text)).flatten();
    empty.map_or(Ok(()), |column| Err(TextProblem::EmptyCell { column }))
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
