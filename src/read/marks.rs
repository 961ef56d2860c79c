//! The words that tools and people write where a value should be.

use crate::notation::{fields, separates};

/// How databases, spreadsheets and data libraries write a null. Letter case does not matter.
const NULLS: [&str; 10] =
    ["NA", "N/A", "NaN", "NULL", "None", "<NA>", "#N/A", "\\N", ".", "missing"];

/// No spreadsheet has a longer error cell.
const LONGEST_ERROR_CELL: usize = 32;

pub fn is_null(word: &[u8]) -> bool {
    NULLS.iter().any(|null| null.as_bytes().eq_ignore_ascii_case(word))
}

/// Whether a word is a *mark*: a null, a run of `?` or of `-`, or what may be a spreadsheet's error
/// cell, such as `#REF!`, `#NV` or `#####`.
pub fn is_mark(word: &str) -> bool {
    let is_run_of = |sign| word.bytes().all(|byte| byte == sign);
    is_null(word.as_bytes())
        || is_run_of(b'?')
        || is_run_of(b'-')
        || (word.starts_with('#') && !is_plain_comment(word.as_bytes()))
}

/// Whether text that starts with `#` can only be a comment, as a separator or a digit comes next.
#[inline]
pub fn is_plain_comment(text: &[u8]) -> bool {
    text.get(1).is_none_or(|&next| next.is_ascii_digit() || is_ascii_separator(next))
}

#[inline]
pub fn is_ascii_separator(byte: u8) -> bool {
    byte.is_ascii() && separates(byte.into())
}

/// Whether text that starts with `#` can only be an error cell. Its first word is then `#N/A`, or
/// has no small letter and ends in `!` or `?`, as `#DIV/0!` and `#NAME?` do.
#[inline]
pub fn is_plain_error_cell(text: &[u8]) -> bool {
    let start = &text[..text.len().min(LONGEST_ERROR_CELL)];
    // This settles a comment such as `#ok`, which may stand on every row, without decoding it.
    let mut first_word = start.iter().take_while(|&&byte| !is_ascii_separator(byte));
    if is_plain_comment(text) || !first_word.any(|byte| matches!(byte, b'/' | b'!' | b'?')) {
        return false;
    }
    fields(&String::from_utf8_lossy(start)).next().is_some_and(|word| {
        is_null(word.as_bytes()) || (word.ends_with(['!', '?']) && may_be_error_cell(word))
    })
}

/// Whether a word may be an error cell in some language. Spreadsheets write them in capitals.
pub fn may_be_error_cell(word: &str) -> bool {
    word.starts_with('#') && is_mark(word) && !word.contains(char::is_lowercase)
}
