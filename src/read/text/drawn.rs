//! Lines that are drawn around a table or in it, and so are no records.

use crate::notation::DELIMITERS;
use crate::read::lexer::Record;

/// Whether a line is a border, such as `+----+----+` or `└────┘`, or a Markdown fence.
pub fn is_drawn(line: &[u8]) -> bool {
    if line.first().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let Ok(line) = str::from_utf8(line).map(str::trim) else { return false };
    let is_box = |c| ('\u{2500}'..='\u{257f}').contains(&c);
    let is_delimiter = |c| u8::try_from(c).is_ok_and(|byte| DELIMITERS.contains(&byte));
    if line.starts_with("```") || line.starts_with("~~~") {
        return line.trim_start_matches(['`', '~', ' ']).chars().all(char::is_alphabetic);
    }
    // One or two dashes may stand for a missing value.
    line.chars().all(|c| matches!(c, '-' | '=' | '+' | ':' | ' ') || is_box(c) || is_delimiter(c))
        && (["---", "===", "+-", "+="].iter().any(|it| line.contains(it)) || line.contains(is_box))
}

/// Whether each cell is dashes, as in `|:--|--:|`. A delimiter may also stand at either end.
pub fn is_rule(record: &Record) -> bool {
    let is_dashes = |cell: &str| cell.contains('-') && cell.trim_matches(['-', ':']).is_empty();
    (0..record.len()).all(|nth| {
        let cell = record.value(nth);
        is_dashes(&cell) || (cell.is_empty() && (nth == 0 || nth + 1 == record.len()))
    })
}
