//! What the lines that are drawn around a table, or in it, look like.

use crate::notation::fields;
use crate::rules::CLOCKS;

/// What stands between the cells of a boxed table.
pub const UPRIGHT: [char; 4] = ['│', '┃', '┆', '║'];

/// Whether a line looks like a border, such as `+----+----+` or `└────┘`, or a Markdown fence.
pub fn is_border(line: &[u8]) -> bool {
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
    // A row of empty cells has only upright lines, and one or two dashes may be an unknown value.
    let is_level = |c| is_box(c) && !UPRIGHT.contains(&c);
    line.chars().all(|c| matches!(c, '-' | '=' | '+' | ':' | '|' | ' ') || is_box(c))
        && (["---", "===", "+-", "+="].iter().any(|it| line.contains(it))
            || line.contains(is_level))
}

/// Whether a line that [is a border](is_border) is a Markdown fence.
pub fn is_fence(line: &[u8]) -> bool {
    line.iter().any(|byte| b"`~".contains(byte))
}

/// Whether a line has nothing but dashes between its delimiters, and perhaps Markdown's colons.
pub fn is_dashed(line: &str, delimiter: u8) -> bool {
    line.contains('-') && line.bytes().all(|byte| b"-: ".contains(&byte) || byte == delimiter)
}

/// Whether a line looks like the rule under a header. Only in Markdown is one dash a cell enough.
pub fn is_rule(line: &str, delimiter: u8) -> bool {
    let dashes = if delimiter == b'|' { "-" } else { "--" };
    is_dashed(line, delimiter)
        && fields(line).all(|cell| cell.contains(dashes))
        && fields(line).count() >= CLOCKS
}
