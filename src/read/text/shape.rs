//! The one test of what may be skipped. A line that looks like a title, a comment or a border is
//! still a row if it has the shape of the data, since skipping it would shift every later answer.
//!
//! ```text
//! data                line                 is
//! 16 hours a row      #REF!,3,...,6        a row: 16 words, and most are hours or marks
//! 16 hours a row      --- --- --- ---      a border
//! 4 hours a row       --- --- --- ---      a row
//! 4 hours a row       tbd tbd tbd tbd      a row: its 4 words are all alike
//! 16 hours a row      #12,3,...,6          a comment: a digit follows the #
//! under a header      #12,3,...,6          a row: a record's id may start with #
//! ```

use super::missing::has_room_for_a_board;
use crate::notation::{fields, parse_turns};
use crate::read::lexer::{Dialect, MARK, count};
use crate::read::marks::{is_mark, is_null, is_plain_comment};
use crate::read::marks::{is_plain_error_cell, may_be_error_cell};
use crate::rules::CLOCKS;

/// A line with so many hours is a case or a damaged one, whatever else it holds.
pub const MANY_HOURS: usize = CLOCKS / 2;

/// What a row of the data looks like, and where the line in question stands.
#[derive(Clone, Copy)]
pub enum Shape {
    /// There is no header. In a CSV of one column, a whole case is one cell.
    Loose {
        words: usize,
        is_one_column: bool,
    },
    AboveHeader {
        columns: usize,
    },
    UnderHeader {
        columns: usize,
        dialect: &'static Dialect,
    },
}

impl Shape {
    /// Whether a line has this shape. It must then be read as a row, or refused.
    pub fn matches(self, line: &[u8]) -> bool {
        let is_record = |columns, dialect: &Dialect| {
            let has_every_cell =
                !dialect.is_spaced() && count(dialect.delimiter, line) + 1 >= columns;
            has_every_cell || hours_and_nulls(fields(&String::from_utf8_lossy(line))) >= MANY_HOURS
        };
        let (row_length, line) = match self {
            Self::UnderHeader { columns, dialect } if is_record(columns, dialect) => return true,
            // The first word may be an id such as `#7`.
            Self::UnderHeader { columns, .. } if !line.starts_with(b"# ") => (columns, line),
            Self::UnderHeader { columns: length, .. }
            | Self::AboveHeader { columns: length }
            | Self::Loose { words: length, .. } => (length, before_plain_comment(line)),
        };
        let text = String::from_utf8_lossy(line);
        let Some(first) = fields(&text).next() else { return false };
        let (mut words, mut values, mut are_alike) = (0, 0, true);
        for word in fields(&text) {
            words += 1;
            values += usize::from(is_mark(word) || parse_turns(word).is_some());
            are_alike &= word == first;
        }
        if words == 1 {
            return self.is_lone_value(first) || (row_length == 1 && values == 1);
        }
        // Around a header, like words are a rule such as `=== ===`, or the upper level of its names.
        let are_alike = are_alike && matches!(self, Self::Loose { .. });
        let is_as_long = words == row_length || words % CLOCKS == 0;
        let has_empty_cells_too = words < CLOCKS && values == words && has_room_for_a_board(line);
        (is_as_long && (are_alike || 2 * values > words)) || has_empty_cells_too
    }

    /// Whether a word that is alone on its line stands for a whole board.
    fn is_lone_value(self, word: &str) -> bool {
        let is_one_column = matches!(self, Self::Loose { is_one_column: true, .. });
        match word.as_bytes() {
            cell @ [MARK, ..] => {
                is_plain_error_cell(cell) || (is_one_column && may_be_error_cell(word))
            }
            // Three dashes or more are a border.
            [b'-', b'-', b'-', ..] => false,
            _ => is_mark(word),
        }
    }
}

pub fn hours_and_nulls(words: impl Iterator<Item = impl AsRef<str>>) -> usize {
    let is_value = |word: &str| parse_turns(word).is_some() || is_null(word.as_bytes());
    words.filter(|word| is_value(word.as_ref())).count()
}

fn before_plain_comment(line: &[u8]) -> &[u8] {
    // The last `#` of `#####` starts nothing.
    let starts_comment =
        |&at: &usize| !line[..at].ends_with(&[MARK]) && is_plain_comment(&line[at..]);
    &line[..memchr::memchr_iter(MARK, line).find(starts_comment).unwrap_or(line.len())]
}
