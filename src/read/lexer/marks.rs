//! What a `#` starts. It may be a comment, a spreadsheet's error cell, a label or a column's name.

use crate::notation::{DELIMITERS, separates};

pub const MARK: u8 = b'#';

const KNOWN_ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// `# seen` is always a comment.
    Spaced,
    /// `#N/A` is never one.
    KnownError,
    /// `#NV` and `#####` are error cells in a row that has its other cells, and else comments.
    Word,
    /// `#7` and `#` are labels in a column that is no clock's, and else comments.
    Label,
}

impl Mark {
    /// The mark that some text starts with, after any white space.
    #[inline]
    pub fn of(text: &[u8]) -> Option<Self> {
        match text {
            [first, ..] if first.is_ascii_graphic() && *first != MARK => None,
            _ => Self::after_indent(text),
        }
    }

    fn after_indent(mut text: &[u8]) -> Option<Self> {
        while let Some(space) = first_char(text).filter(|&c| c.is_whitespace() || c == '\u{feff}') {
            text = &text[space.len_utf8()..];
        }
        let rest = text.strip_prefix(&[MARK])?;
        let is_number = rest.iter().find(|&&byte| byte != MARK).is_some_and(u8::is_ascii_digit);
        Some(match rest.first() {
            Some(b' ') => Self::Spaced,
            Some(b'A'..=b'Z') if KNOWN_ERRORS.iter().any(|it| text.starts_with(it.as_bytes())) => {
                Self::KnownError
            }
            Some(&next) if !(is_number || next.is_ascii() && separates(next.into())) => Self::Word,
            _ => Self::Label,
        })
    }

    pub fn may_be_error(self) -> bool {
        matches!(self, Self::KnownError | Self::Word)
    }
}

/// Where a line has no word `before` its `#`, and this comes `after`: the delimiter under which the
/// `#` is a column's name. It is one in `#;c0` and in `| # | c0`, but not in `# c0;c1` or `# | c0`.
pub fn delimiter_of_name(before: &[u8], after: &[u8]) -> Option<u8> {
    let spaces = after.iter().take_while(|&&byte| byte == b' ').count();
    let next = *after.get(spaces).filter(|next| DELIMITERS.contains(next))?;
    (spaces == 0 || !before.is_empty()).then_some(next)
}

/// Where the text of a line's comment starts, after its `#` and any spaces.
pub fn start_of_comment(line: &[u8]) -> usize {
    let after_mark = line.iter().position(|&byte| byte == MARK).map_or(0, |at| at + 1);
    after_mark + line[after_mark..].iter().take_while(|&&byte| byte == b' ').count()
}

#[inline]
pub fn first_char(text: &[u8]) -> Option<char> {
    match text.first()? {
        ascii if ascii.is_ascii() => Some(char::from(*ascii)),
        _ => text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next(),
    }
}
