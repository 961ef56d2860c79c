//! Which lines before the data hold no case.

use super::diagnose::{is_missing, is_number};
use crate::read::lexer::{End, Row, are_hours, is_opening};
use crate::rules::CLOCKS;

/// Whether a row is a list of hours. Its line is then data however it goes on.
pub fn is_list(row: &Row) -> bool {
    let is_closed = row.extent.end == End::Bracket;
    let is_opened = row.text.trim_ascii().first().is_some_and(is_opening);
    is_opened && is_closed && row.len() > 1 && row.is_all_hours
}

pub fn has_no_letters_or_digits(line: &[u8]) -> bool {
    !String::from_utf8_lossy(line).contains(|c: char| c.is_alphanumeric() || c == '#')
}

/// Whether a line under a header is drawn there, and is no record of signs for missing values.
pub fn is_rule(line: &[u8]) -> bool {
    has_no_letters_or_digits(line) && !line.iter().any(|byte| b",;\t".contains(byte))
}

/// Whether a line before the data can be skipped without losing a case. A title has no
/// number as a word of its own, though it may have one in parentheses: `Cases (3 of them)`.
pub fn is_title(line: &Row) -> bool {
    let encloses = |byte: Option<&u8>| byte.is_some_and(|byte| b"(){}|'".contains(byte));
    let is_bare = |nth| !encloses(line.gap(nth).last()) && !encloses(line.gap(nth + 1).first());
    let has_bare_number = (0..line.len()).any(|nth| is_number(&line.word(nth)) && is_bare(nth));
    let has_grid_row = line.turns.windows(4).any(are_hours);
    let is_all_numbers = line.len() > 0 && line.words().all(|it| is_number(&it) || is_missing(&it));
    // Such as 12:6:6:...: hours with a separator that the grammar lacks.
    let text = String::from_utf8_lossy(line.text);
    let is_garbled_case =
        !text.contains(char::is_alphabetic) && text.matches(char::is_numeric).count() >= CLOCKS;
    let has_error_cell = text.contains('#');
    !(has_bare_number || has_grid_row || is_all_numbers || is_garbled_case || has_error_cell)
}
