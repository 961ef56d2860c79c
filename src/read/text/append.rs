//! Copies a table for `--append`: each record as it came, with one more cell.

use super::columns::Columns;
use crate::read::Found;
use crate::read::lexer::{Record, Text};

/// The name of the new column.
pub const ANSWERS: &str = "presses";

/// What the input is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Answers,
    Append,
}

/// Which inputs are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    TablesAndLooseText,
    /// There must be a header, and every row must fit it, or an answer would have no column.
    TablesOnly,
}

impl Purpose {
    pub fn grammar(self) -> Grammar {
        match self {
            Self::Answers => Grammar::TablesAndLooseText,
            Self::Append => Grammar::TablesOnly,
        }
    }

    pub fn copier(self, columns: &Columns) -> Option<Copier> {
        let (delimiter, width) = (columns.dialect.delimiter, columns.width);
        (self == Self::Append).then_some(Copier { delimiter, width })
    }

    /// The text that may be read now. A record is copied with its line end, so it waits for the LF
    /// that may follow one CR or two.
    pub fn ready(self, mut text: Text) -> Text {
        if self == Self::Append && !text.is_final {
            let crs = text.bytes.iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
            text.bytes = &text.bytes[..text.bytes.len() - crs];
        }
        text
    }
}

/// A record's text, before the place of its answer and after.
type Parts<'a> = (&'a [u8], &'a [u8]);

#[derive(Clone, Copy)]
pub struct Copier {
    delimiter: u8,
    /// The new cell follows so many, which keeps a closing delimiter last.
    width: usize,
}

impl Copier {
    /// Copies a case's record, with a gap for its answer.
    #[inline(always)]
    pub fn case(self, record: Parts, found: &mut Found) {
        self.join(record, "", &mut found.copy);
        found.gaps.push(found.copy.len() - record.1.len());
    }

    /// Copies any other record, with this as its new cell.
    pub fn other(self, record: &Record, cell: &str, out: &mut Vec<u8>) {
        self.join(record.split_after(self.width.min(record.len())), cell, out);
    }

    #[inline(always)]
    fn join(self, (before, after): Parts, cell: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(before);
        out.push(self.delimiter);
        out.extend_from_slice(cell.as_bytes());
        out.extend_from_slice(after);
    }
}

/// Whether a first line, such as `sep=;`, tells Excel the delimiter. It is kept.
pub fn names_the_delimiter(line: &[u8]) -> bool {
    let start = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked("sep=".len());
    start.is_some_and(|(key, value)| {
        key.eq_ignore_ascii_case(b"sep=")
            && value.first().is_some_and(|it| !it.is_ascii_alphanumeric() && !b"\r\n".contains(it))
    })
}
