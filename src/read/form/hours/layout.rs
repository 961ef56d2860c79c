//! How a case is laid out, which decides what the lines before it mean.

use super::{Hours, nulls};
use crate::notation::{DELIMITERS, fields};
use crate::read::cursor::Cursor;
use crate::read::lexer::{Halt, Lexer, MAX_ROW, Row, Text, count, is_quote, unless_bad};
use crate::rules::CLOCKS;

/// The last title above the data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Title {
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub rows: Rows,
    /// How many the first row has.
    pub words: usize,
    /// Whether no delimiter parts them.
    pub is_spaced: bool,
    /// Whether the input's first case is one element of the outermost list: an inner list, or a string.
    pub is_element: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    OneCase,
    /// A case a row, as one double-quoted cell: a CSV of one column, which writes a null as a blank line.
    QuotedColumn,
    /// A case a row, under a title of one word: perhaps such a CSV.
    NamedColumn,
    SeveralCases,
    Grid,
    /// A value a line.
    BareColumn,
    /// A value a line, and a list a case, as in indented JSON.
    Indented,
}

impl Layout {
    /// A case a row, and nothing else is known. A table's records count as this.
    pub const PLAIN: Self =
        Self { rows: Rows::OneCase, words: CLOCKS, is_spaced: false, is_element: false };

    pub fn is_one_column(self) -> bool {
        matches!(self.rows, Rows::QuotedColumn | Rows::NamedColumn)
    }
}

impl Hours {
    /// The layout of the case that starts here, if a row of hours or of 16 nulls does.
    pub fn layout_at(&self, lexer: &mut Lexer, at: Cursor) -> Result<Option<Layout>, Halt> {
        let Some(row) = unless_bad(lexer.row(at.text))? else { return Ok(None) };
        let words = row.len();
        let is_missing_board = || {
            words == CLOCKS && nulls::fill(&row) && !nulls::are_part_of_outermost_list(&row, &at)
        };
        if !((row.is_all_hours && words > 0) || is_missing_board()) {
            return Ok(None);
        }
        let is_spaced = words > 1 && !row.gap(1).iter().any(|byte| DELIMITERS.contains(byte));
        let is_element = match self.layout {
            None => match at.depth_of_first_word(&row) {
                ..=0 => false,
                1 => starts_with_string_of_hours(&row),
                _ => starts_inner_list(lexer, at)?,
            },
            Some(first) => first.is_element,
        };
        // A later case is in a column of cases only if the first was.
        let (may_be_quoted, is_in_column) = match self.layout {
            None => (true, self.title == Title::ColumnName),
            Some(first) => (first.rows == Rows::QuotedColumn, first.is_one_column()),
        };
        if may_be_quoted && starts_with_quoted_case(at.text)? {
            return Ok(Some(Layout {
                rows: Rows::QuotedColumn,
                words: CLOCKS,
                is_spaced,
                is_element,
            }));
        }
        let rows = match words {
            1 if nulls::after_indented_values(lexer, at, |row| row.is_all_hours)?.is_some() => {
                Rows::Indented
            }
            1 => Rows::BareColumn,
            ..CLOCKS => Rows::Grid,
            CLOCKS if is_in_column => Rows::NamedColumn,
            CLOCKS => Rows::OneCase,
            _ => Rows::SeveralCases,
        };
        Ok(Some(Layout { rows, words, is_spaced, is_element }))
    }
}

/// Whether the first 16 words of a row stand in one pair of quotes.
fn starts_with_string_of_hours(row: &Row) -> bool {
    let has_quote = |nth| row.gap(nth).iter().any(is_quote);
    row.len() >= CLOCKS && has_quote(0) && !has_quote(1) && has_quote(CLOCKS)
}

/// Whether exactly 16 words come before all but the outermost list have closed.
fn starts_inner_list(lexer: &mut Lexer, mut at: Cursor) -> Result<bool, Halt> {
    let (limit, mut words) = (at.tally.bytes + MAX_ROW as u64, 0);
    while words <= CLOCKS && at.tally.bytes < limit && at.has_more()? {
        let Some(row) = unless_bad(lexer.row(at.text))? else { break };
        words += row.len();
        at.count_brackets(&row);
        at.pass(row.extent);
        if at.tally.edge.depth <= 1 {
            return Ok(words == CLOCKS);
        }
    }
    Ok(false)
}

/// Whether the first line is one double-quoted cell of 16 words.
fn starts_with_quoted_case(text: Text) -> Result<bool, Halt> {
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
