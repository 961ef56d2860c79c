//! Counts the values among a line's words, to tell a damaged row from prose.
//!
//! ```text
//! #REF!,3,...,6      16 words, and all are hours or marks    a row
//! #NV,3,,,...,       2 words, both values, in 16 cells       a row
//! Boards for May     3 words, and none is a value            prose
//! ```

use super::empty_cells::has_room_for_a_board;
use crate::notation::{fields, parse_turns};
use crate::read::lexer::{Hash, is_mark, is_null};
use crate::rules::CLOCKS;

/// A line with so many hours is a case or a damaged one, whatever else it holds.
pub const MANY_HOURS: usize = CLOCKS / 2;

/// Whether most of a line's words are values, and it is as long as a row or as some whole cases.
/// A lone word counts if it stands for a whole board, as `?` and `#REF!` do.
pub fn is_row(line: &[u8], row_length: usize) -> bool {
    let text = String::from_utf8_lossy(line);
    let (mut words, mut values, mut last) = (0, 0, "");
    for word in fields(&text) {
        words += 1;
        values += usize::from(is_mark(word) || parse_turns(word).is_some());
        last = word;
    }
    match words {
        0 => false,
        1 if last.starts_with('#') => Hash::at(last.as_bytes()) == Hash::ErrorCell,
        // Three dashes or more are a border.
        1 => is_mark(last) && !last.starts_with("---"),
        ..CLOCKS if values == words && has_room_for_a_board(line) => true,
        _ => fills_a_row(words, row_length) && 2 * values > words,
    }
}

pub fn fills_a_row(words: usize, row_length: usize) -> bool {
    words == row_length || words.is_multiple_of(CLOCKS)
}

pub fn hours_and_nulls(words: impl Iterator<Item = impl AsRef<str>>) -> usize {
    let is_value = |word: &str| parse_turns(word).is_some() || is_null(word.as_bytes());
    words.filter(|word| is_value(word.as_ref())).count()
}
