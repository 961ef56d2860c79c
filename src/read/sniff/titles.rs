//! The lines above the data. Above a header, any of them is a title unless it is plainly data.
//! With no header, a title must not look like a damaged case either.
//!
//! ```text
//! Cases (3 of them)      fine anywhere, as the number is not a word of its own
//! Boards for week 3      fine only above a header
//! 12:6:6:...:12          the same: these are hours, with a separator that the grammar lacks
//! ```

use std::borrow::Cow;

use crate::notation::{CLOSING_BRACKETS, OPENING_BRACKETS, fields, is_number, separates};
use crate::read::TextProblem::{self, BadFirstLine, BadHour};
use crate::read::cursor::Cursor;
use crate::read::excerpt;
use crate::read::form::Line;
use crate::read::form::census::{MANY_HOURS, fills_a_row, hours_and_nulls, is_row};
use crate::read::form::diagnose::{first_bad_word, has_json_key};
use crate::read::form::drawn::{UPRIGHT, is_border};
use crate::read::form::empty_cells::empty_strings;
use crate::read::form::hours::{Layout, Title, wordless};
use crate::read::form::renaming::check_names;
use crate::read::form::table::MANY_NAMES;
use crate::read::lexer::{Extent, Halt, Lexer, before_comment, before_sure_comment};
use crate::read::lexer::{is_mark, is_null};
use crate::rules::CLOCKS;

/// The lines that have been passed in search of a header or the data.
pub struct Titles<'a> {
    start: Cursor<'a>,
    /// The start of the first line that has not been passed.
    pub end: Cursor<'a>,
    /// The latest line that was passed, whatever it held.
    pub line_above: &'a [u8],
    pub last: LastTitle<'a>,
    is_in_list: bool,
}

#[derive(Clone, Copy)]
pub struct LastTitle<'a> {
    pub kind: Title,
    pub end: Cursor<'a>,
    /// Whether a list is open there, as after `boards = [`.
    pub is_in_list: bool,
}

impl<'a> Titles<'a> {
    pub fn starting_at(start: Cursor<'a>) -> Self {
        let last = LastTitle { kind: Title::None, end: start, is_in_list: false };
        Self { start, end: start, line_above: &[], last, is_in_list: false }
    }

    /// Passes the next line and returns true, unless the data starts with it.
    pub fn pass(&mut self, line: &'a [u8], extent: Extent) -> bool {
        let text = uncommented(line);
        if is_data(&text) {
            return false;
        }
        self.end.pass(extent);
        self.line_above = line;
        self.is_in_list |= opens_list(&text);
        if is_title(&text, line) {
            let kind = Title::of(fields(&text).count());
            self.last = LastTitle { kind, end: self.end, is_in_list: self.is_in_list };
        }
        true
    }

    /// Checks the lines, now that a header with so many columns follows.
    pub fn check_above_header(&self, columns: usize) -> Result<(), Halt> {
        self.check_each(|line, _| {
            if is_row(before_sure_comment(line), columns) {
                Err(TextProblem::RowAboveHeader)
            } else {
                Ok(())
            }
        })
    }

    /// Checks the lines, now that cases with this layout follow, or the end of the input.
    pub fn check_above_cases(&self, lexer: &mut Lexer, layout: Layout) -> Result<(), Halt> {
        let (mut is_in_list, mut no_data) = (false, None);
        self.check_each(|line, number| {
            if has_shape_of_cases(line, layout) {
                return Err(first_bad_word(line));
            }
            let text = uncommented(line);
            let is_title = is_title(&text, line);
            if is_title && text.matches(UPRIGHT).count() > 2 {
                return Err(TextProblem::PrintedTable);
            }
            // A name and its separator take two bytes or more.
            if line.len() >= 2 * MANY_NAMES {
                check_names(lexer, line)?;
            }
            if is_title {
                check_title(&text, layout, is_in_list)?;
            }
            if no_data.is_none() && (is_title || before_comment(line).len() < line.len()) {
                no_data = Some(why_no_data(line).at(number));
            }
            is_in_list |= opens_list(&text);
            Ok(())
        })?;
        no_data.filter(|_| self.end.text.bytes.is_empty()).map_or(Ok(()), |error| Err(error.into()))
    }

    /// Gives `check` each line that is not empty, and its number.
    fn check_each(
        &self,
        mut check: impl FnMut(&[u8], u64) -> Result<(), TextProblem>,
    ) -> Result<(), Halt> {
        let mut at = self.start;
        while at.text.bytes.len() > self.end.text.bytes.len() {
            let ((line, extent), number) = (at.text.line()?, at.tally.line());
            if !line.is_empty() {
                check(line, number).map_err(|problem| problem.at(number))?;
            }
            at.pass(extent);
        }
        Ok(())
    }
}

fn uncommented(line: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(before_comment(line))
}

/// Whether a title, a comment or a border has the shape of the cases below it. To skip it would then
/// shift every answer.
///
/// ```text
/// the rows have    the line
/// 16 hours         #REF!,3,...,6       is a row: it has 16 words, and most are hours or marks
/// 16 hours         #12,3,...,6         is a comment: a digit follows the #
/// 16 hours         --- --- --- ---     is a border
/// 4 hours          --- --- --- ---     is a row
/// 4 hours          tbd tbd tbd tbd     is a row: its 4 words are all alike
/// ```
fn has_shape_of_cases(line: &[u8], layout: Layout) -> bool {
    let line = before_sure_comment(line);
    let text = String::from_utf8_lossy(line);
    let Some(first) = fields(&text).next() else { return false };
    match fields(&text).count() {
        1 if layout.words == 1 => is_mark(first),
        // Spreadsheets write their error cells in capitals.
        1 if layout.is_one_column()
            && first.starts_with('#')
            && !first.contains(char::is_lowercase) =>
        {
            true
        }
        1 => is_row(line, layout.words),
        words => {
            let are_alike = fields(&text).all(|word| word == first);
            (are_alike && fills_a_row(words, layout.words)) || is_row(line, layout.words)
        }
    }
}

/// Whether a line has only numbers and nulls, has many hours or nulls, or is a part of a JSON record.
fn is_data(text: &str) -> bool {
    let is_value = |word: &str| word.parse::<f64>().is_ok() || is_null(word.as_bytes());
    if fields(text).next().is_none() {
        return wordless::kind_of_line(text.as_bytes()) == Line::EmptyQuotes;
    }
    fields(text).all(is_value)
        || hours_and_nulls(fields(text)) >= MANY_HOURS
        || (has_json_key(text.as_bytes()) && text.contains(char::is_numeric))
}

fn is_title(text: &str, line: &[u8]) -> bool {
    fields(text).next().is_some() && !is_border(line)
}

fn opens_list(text: &str) -> bool {
    text.trim_end().ends_with(OPENING_BRACKETS)
}

/// Whether a line ends as `boards = [None,` or `boards = ["",` does.
fn starts_list_of_nulls(text: &str) -> bool {
    text.rsplit_once(OPENING_BRACKETS).is_some_and(|(_, list)| {
        let has_values = fields(list).next().is_some() || empty_strings(list.as_bytes()) > 0;
        has_values
            && !list.contains(CLOSING_BRACKETS)
            && fields(list).all(|it| is_null(it.as_bytes()))
    })
}

/// Checks that a title with no header below it is not a damaged case.
fn check_title(title: &str, layout: Layout, is_in_list: bool) -> Result<(), TextProblem> {
    let mut bare_words = title.split(|c| separates(c) && !"(){}'".contains(c));
    let has_number = bare_words.any(|word| is_number(word.as_bytes()));
    let has_many_digits = title.matches(char::is_numeric).count() >= CLOCKS;
    let is_garbled_case = has_many_digits && !title.contains(char::is_alphabetic);
    let is_element = (is_in_list && !has_json_key(title.as_bytes())) || starts_list_of_nulls(title);
    if !(has_number || is_garbled_case || is_element) {
        return Ok(());
    }
    // To advise a `#` for a line that may be a board would shift the answers.
    let words = fields(title).count();
    let values = fields(title).filter(|word| is_number(word.as_bytes()) || is_mark(word)).count();
    let is_as_long_as_a_row = words == layout.words || words >= CLOCKS;
    let may_be_board = is_element || has_many_digits || is_as_long_as_a_row || 2 * values > words;
    Err(match first_bad_word(title.as_bytes()) {
        BadHour { found } if !may_be_board => BadFirstLine { found },
        problem => problem,
    })
}

/// The error for an input with no cases, whose first title or comment is this line.
fn why_no_data(line: &[u8]) -> TextProblem {
    let found = excerpt(&String::from_utf8_lossy(line));
    if has_json_key(line) { TextProblem::JsonRecord } else { TextProblem::NoData { found } }
}
