//! The lines before the data, and what they say of its shape.

use super::cells::{self, is_hour, is_number};
use super::columns::Columns;
use super::rows::{self, MAX_ROW, Text};
use super::{diagnose, header};
use crate::notation::{OPENING_BRACKETS, fields};
use crate::read::problem::excerpt;
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Default)]
pub struct Opening {
    /// The line and text of the first title, to show if no data follows.
    title: Option<(u64, String)>,
    header: Option<Columns>,
    has_comments: bool,
    is_in_brackets: bool,
}

/// What the next line turns out to be.
pub enum Next<'a> {
    /// It held no data, and this follows it.
    Skipped(Text<'a>),
    /// The first of some rows of hours.
    Rows { is_in_brackets: bool },
    /// The first row under a header.
    Columns(Columns),
}

impl Opening {
    /// Looks at the first line of `text`, which is line `line`, if enough of it has arrived.
    pub fn read<'a>(&mut self, text: Text<'a>, line: u64) -> Result<Option<Next<'a>>, StreamError> {
        let rows = Next::Rows { is_in_brackets: self.is_in_brackets };
        if self.header.is_none() && starts_with_list_of_hours(text) {
            return Ok(Some(rows));
        }
        let Some(cut) = text.line() else { return Ok(None) };
        if let Some(problem) = diagnose::other_format(cut.bytes).filter(|_| line == 1) {
            return Err(problem.at(line));
        }
        if cut.bytes.len() > MAX_ROW {
            return Ok(Some(self.header.take().map_or(rows, Next::Columns)));
        }
        let whole = rows::decode(cut.bytes, line)?;
        if let Some(mut header) = self.header.take() {
            // Such as a blank line, or the rule under a Markdown header.
            if !whole.contains(|c: char| c.is_alphanumeric() || c == '#')
                || header.is_comment(&whole)
            {
                self.header = Some(header);
                return Ok(Some(Next::Skipped(cut.rest)));
            }
            if !header.is_only_a_title_above(&whole) {
                return Ok(Some(Next::Columns(header)));
            }
        }
        let text = cells::without_comment(&whole);
        match header::read(&whole, text).map_err(|problem| problem.at(line))? {
            Some(header) => self.header = Some(header).filter(|header| !header.is_only_clocks()),
            None if is_title(text) => {}
            None => return Ok(Some(rows)),
        }
        if fields(text).next().is_some() || self.header.is_some() {
            self.title.get_or_insert_with(|| (line, excerpt(&whole)));
        }
        self.has_comments |= text.len() < whole.len();
        self.is_in_brackets |= text.trim_end().ends_with(OPENING_BRACKETS);
        Ok(Some(Next::Skipped(cut.rest)))
    }

    /// Checks that the input may end before any data, and returns whether it had comments.
    pub fn finish(self) -> Result<bool, StreamError> {
        match self.title {
            None => Ok(self.has_comments),
            Some((line, title)) if diagnose::has_json_key(&title) && title.contains('{') => {
                Err(TextProblem::JsonRecord.at(line))
            }
            Some((line, found)) => Err(TextProblem::NoData { found }.at(line)),
        }
    }
}

/// Such a line is data however it goes on, so its first case need not wait for its end.
fn starts_with_list_of_hours(text: Text) -> bool {
    text.row().filter(|row| row.at_bracket).is_some_and(|row| {
        let row = String::from_utf8_lossy(row.bytes);
        fields(&row).nth(1).is_some() && fields(&row).all(is_hour)
    })
}

/// Whether a line before the data can be skipped without losing a case. A title has no
/// number as a word of its own, though it may have one in parentheses: `Cases (3 of them)`.
fn is_title(line: &str) -> bool {
    let has_letters = line.contains(char::is_alphabetic);
    let mut words = line.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c));
    let has_bare_number = words.any(is_number);
    let values = Vec::from_iter(fields(line));
    let has_grid_row = values.windows(4).any(|row| row.iter().all(|value| is_hour(value)));
    let is_all_numbers = !values.is_empty()
        && values.iter().all(|value| is_number(value) || cells::is_missing(value));
    // Such as 12:6:6:...: hours with a separator that the grammar lacks.
    let is_garbled_case = !has_letters && line.matches(char::is_numeric).count() >= CLOCKS;
    let has_error_cell = line.contains('#');
    !(has_bare_number || has_grid_row || is_all_numbers || is_garbled_case || has_error_cell)
}
