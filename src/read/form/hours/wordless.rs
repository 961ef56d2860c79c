//! What a row with no words is. Most kinds may stand for a board, and the stream's rules decide.
//! That leaves these:
//!
//! | row | kind | why no board is lost |
//! |---|---|---|
//! | up to two spaces, or a quote such as `"""` | [`Line::Blank`] | The rules count it where a line is one cell. |
//! | a comment, after any short indent | [`Line::Nothing`] | It has been checked for hidden values. |
//! | brackets, with the separators before them | [`Line::Nothing`] | An empty list, string or row there is an error. |
//! | the rest of a line after a bracket | [`Line::Nothing`] | In a list, an empty string there is an error. |
//! | the end of a CR CR LF | [`Line::Nothing`] | It is no line of its own. |

use crate::notation::DELIMITERS;
use crate::read::TextProblem;
use crate::read::cursor::Cursor;
use crate::read::form::empty_cells::{empty_strings, ends_cell, has_room_for_a_board};
use crate::read::form::{GRID_ROW, Line};
use crate::read::lexer::{End, Halt, Row, count, is_opening, without_bom};

/// The kind of the row at the cursor. Its comment, if it has one, would be `comment` by itself.
/// It `follows_case` unless it stands above the data.
#[inline(always)]
pub fn kind(
    row: &Row,
    comment: Option<Line>,
    follows_case: bool,
    at: &Cursor,
) -> Result<Line, Halt> {
    if !at.is_whole_line(row) {
        // After a closing bracket, empty cells are a spreadsheet's padding.
        if at.tally.edge.end != End::Bracket && has_room_for_a_board(row.text) {
            return Err(TextProblem::UnclearMissingBoard.into());
        }
        return Ok(Line::Nothing);
    }
    let cells = kind_of_line(row.text);
    let Some(comment) = comment else {
        return Ok(if at.is_inside_cr_cr_lf()? { Line::Nothing } else { cells });
    };
    // Three tabs may part the empty cells of a grid's row. Fewer are an indent.
    let is_indent = || row.text.trim_ascii().is_empty() && 1 + count(b'\t', row.text) < GRID_ROW;
    Ok(match cells {
        Line::EmptyCells | Line::EmptyQuotes => cells,
        // Among the cases such a comment is refused, but above them it would hide the cells.
        _ if comment == Line::UnclearHash && follows_case => comment,
        Line::FewEmptyCells if !is_indent() => cells,
        Line::Spaces => Line::CommentAfterSpaces,
        _ => comment,
    })
}

/// The kind of a whole line that has only separators.
#[inline]
pub fn kind_of_line(line: &[u8]) -> Line {
    if line.is_empty() {
        return Line::Blank;
    }
    match empty_strings(without_bom(line)) {
        _ if has_room_for_a_board(without_bom(line)) => Line::EmptyCells,
        1 => Line::EmptyQuotes,
        0 if !line.iter().any(|byte| DELIMITERS.contains(byte)) => Line::of_white_space(line),
        _ => Line::FewEmptyCells,
    }
}

/// Checks that the row at the cursor has no empty string between brackets, be there words or not.
#[inline(always)]
pub fn check_for_empty_string(row: &Row, at: &Cursor) -> Result<(), TextProblem> {
    if !row.has_loose_quote {
        return Ok(());
    }
    let edge = at.tally.edge;
    let start = match (edge.depth > 0, edge.end) {
        // Quotes straight after a bracket close a string that holds it.
        (true, End::Bracket) => row.text.iter().position(ends_cell),
        (true, _) => Some(0),
        (false, _) if row.opening_brackets > 0 => row.text.iter().position(is_opening),
        (false, _) => None,
    };
    let has_one = start.is_some_and(|start| empty_strings(&row.text[start..]) > 0);
    if has_one { Err(TextProblem::EmptyString) } else { Ok(()) }
}
