//! What a line before the data is, if it is no header.

use super::diagnose::{has_json_key, is_missing, is_number};
use super::drawn::is_drawn;
use crate::read::lexer::marks::delimiter_of_name;
use crate::read::lexer::{End, Extent, Halt, Lexer, Reach, Row, Text, Uncut};
use crate::read::lexer::{are_hours, is_opening, unless_bad};
use crate::rules::CLOCKS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Blank,
    Drawn,
    Comment,
    /// `#;c0;c1` is a comment, unless it is a header with this delimiter.
    MarkedName {
        delimiter: u8,
    },
    Title,
    /// A title that is part of a JSON object.
    Json,
    Data,
}

pub struct Line {
    pub role: Role,
    pub may_be_header: bool,
    pub has_comment: bool,
    pub opens_brackets: bool,
    pub extent: Extent,
}

impl Line {
    /// The first line of `text`, unless it is data whose end need not be waited for: a list of
    /// hours, as in `[[12, 9, ...], ...`, or anything longer than a row.
    pub fn of(
        lexer: &mut Lexer,
        text: Text,
        is_in_brackets: bool,
        is_under_header: bool,
    ) -> Result<Option<Self>, Halt> {
        let describe = |row: &Row| Some(Self::of_row(row, text, is_in_brackets, is_under_header));
        match unless_bad(lexer.row(text, Reach::Bracket))? {
            Some(row) if row.extent.end != End::Bracket => return Ok(describe(&row)),
            Some(row) if is_list(&row) => return Ok(None),
            _ => {}
        }
        match lexer.row(text, Reach::Comment) {
            Err(Uncut::TooLong) => Ok(None),
            row => Ok(describe(&row?)),
        }
    }

    fn of_row(row: &Row, text: Text, is_in_brackets: bool, is_under_header: bool) -> Self {
        let is_json = has_json_key(row.text) && (is_in_brackets || row.text.contains(&b'{'));
        let role = match row.len() {
            0 if row.has_comment => delimiter_of_name(row.text, &text.bytes[row.text.len() + 1..])
                .map_or(Role::Comment, |delimiter| Role::MarkedName { delimiter }),
            0 => Role::Blank,
            _ if is_drawn(row.text) => Role::Drawn,
            _ if !is_title(row, is_under_header) => Role::Data,
            _ if is_json => Role::Json,
            _ => Role::Title,
        };
        // A quoted name may start with `#`, or go on for lines.
        let line = if row.len() > 0 { &text.bytes[..row.extent.bytes] } else { row.text };
        let (has_quote, has_room) =
            (line.contains(&b'"'), row.len() > 0 && line.len() >= 2 * CLOCKS);
        Self {
            role,
            may_be_header: !is_json && (has_quote || has_room),
            has_comment: row.has_comment,
            opens_brackets: row.text.trim_ascii().last().is_some_and(is_opening),
            extent: row.extent,
        }
    }
}

fn is_list(row: &Row) -> bool {
    row.text.trim_ascii().first().is_some_and(is_opening) && row.len() > 1 && row.is_all_hours
}

/// Whether a line before the data can be skipped without losing a case. A title has no number as a
/// word of its own, though it may have one in parentheses: `Cases (3 of them)`. So it may between
/// bars, unless it could be a record.
fn is_title(line: &Row, is_under_header: bool) -> bool {
    let may_be_record = is_under_header || line.len() >= CLOCKS - 1;
    let encloses = |byte: Option<&u8>| {
        byte.is_some_and(|&byte| b"(){}'".contains(&byte) || (byte == b'|' && !may_be_record))
    };
    let is_bare = |nth| !encloses(line.gap(nth).last()) && !encloses(line.gap(nth + 1).first());
    let has_bare_number =
        (0..line.len()).any(|nth| is_number(line.word_bytes(nth)) && is_bare(nth));
    let has_grid_row = line.turns.windows(4).any(are_hours);
    let is_all_numbers =
        (0..line.len()).map(|nth| line.word_bytes(nth)).all(|it| is_number(it) || is_missing(it));
    // Such as 12:6:6:...: hours with a separator that the grammar lacks.
    let is_garbled_case = !line.text.iter().any(u8::is_ascii_alphabetic) && {
        let text = String::from_utf8_lossy(line.text);
        !text.contains(char::is_alphabetic) && text.matches(char::is_numeric).count() >= CLOCKS
    };
    !(has_bare_number || has_grid_row || is_all_numbers || is_garbled_case || line.has_error_cell)
}
