//! What can be told about a line of text without knowing the lines around it.

use crate::notation::fields;
use crate::rules::CLOCKS;

/// What spreadsheets save for a cell in error. As a comment, one would hide its row.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

/// Splits off the first line, and drops its LF, CRLF or CR.
pub fn split_first(text: &[u8]) -> (&[u8], &[u8]) {
    let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    match text.split_at(end) {
        (line, [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest) => (line, rest),
    }
}

pub fn without_comment(line: &str) -> &str {
    match line.find('#') {
        Some(at) if !CELL_ERRORS.iter().any(|error| line[at..].starts_with(error)) => &line[..at],
        _ => line,
    }
}

/// Whether a line before the data can be skipped without losing a case.
pub fn is_title(line: &str) -> bool {
    // Such as 12|6|6|...: hours with a separator that the grammar lacks.
    let garbled_case =
        !line.contains(char::is_alphabetic) && line.matches(char::is_numeric).count() >= CLOCKS;
    !garbled_case && !fields(line).any(|field| is_number(field) || CELL_ERRORS.contains(&field))
}

/// Whether a header numbers its 16 columns, and not in rising order: as `c0 c1 c10 c11 ...`,
/// which a tool that sorts columns by name leaves.
pub fn shuffles_clocks(header: &str) -> bool {
    let stem = |name| str::trim_end_matches(name, |c: char| c.is_ascii_digit());
    let first_stem = fields(header).next().map_or("", stem);
    let number = |name: &str| name.strip_prefix(first_stem)?.parse::<u32>().ok();
    let numbers: Option<Vec<u32>> = fields(header).map(number).collect();
    numbers.is_some_and(|numbers| numbers.len() == CLOCKS && !numbers.is_sorted())
}

/// Wider than hours and counts, so that a row of `3.0` or `-3` is refused and not skipped.
pub fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok()
}
