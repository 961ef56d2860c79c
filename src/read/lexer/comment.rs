//! Where a comment starts. A `#` may also start a spreadsheet's error cell, which stands in place of a
//! value, so what follows it decides.

use super::without_bom;
use super::words::{is_ascii_separator, is_null};
use crate::notation::fields;

pub const HASH: u8 = b'#';

/// No spreadsheet has a longer error cell.
const LONGEST_ERROR_CELL: usize = 32;

/// What a `#` starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hash {
    /// `# note` or `#12`: a separator or a digit follows, so it can only be a comment.
    Comment,
    /// `#old`: a comment, which is also a word.
    Word,
    /// `#NV`, `#First` or `#####`: a comment, or an error cell in some language.
    Unclear,
    /// `#N/A`, `#DIV/0!` or `#NAME?`: it can only be an error cell.
    ErrorCell,
}

impl Hash {
    /// Takes the text from the `#` on.
    #[inline(always)]
    pub fn at(text: &[u8]) -> Self {
        match Self::of_comment(text) {
            Self::Comment => Self::Comment,
            _ if is_error_cell(&text[..text.len().min(LONGEST_ERROR_CELL)]) => Self::ErrorCell,
            kind => kind,
        }
    }

    /// The same, for text that is known not to be an [`ErrorCell`](Self::ErrorCell).
    #[inline(always)]
    pub fn of_comment(text: &[u8]) -> Self {
        match text[1..] {
            [] | [b' ' | b'0'..=b'9', ..] => Self::Comment,
            [b'A'..=b'Z' | HASH, ..] => Self::Unclear,
            [next, ..] if is_ascii_separator(next) => Self::Comment,
            [0x80..=0xFF, ..] if starts_with_wide_capital(&text[1..]) => Self::Unclear,
            _ => Self::Word,
        }
    }
}

/// Spanish starts its error cells with `¡` or `¿`.
fn starts_with_wide_capital(text: &[u8]) -> bool {
    let first = String::from_utf8_lossy(&text[..text.len().min(4)]);
    first.starts_with(|c: char| c.is_uppercase() || "¡¿".contains(c))
}

/// Whether the first word is `#N/A`, or has no small letter and ends in `!` or `?`.
#[inline]
fn is_error_cell(text: &[u8]) -> bool {
    // This settles a comment such as `#ok`, which may stand on every row, without decoding it.
    let mut first_word = text.iter().take_while(|&&byte| !is_ascii_separator(byte));
    first_word.any(|byte| matches!(byte, b'/' | b'!' | b'?'))
        && fields(&String::from_utf8_lossy(text)).next().is_some_and(|word| {
            let is_shouted = word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
            is_shouted || is_null(word.as_bytes())
        })
}

/// A line up to its comment, which any `#` starts unless it can only be an error cell.
pub fn before_comment(line: &[u8]) -> &[u8] {
    before_hash(line, |at| Hash::at(&line[at..]) != Hash::ErrorCell)
}

/// A line up to the first `#` that can only be a comment. The last `#` of `#####` starts nothing.
pub fn before_sure_comment(line: &[u8]) -> &[u8] {
    before_hash(line, |at| {
        Hash::of_comment(&line[at..]) == Hash::Comment && !line[..at].ends_with(&[HASH])
    })
}

fn before_hash(line: &[u8], starts_comment: impl Fn(usize) -> bool) -> &[u8] {
    let start = memchr::memchr_iter(HASH, line).find(|&at| starts_comment(at));
    &line[..start.unwrap_or(line.len())]
}

/// Whether a line starts with a `#`, after any indent. Under a header, a comment can start only there.
#[inline(always)]
pub fn starts_with_hash(text: &[u8]) -> bool {
    without_bom(text).iter().find(|byte| !matches!(byte, b' ' | b'\t')) == Some(&HASH)
}

/// Where the text of a line such as `## id,c0` starts, if the line is a comment.
pub fn start_behind_hash(line: &[u8]) -> Option<usize> {
    let is_padding = |&&byte: &&u8| byte == b' ' || byte == HASH;
    let padding = without_bom(line).iter().take_while(is_padding).count();
    let start = line.len() - without_bom(line).len() + padding;
    line[..start].contains(&HASH).then_some(start)
}
