//! Above a header, any line is a title that is not plainly data. With no header, a title must not
//! look like a damaged case either.
//!
//! ```text
//! Cases (3 of them)      fine anywhere, as the number is not bare
//! Boards for week 3      only above a header
//! 12:6:6:...:12          the same: hours, with a separator that the grammar lacks
//! ```

use std::borrow::Cow;

use super::comments::check_names;
use super::diagnose::has_json_key;
use super::drawn::{UPRIGHT, is_drawn};
use super::missing::is_missing;
use crate::notation::{OPENING_BRACKETS, fields, is_number, parse_turns, separates};
use crate::read::TextProblem;
use crate::read::lexer::{Cursor, Halt, Lexer, MARK};
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

/// A line without its comment.
pub struct Title<'a>(Cow<'a, str>);

impl<'a> Title<'a> {
    pub fn of(line: &'a [u8]) -> Self {
        Self(String::from_utf8_lossy(&line[..memchr::memchr(MARK, line).unwrap_or(line.len())]))
    }

    pub fn is_data(&self) -> bool {
        let are_numbers = fields(&self.0).all(|word| is_number(word.as_bytes()));
        (are_numbers && fields(&self.0).next().is_some())
            || fields(&self.0).filter_map(parse_turns).count() >= CLOCKS / 2
            || (has_json_key(self.0.as_bytes()) && self.0.contains(char::is_numeric))
    }

    fn check(&self, names: Result<(), TextProblem>) -> Result<(), TextProblem> {
        let text = &*self.0;
        let mut bare_words = text.split(|c| separates(c) && !"(){}'".contains(c));
        let digits = text.matches(char::is_numeric).count();
        let may_be_case = bare_words.any(|word| is_number(word.as_bytes()))
            || (digits >= CLOCKS && !text.contains(char::is_alphabetic))
            || fields(text).all(|word| is_missing(word.as_bytes()));
        let found = excerpt(fields(text).find(|it| parse_turns(it).is_none()).unwrap_or(text));
        match names {
            _ if text.matches(UPRIGHT).count() > 2 => Err(TextProblem::PrintedTable),
            Ok(()) if may_be_case => Err(TextProblem::BadFirstLine { found }),
            names => names,
        }
    }
}

/// Checks the lines before the `data` of loose text, and moves past the last title. Returns whether
/// that opens a list, as `boards = [` does.
pub fn pass(lexer: &mut Lexer, at: &mut Cursor, data: &[u8]) -> Result<bool, Halt> {
    let (mut start, mut no_data, mut is_in_list, mut is_under_title) = (*at, None, false, false);
    while at.text.bytes.len() > data.len() {
        let (line, extent) = at.text.line()?;
        let (title, names) = (Title::of(line), check_names(lexer, line));
        let words = fields(&title.0).count();
        let is_title = words == CLOCKS || (words > 0 && !is_drawn(line));
        if is_title { title.check(names) } else { names }?;
        if no_data.is_none() && (is_title || line.contains(&MARK)) {
            let no_cases = TextProblem::NoData { found: excerpt(&String::from_utf8_lossy(line)) };
            let problem = if has_json_key(line) { TextProblem::JsonRecord } else { no_cases };
            no_data = Some(problem.at(at.place.line()));
        }
        at.pass(extent);
        // Empty rows set a title off from the data, but under 16 names they are missing boards.
        is_under_title = if is_title { words != CLOCKS } else { is_under_title };
        if is_title || is_under_title {
            is_in_list |= title.0.trim_end().ends_with(OPENING_BRACKETS);
            start = *at;
        }
    }
    *at = start;
    no_data.filter(|_| data.is_empty()).map_or(Ok(is_in_list), |error| Err(error.into()))
}
