//! Quotes and delimiters are separators to the lexer, so with no header an empty cell leaves no word.
//! This finds such cells again, as they may stand for a board.
//!
//! ```text
//! ,,,              four empty cells, between delimiters
//! "" "" "" ""      four empty cells, between spaces: each is an *empty string*
//! [""12"", ...     none: a CSV has doubled the quotes around an hour
//! ```

use crate::notation::{DELIMITERS, fields};
use crate::read::lexer::{count, is_blank, is_opening, is_quote};
use crate::rules::CLOCKS;

pub fn ends_cell(byte: &u8) -> bool {
    *byte == b' ' || DELIMITERS.contains(byte)
}

/// How many strings in a row's text have no word, such as `""`, `''` and `" "`.
#[inline]
pub fn empty_strings(text: &[u8]) -> usize {
    if memchr::memchr2(b'"', b'\'', text).is_none() {
        return 0;
    }
    let (mut strings, mut is_in_string, mut has_just_opened) = (0, false, false);
    for cell in text.split(ends_cell) {
        let cell = &cell[cell.iter().take_while(|byte| is_opening(byte)).count()..];
        let is_lone_quote = matches!(cell, [byte] if is_quote(byte));
        let is_empty = matches!(cell, b"\"\"" | b"''" | b"\"\"\"\"");
        strings += usize::from(is_empty || (is_lone_quote && has_just_opened));
        if !cell.is_empty() {
            is_in_string ^= cell.iter().filter(|byte| is_quote(byte)).count() % 2 == 1;
            has_just_opened = is_lone_quote && is_in_string;
        }
    }
    strings
}

/// Whether a line has 16 cells or more, counting the empty ones.
pub fn has_room_for_a_board(line: &[u8]) -> bool {
    let cuts_enough = |delimiter| count(delimiter, line) >= CLOCKS - 1;
    line.len() >= CLOCKS - 1
        && (DELIMITERS.into_iter().any(cuts_enough) || cells_between_spaces(line) >= Some(CLOCKS))
}

/// How many words and empty strings a line has. It is `None` if the line has no empty string, or is
/// too short for 16 cells.
#[inline]
fn cells_between_spaces(line: &[u8]) -> Option<usize> {
    let empty = if line.len() < 2 * CLOCKS { 0 } else { empty_strings(line) };
    (empty > 0).then(|| empty + fields(&String::from_utf8_lossy(line)).count())
}

/// The first empty cell, counted from 1, of a row that has 16. The row may have a delimiter after
/// the last, or at both ends.
#[inline]
pub fn first_empty_column(row: &[u8]) -> Option<usize> {
    // A comma before a bracket stands between lists, not cells.
    let row = Some(row).filter(|row| row.len() >= CLOCKS)?.rsplit(is_opening).next()?;
    let mut counts = DELIMITERS.into_iter().map(|delimiter| (delimiter, count(delimiter, row)));
    let nth = match counts.find(|(_, count)| (15..=17).contains(count)) {
        Some((delimiter, count)) => {
            let cells = row.split(|&byte| byte == delimiter).skip(usize::from(count == 17));
            cells.take(CLOCKS).position(is_blank)
        }
        None if cells_between_spaces(row) == Some(CLOCKS) => {
            row.split(ends_cell).filter(|cell| !cell.is_empty()).position(is_blank)
        }
        None => None,
    };
    nth.map(|nth| nth + 1)
}
