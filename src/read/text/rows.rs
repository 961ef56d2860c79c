//! From bytes to rows: where a row ends, which line it is on, and what break comes before it.

use std::borrow::Cow;

use super::cells;
use crate::notation::{CLOSING_BRACKETS, OPENING_BRACKETS, fields};
use crate::read::{StreamError, TextProblem};

/// The longest row, in bytes of UTF-8 without its end.
pub const MAX_ROW: usize = 1 << 20;

/// Bytes that have arrived and are not yet read.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub bytes: &'a [u8],
    /// No more will come, or no more can help, so the last row ends where the bytes do.
    pub is_final: bool,
}

/// The bytes of a line or a row, and what follows its end.
#[derive(Clone, Copy)]
pub struct Cut<'a> {
    pub bytes: &'a [u8],
    pub at_bracket: bool,
    pub rest: Text<'a>,
}

pub fn ends_row(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r') || CLOSING_BRACKETS.contains(&byte.into())
}

impl<'a> Text<'a> {
    pub fn skip(self, length: usize) -> Self {
        Self { bytes: &self.bytes[length..], ..self }
    }

    /// The first line, if all of it has arrived.
    pub fn line(self) -> Option<Cut<'a>> {
        self.cut(memchr::memchr2(b'\n', b'\r', self.bytes))
    }

    /// Every line that has arrived whole.
    pub fn lines(mut self) -> impl Iterator<Item = Cut<'a>> {
        std::iter::from_fn(move || self.line().inspect(|line| self = line.rest))
    }

    /// The first row, if all of it has arrived. A bracket in a comment ends nothing.
    pub fn row(self) -> Option<Cut<'a>> {
        match self.bytes.iter().position(|&byte| ends_row(byte) || byte == b'#') {
            Some(at) if self.bytes[at] == b'#' => self.line(),
            end => self.cut(end),
        }
    }

    fn cut(self, end: Option<usize>) -> Option<Cut<'a>> {
        let length = self.bytes.len();
        let is_over = length > MAX_ROW || (self.is_final && length > 0);
        let end = end.or(is_over.then_some(length))?;
        let (end_length, at_bracket) = match self.bytes[end..] {
            [] => (0, false),
            [b'\r', b'\n', ..] => (2, false),
            [b'\r' | b'\n', ..] => (1, false),
            _ => (1, true),
        };
        Some(Cut { bytes: &self.bytes[..end], at_bracket, rest: self.skip(end + end_length) })
    }
}

/// Checks a row's length, and that it is text. A title or a comment may be in any encoding.
pub fn decode(bytes: &[u8], line: u64) -> Result<Cow<'_, str>, StreamError> {
    if bytes.len() > MAX_ROW {
        Err(TextProblem::LineTooLong.at(line))
    } else if memchr::memchr(0, bytes).is_some() {
        Err(TextProblem::NotText.at(line))
    } else {
        Ok(String::from_utf8_lossy(bytes))
    }
}

/// What stands between two rows besides a line end. The default is no break.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Break {
    brackets: u64,
    blank_lines: u64,
}

/// A row with at least one value, without its comment.
#[derive(Clone)]
pub struct Row<'a> {
    pub text: Cow<'a, str>,
    pub line: u64,
    pub after: Break,
}

/// Where in the input the next row starts.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub lines_ended: u64,
    /// An earlier row of this line ended at a bracket.
    pub is_mid_line: bool,
    pub since_last_row: Break,
}

impl Place {
    pub fn line(self) -> u64 {
        self.lines_ended + 1
    }

    /// The line on which an input that ends here ends.
    pub fn last_line(self) -> u64 {
        self.lines_ended + u64::from(self.is_mid_line)
    }

    /// Moves past a row's `text`, and returns the row unless it has no values.
    pub fn pass<'a>(&mut self, text: &'a str, at_bracket: bool) -> Option<Row<'a>> {
        let (line, values) = (self.line(), cells::without_comment(text));
        let row = fields(values).next().map(|_| Row {
            text: values.into(),
            line,
            after: std::mem::take(&mut self.since_last_row),
        });
        if at_bracket {
            self.since_last_row.brackets += 1;
        } else {
            let is_blank = row.is_none()
                && !self.is_mid_line
                && values.len() == text.len()
                && !text.contains(OPENING_BRACKETS);
            self.since_last_row.blank_lines += u64::from(is_blank);
            self.lines_ended += 1;
        }
        self.is_mid_line = at_bracket;
        row
    }
}
