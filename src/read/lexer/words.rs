//! The words that tools and people write where a value should be.

use super::comment::Hash;
use crate::notation::{fields, separates};

/// How databases, spreadsheets and data libraries write a null. Letter case does not matter.
const NULLS: [&str; 10] =
    ["NA", "N/A", "NaN", "NULL", "None", "<NA>", "#N/A", "\\N", ".", "missing"];

pub fn is_null(word: &[u8]) -> bool {
    NULLS.iter().any(|null| null.as_bytes().eq_ignore_ascii_case(word))
}

/// Whether a cell is empty or holds a null.
pub fn is_missing(cell: &[u8]) -> bool {
    let holds_null = |text: &str| is_null(text.trim_matches(separates).as_bytes());
    is_blank(cell) || str::from_utf8(cell).is_ok_and(holds_null)
}

/// Whether a word is a *mark*: a null, a run of `?` or of `-`, or a word that starts with `#`, as a
/// spreadsheet's error cell does.
pub fn is_mark(word: &str) -> bool {
    let is_run_of = |sign| word.bytes().all(|byte| byte == sign);
    is_null(word.as_bytes())
        || is_run_of(b'?')
        || is_run_of(b'-')
        || (word.starts_with('#') && Hash::of_comment(word.as_bytes()) != Hash::Comment)
}

#[inline]
pub fn is_ascii_separator(byte: u8) -> bool {
    byte.is_ascii() && separates(byte.into())
}

/// Whether some text is nothing but separators.
#[inline]
pub fn is_blank(text: &[u8]) -> bool {
    match text.iter().find(|&&byte| !is_ascii_separator(byte)) {
        Some(wide) if !wide.is_ascii() => fields(&String::from_utf8_lossy(text)).next().is_none(),
        other => other.is_none(),
    }
}
