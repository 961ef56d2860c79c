//! Looks through the lines before the data, to see if it is a table or loose text.

use super::header::Header;
use super::loose::Loose;
use super::reader::State;
use super::records::Records;
use super::{count, diagnose, titles};
use crate::read::Purpose;
use crate::read::TextProblem::{OpeningTooLong, SwallowedRecord};
use crate::read::lexer::{Cursor, End, Halt, Lexer, Text, is_opening, unless_bad};

/// The opening lines wait in memory until their meaning is clear.
const LONGEST: usize = 8 << 20;

/// Chooses the rules for an input, and moves to where they take over.
pub fn read(lexer: &mut Lexer, at: &mut Cursor, purpose: Purpose) -> Result<State, Halt> {
    diagnose::check_signature(at.text.bytes)?;
    let start = at.text.bytes.get(..LONGEST).map_or(at.text, Text::partial);
    let mut ahead = Cursor { text: start, ..*at };
    match choose(lexer, &mut ahead, purpose) {
        Err(Halt::Starved) if start.bytes.len() < LONGEST => Err(Halt::Starved),
        Err(Halt::Starved) => Err(OpeningTooLong.into()),
        chosen => {
            at.pass(ahead.place);
            chosen
        }
    }
}

/// Moves to the header, or if there is none, past the titles and the count.
fn choose(lexer: &mut Lexer, at: &mut Cursor, purpose: Purpose) -> Result<State, Halt> {
    let start = *at;
    while at.has_more()? && !starts_with_list(lexer, at.text)? {
        match Header::find(lexer, at.text) {
            Ok(Some(header)) => {
                let Some(columns) = header.table(lexer, at.text)? else { break };
                return Ok(State::Records(Records::new(header, columns, purpose)?));
            }
            Err(halt @ (Halt::Starved | Halt::FaultHere(SwallowedRecord))) => return Err(halt),
            // One that fails is a title, if a true one follows.
            _ => {}
        }
        match unless_bad(at.text.line())? {
            Some((line, extent)) if !titles::is_data(line) => at.pass(extent),
            _ => break,
        }
    }
    let data = std::mem::replace(at, start).text.bytes;
    let is_in_list = titles::pass(lexer, at, data)?;
    let mut loose = Loose::new(purpose, count::pass(lexer, at, is_in_list)?);
    loose.brackets.depth = is_in_list.into();
    Ok(State::Loose(loose))
}

/// Whether the data starts as in `[[12, 9, ...], ...`, which may be one line to the end of the input.
fn starts_with_list(lexer: &mut Lexer, text: Text) -> Result<bool, Halt> {
    let row = lexer.row(text)?;
    let is_open = row.text.trim_ascii().first().is_some_and(is_opening);
    Ok(is_open && row.extent.end == End::Bracket && row.len() != 1 && row.is_all_hours)
}
