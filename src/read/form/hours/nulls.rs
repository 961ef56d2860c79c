//! The ways to write a missing board where there is no header.
//!
//! ```text
//! NA,...,NA                        Null
//! null                             Null, or NullInList if one list is open
//! [[12,...,6], null,               NullsInList
//!  null, null]                     NullsInList
//! [
//!   [
//!     null,                        ListOfNulls, if there are 16 and then the list closes
//! ```

use crate::read::TextProblem;
use crate::read::cursor::Cursor;
use crate::read::form::Line;
use crate::read::form::empty_cells::has_room_for_a_board;
use crate::read::lexer::{End, Extent, Halt, Lexer, Row, is_null, is_opening, unless_bad};
use crate::rules::CLOCKS;

/// Whether every word of a row is a null.
pub fn fill(row: &Row) -> bool {
    (0..row.len()).all(|nth| is_null(row.word_bytes(nth)))
}

/// The kind of a row that nulls [`fill`].
pub fn kind(row: &Row, at: &Cursor) -> Result<Line, TextProblem> {
    let is_outermost = at.depth_of_first_word(row) == 1;
    match row.len() {
        1 if at.is_whole_line(row) => Ok(if is_outermost { Line::NullInList } else { Line::Null }),
        CLOCKS if are_part_of_outermost_list(row, at) => Ok(Line::RowOfNullsInList),
        count if are_part_of_outermost_list(row, at) => Ok(Line::NullsInList(count as u64)),
        ..CLOCKS if has_room_for_a_board(row.text) => Ok(Line::Null),
        CLOCKS => Ok(Line::Null),
        _ if is_outermost => Err(TextProblem::OnlyNullsInList),
        _ => Err(TextProblem::UnclearMissingBoard),
    }
}

/// Whether a row's words stand in the outermost list, and that list goes on before or after the row.
pub fn are_part_of_outermost_list(row: &Row, at: &Cursor) -> bool {
    let is_whole_list = at.tally.edge.depth == 0 && row.extent.end == End::Bracket;
    at.depth_of_first_word(row) == 1 && !is_whole_list
}

/// Passes the nulls that a row starts with, if they stand in the outermost list, beside an inner one.
/// Returns how many there are.
pub fn pass_beside_list(row: &Row, at: &mut Cursor) -> Option<u64> {
    let openings_before = |nth| row.gap(nth).iter().filter(|byte| is_opening(byte)).count();
    let is_in_run =
        |&nth: &usize| is_null(row.word_bytes(nth)) && (nth == 0 || openings_before(nth) == 0);
    let is_outermost = at.depth_of_first_word(row) == 1;
    let edge = &mut at.tally.edge;
    let last = (0..row.len()).take_while(|nth| is_outermost && is_in_run(nth)).last()?;
    let follows_list = edge.end == End::Bracket && openings_before(0) == 0;
    let precedes_list = openings_before(last + 1) > 0;
    if !(precedes_list || (follows_list && last + 1 == row.len())) {
        return None;
    }
    edge.depth = 1;
    edge.is_list_empty = false;
    // The rest of the line is read as it would be after a list.
    at.pass(Extent { bytes: row.end_of_word(last), lines: 0, end: End::Bracket });
    Some(last as u64 + 1)
}

/// Passes an indented list of 16 nulls, with its closing bracket, and returns whether there was one.
pub fn pass_list(lexer: &mut Lexer, at: &mut Cursor) -> Result<bool, Halt> {
    let Some(mut end) = after_indented_values(lexer, *at, fill)? else { return Ok(false) };
    if end.tally.edge.end != End::Bracket {
        let is_closing = |row: &Row| row.len() == 0 && row.extent.end == End::Bracket;
        let Some(row) = unless_bad(lexer.row(end.text))?.filter(is_closing) else {
            return Ok(false);
        };
        end.count_brackets(&row);
        end.pass(row.extent);
    }
    let is_closed = end.tally.edge.depth == at.tally.edge.depth - 1;
    if is_closed {
        *at = end;
    }
    Ok(is_closed)
}

/// The end of the next 16 lines, if they start an inner list and each is one value that `is_wanted`.
pub fn after_indented_values<'a>(
    lexer: &mut Lexer,
    mut at: Cursor<'a>,
    is_wanted: fn(&Row) -> bool,
) -> Result<Option<Cursor<'a>>, Halt> {
    if !(at.tally.edge.is_list_empty && at.tally.edge.depth > 1) {
        return Ok(None);
    }
    for _ in 0..CLOCKS {
        if at.tally.edge.end == End::Bracket {
            return Ok(None);
        }
        let is_value = |row: &Row| row.len() == 1 && row.opening_brackets == 0 && is_wanted(row);
        let Some(row) = unless_bad(lexer.row(at.text))?.filter(is_value) else { return Ok(None) };
        at.count_brackets(&row);
        at.pass(row.extent);
    }
    Ok(Some(at))
}
