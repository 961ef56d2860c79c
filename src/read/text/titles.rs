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
use crate::notation::{OPENING_BRACKETS, fields, hours_in, is_number, parse_turns, separates};
use crate::read::TextProblem;
use crate::read::lexer::{Cursor, Halt, Lexer, MARK};
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

const NO_VALUES: [&str; 6] = ["null", "None", "N/A", "n/a", "inf", "Infinity"];

fn before_comment(line: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(&line[..memchr::memchr(MARK, line).unwrap_or(line.len())])
}

/// Whether a line is only numbers, has half a case's hours, or is a part of a JSON record.
pub fn is_data(line: &[u8]) -> bool {
    let text = before_comment(line);
    (fields(&text).next().is_some() && fields(&text).all(|word| is_number(word.as_bytes())))
        || hours_in(&text) >= CLOCKS / 2
        || (has_json_key(text.as_bytes()) && text.contains(char::is_numeric))
}

/// Checks a title that no header follows, given what is wrong with its `names`, if anything.
fn check(title: &str, is_in_list: bool, names: Result<(), TextProblem>) -> Result<(), TextProblem> {
    let mut bare_words = title.split(|c| separates(c) && !"(){}'".contains(c));
    let digits = title.matches(char::is_numeric).count();
    let may_be_case = bare_words.any(|word| is_number(word.as_bytes()))
        || (digits >= CLOCKS && !title.contains(char::is_alphabetic))
        || fields(title).all(|it| is_missing(it.as_bytes()) || NO_VALUES.contains(&it))
        || (is_in_list && !has_json_key(title.as_bytes()));
    let found = excerpt(fields(title).find(|it| parse_turns(it).is_none()).unwrap_or(title));
    match names {
        _ if title.matches(UPRIGHT).count() > 2 => Err(TextProblem::PrintedTable),
        Ok(()) if may_be_case => Err(TextProblem::BadFirstLine { found }),
        names => names,
    }
}

/// Checks the lines before the `data` of loose text, and moves past the last title. Returns whether
/// that opens a list, as `boards = [` does.
pub fn pass(lexer: &mut Lexer, at: &mut Cursor, data: &[u8]) -> Result<bool, Halt> {
    let (mut start, mut no_data, mut is_in_list, mut is_under_title) =
        ((*at, false), None, false, false);
    while at.text.bytes.len() > data.len() {
        let (line, extent) = at.text.line()?;
        let (title, names) = (before_comment(line), check_names(lexer, line));
        let words = fields(&title).count();
        let is_title = words == CLOCKS || (words > 0 && !is_drawn(line));
        if is_title { check(&title, is_in_list, names) } else { names }?;
        if no_data.is_none() && (is_title || line.contains(&MARK)) {
            let no_cases = TextProblem::NoData { found: excerpt(&String::from_utf8_lossy(line)) };
            let problem = if has_json_key(line) { TextProblem::JsonRecord } else { no_cases };
            no_data = Some(problem.at(at.place.line()));
        }
        at.pass(extent);
        // Empty rows set a title off from the data, but under 16 names they are missing boards.
        is_under_title = if is_title { words != CLOCKS } else { is_under_title };
        is_in_list |= title.trim_end().ends_with(OPENING_BRACKETS);
        if is_title || is_under_title {
            start = (*at, is_in_list);
        }
    }
    *at = start.0;
    no_data.filter(|_| data.is_empty()).map_or(Ok(start.1), |error| Err(error.into()))
}
