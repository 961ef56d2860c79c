//! How the cases of a text with no header are laid out. The first case shows it.

use super::shape::Shape;
use crate::notation::fields;
use crate::read::lexer::{Halt, Text, count, unless_bad};
use crate::rules::CLOCKS;

/// The last title above the data.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Title {
    #[default]
    None,
    /// One word, such as `board`, which may be the header of a CSV of one column.
    ColumnName,
    /// Sixteen words, which may be a header that does not number the clocks.
    ClockNames,
    Other,
}

impl Title {
    pub fn of(words: usize) -> Self {
        match words {
            1 => Self::ColumnName,
            CLOCKS => Self::ClockNames,
            _ => Self::Other,
        }
    }
}

/// A CSV of one column writes a null as a blank line, so there such a line is no mere gap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Each case is one double-quoted cell on a line: a CSV of one column.
    QuotedCells,
    /// Each case is one row, under a title of one word: perhaps a CSV of one column.
    NamedColumn,
    /// Rows of so many words.
    Rows(usize),
}

impl Layout {
    /// The layout of the data that `text` starts with, whose first row has so many words.
    pub fn of(text: Text, words: usize, title: Title) -> Result<Self, Halt> {
        Ok(if starts_with_quoted_case(text)? {
            Self::QuotedCells
        } else if words == CLOCKS && title == Title::ColumnName {
            Self::NamedColumn
        } else {
            Self::Rows(words)
        })
    }

    #[inline]
    pub fn words(self) -> usize {
        if let Self::Rows(words) = self { words } else { CLOCKS }
    }

    #[inline]
    pub fn is_one_column(self) -> bool {
        !matches!(self, Self::Rows(_))
    }

    pub fn shape(self) -> Shape {
        Shape::Loose { words: self.words(), is_one_column: self.is_one_column() }
    }
}

/// Whether the first line is one double-quoted cell of 16 words.
pub fn starts_with_quoted_case(text: Text) -> Result<bool, Halt> {
    // Any other line need not have ended, as a list of cases may be read before it does.
    if !text.bytes.starts_with(b"\"") {
        return Ok(false);
    }
    Ok(unless_bad(text.line())?.is_some_and(|(line, _)| {
        line.trim_ascii_end().ends_with(b"\"")
            && count(b'"', line) == 2
            && fields(&String::from_utf8_lossy(line)).count() == CLOCKS
    }))
}
