//! Lines that are drawn around a table or in it.

use crate::read::lexer::{End, Row};
use crate::rules::CLOCKS;

/// Whether a line is a border, such as `+----+----+` or `└────┘`, or a Markdown fence.
pub fn is_drawn(line: &[u8]) -> bool {
    if line.first().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let Ok(line) = str::from_utf8(line) else { return false };
    // A spreadsheet pads the line with empty cells.
    let line = line.trim().trim_start_matches('\u{feff}').trim_end_matches([',', ';']);
    if line.starts_with("```") || line.starts_with("~~~") {
        return line.trim_start_matches(['`', '~', ' ']).chars().all(char::is_alphabetic);
    }
    let is_box = |c| ('\u{2500}'..='\u{257f}').contains(&c);
    // A row of empty cells has only upright lines, and one or two dashes may be a missing value.
    let is_level = |c| is_box(c) && !UPRIGHT.contains(&c);
    line.chars().all(|c| matches!(c, '-' | '=' | '+' | ':' | '|' | ' ') || is_box(c))
        && (["---", "===", "+-", "+="].iter().any(|it| line.contains(it))
            || line.contains(is_level))
}

/// What stands between the cells of a boxed table.
pub const UPRIGHT: [char; 4] = ['│', '┃', '┆', '║'];

/// Whether a row of loose text is drawn. Sixteen words of dashes may be a board that is unknown.
#[inline]
pub fn is_border(row: &Row) -> bool {
    !row.is_all_hours && row.len() != CLOCKS && row.extent.end != End::Bracket && is_drawn(row.text)
}
