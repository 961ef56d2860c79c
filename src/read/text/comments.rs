//! A `#` starts a comment, unless that would hide a spreadsheet's error cell or another file's header.
//!
//! ```text
//! #12,3,...,6           a comment
//! #NV,3,...,6           an error cell, as the row has its other 15
//! # c0 c1 ... c15       a comment: only the clocks, in order
//! # c15 c14 ... c0      among the data, an error
//! ```

use super::header::{Header, has_many_numbers};
use super::missing::has_room_for_a_board;
use crate::notation::{fields, parse_turns, separates};
use crate::read::lexer::{Halt, Lexer, MARK, Row, Text, without_bom};
use crate::read::names::bad_names;
use crate::read::problem::excerpt;
use crate::read::{TextProblem, clock_columns};
use crate::rules::CLOCKS;

/// These are error cells wherever they stand.
const ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

#[inline(always)]
pub fn starts_with_mark(text: &[u8]) -> bool {
    without_bom(text).iter().find(|byte| !matches!(byte, b' ' | b'\t')) == Some(&MARK)
}

/// Checks the comment of a row of loose text.
#[inline]
pub fn check(row: &Row) -> Result<(), TextProblem> {
    if !row.comment.starts_with(b"# ") && is_error_cell(row) {
        let found = excerpt(fields(&String::from_utf8_lossy(row.comment)).next().unwrap_or("#"));
        return Err(TextProblem::BadHour { found });
    }
    if row.comment.len() < 2 * CLOCKS { Ok(()) } else { check_for_header(row.comment) }
}

/// Whether the comment starts like `#NV` or `#####`, and with it the row has 16 cells.
fn is_error_cell(row: &Row) -> bool {
    let comment = || String::from_utf8_lossy(row.comment);
    let is_cell = |word: &str| word.starts_with('#') || parse_turns(word).is_some();
    let has_sixteen = |words| {
        words == CLOCKS || (2..CLOCKS).contains(&words) && has_room_for_a_board(row.comment)
    };
    ERRORS.iter().any(|error| row.comment.starts_with(error.as_bytes()))
        || row.len() < CLOCKS
            && row.comment.get(1).is_some_and(|&it| !it.is_ascii_digit() && !separates(it.into()))
            && fields(&comment()).all(is_cell)
            && has_sixteen(row.len() + fields(&comment()).count())
}

/// Checks that a comment among the data does not give the columns another meaning.
pub fn check_for_header(comment: &[u8]) -> Result<(), TextProblem> {
    let is_long =
        has_many_numbers(comment) && fields(&String::from_utf8_lossy(comment)).count() >= CLOCKS;
    if is_long { check_names(&mut Lexer::new(None), comment) } else { Ok(()) }
}

/// Checks that the names in a comment or a title allow the rows below to be read in order.
pub fn check_names(lexer: &mut Lexer, line: &[u8]) -> Result<(), TextProblem> {
    let is_plain = |clocks: [usize; CLOCKS], width| clocks.is_sorted() && width == CLOCKS;
    let text = String::from_utf8_lossy(line).replace(char::from(MARK), " ");
    let words = Vec::from_iter(fields(&text));
    match Header::find(lexer, Text::whole(line)) {
        Ok(Some(it)) if is_plain(it.columns.clocks, it.columns.width) => Ok(()),
        Ok(Some(_)) => Err(TextProblem::OtherHeader),
        Err(Halt::FaultHere(problem)) => Err(problem),
        // Words may name the clocks too, with separators that make no table.
        _ if clock_columns(words.iter())?.is_none_or(|it| is_plain(it, words.len())) => Ok(()),
        _ => Err(bad_names(&words)),
    }
}
