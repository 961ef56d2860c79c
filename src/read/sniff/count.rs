//! Whether the first number is the count of cases, or a clock. It is never guessed.
//!
//! ```text
//! 2             2 <16 hours> <16 hours>      3
//! <16 hours>                                 12
//! <16 hours>                                 ...
//! a count       a count, if the input        a count if exactly 48 more hours
//!               ends on this line            follow, and else a clock
//! ```

use crate::notation::is_number;
use crate::read::cursor::Cursor;
use crate::read::form::diagnose;
use crate::read::form::drawn::is_border;
use crate::read::form::empty_cells::{empty_strings, has_room_for_a_board};
use crate::read::lexer::{Extent, Halt, Lexer};
use crate::read::{TextProblem, excerpt};
use crate::rules::CLOCKS;

/// Moves past the count, if the data starts with one.
pub fn pass(lexer: &mut Lexer, at: &mut Cursor, is_in_list: bool) -> Result<Option<u64>, Halt> {
    let (start, brackets) = (*at, to_values(lexer, at)?);
    let (mut after_count, first) = (*at, lexer.row(at.text)?);
    let (length, line) = (first.len(), at.tally.line());
    if length % CLOCKS != 1 || !is_number(first.word_bytes(0)) {
        *at = start;
        // A lone `[]` is as good as a count of 0. `[""]` is not, as it may be a missing board.
        return Ok((length == 0 && brackets == 1 && !has_empty_cells(lexer, start)?).then_some(0));
    }
    let word = first.word(0).into_owned();
    let counted = word.parse().map_or(0.0, |count: f64| 1.0 + count * CLOCKS as f64) as usize;
    after_count.pass(Extent { bytes: first.gap(0).len() + word.len(), ..Extent::default() });
    let (mut values, may_be_clock) = (length, first.is_all_hours);
    at.pass(first.extent);
    let is_count = loop {
        if length == 1 && !may_be_clock {
            break true;
        }
        to_values(lexer, at)?;
        let (row, is_later) = (lexer.row(at.text)?, at.tally.line() > line);
        match row.len() {
            // The input ends, and has what the count promised, or nothing but the count.
            0 if values == counted || values == 1 => break true,
            // A count may share its line with cases only if that is the one line.
            more if length > 1 && (more == 0 || is_later) => {
                return Err(TextProblem::WrongLength { found: length }.at(line).into());
            }
            // The input ends, and makes whole cases only if the first value is a clock.
            0 if values.is_multiple_of(CLOCKS) => break false,
            0 => return Err(TextProblem::UnclearCount { found: values as u64 }.at(line).into()),
            // Brackets have cut that one line into rows.
            _ if length > 1 => {}
            // As in the judge's format: a longer row starts a case only if there is a count.
            2.. if values % CLOCKS == 1 => break true,
            // The first value of a list is no count.
            _ if is_in_list || brackets > 0 => break false,
            // Pasted answers or prose follow the counted cases.
            _ if !row.is_all_hours && values == counted => break true,
            _ if !row.is_all_hours => return Err(diagnose::bad_value(&row).into()),
            // The column has a whole case more than the count would allow.
            more if values + more >= counted - 1 + CLOCKS => break false,
            _ => {}
        }
        values += row.len();
        at.pass(row.extent);
    };
    *at = if is_count { after_count } else { start };
    let count = word.parse().ok().filter(|_| !word.starts_with('+'));
    let bad_count = || TextProblem::BadCount { found: excerpt(&word) }.into();
    is_count.then(|| count.ok_or_else(bad_count)).transpose()
}

/// Whether the rest of the input, which has no values, has an empty string or a row of empty cells.
fn has_empty_cells(lexer: &mut Lexer, mut at: Cursor) -> Result<bool, Halt> {
    while at.has_more()? {
        let row = lexer.row(at.text)?;
        if empty_strings(row.text) > 0 || has_room_for_a_board(row.text) {
            return Ok(true);
        }
        at.pass(row.extent);
    }
    Ok(false)
}

/// Moves to the next row of values or to the end, and counts the brackets that open up to there.
fn to_values(lexer: &mut Lexer, at: &mut Cursor) -> Result<u32, Halt> {
    let mut brackets = 0;
    while at.has_more()? {
        let row = lexer.row(at.text)?;
        brackets += row.opening_brackets;
        if row.len() > 0 && !is_border(row.text) {
            break;
        }
        at.pass(row.extent);
    }
    Ok(brackets)
}
