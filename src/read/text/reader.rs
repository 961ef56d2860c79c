//! Hands each row to the rules that are in charge.

use super::loose::Loose;
use super::open_case::Parts;
use super::opening::{self, Data};
use super::records::Records;
use crate::board::Board;
use crate::read::lexer::{Cursor, End, Extent, Halt, Lexer, Position, Text};
use crate::read::{Found, Purpose, StreamError};

pub enum State {
    /// Nothing is read until the opening lines have shown which of the others is right.
    Opening,
    Records(Records),
    Loose(Loose),
    /// Little-endian `u32` boards, with no header.
    Packed,
}

pub struct Reader {
    pub state: State,
    pub position: Position,
    pub purpose: Purpose,
}

/// Calls `read` on each row, until there are `enough` boards. It is not inlined, so that each kind
/// of row gets a loop with all the registers to itself.
#[inline(never)]
fn each_row(
    cursor: &mut Cursor,
    enough: usize,
    found: &mut Found,
    mut read: impl FnMut(Cursor, &mut Found) -> Result<Extent, Halt>,
) -> Result<(), Halt> {
    // A local copy stays in registers, where reloading the cursor for each row would stall.
    let mut at = *cursor;
    while !at.text.bytes.is_empty() && found.boards.len() < enough {
        at.pass(if let Some(extent) = at.late_lf() { extent } else { read(at, found)? });
        *cursor = at;
    }
    Ok(())
}

impl Reader {
    /// Reads rows off the front of `text` until there are `enough` boards, or no whole row is left.
    pub fn read(
        &mut self,
        lexer: &mut Lexer,
        text: &mut Text,
        enough: usize,
        found: &mut Found,
    ) -> Result<(), StreamError> {
        let mut cursor = Cursor { text: *text, position: self.position };
        let outcome = match &mut self.state {
            State::Opening => match opening::read(lexer, &mut cursor, self.purpose) {
                Ok(data) => {
                    self.state = match data {
                        Data::Table(records) => State::Records(records),
                        Data::Loose(loose) => State::Loose(loose),
                    };
                    (self.position, *text) = (cursor.position, cursor.text);
                    return self.read(lexer, text, enough, found);
                }
                Err(halt) => Err(halt),
            },
            State::Packed => {
                let (whole, cut) = text.bytes.as_chunks();
                found
                    .boards
                    .extend(whole.iter().map(|&it| Board::from_bits(u32::from_le_bytes(it))));
                *text = Text::partial(cut);
                return Ok(());
            }
            State::Records(records) => {
                each_row(&mut cursor, enough, found, |at, found| records.read(lexer, at, found))
            }
            State::Loose(loose) => each_row(&mut cursor, enough, found, |at, found| {
                loose.read(&lexer.row(at.text)?, at, found)
            }),
        };
        (self.position, *text) = (cursor.position, cursor.text);
        match outcome {
            Ok(()) | Err(Halt::Starved) => Ok(()),
            Err(Halt::FaultHere(problem)) => Err(problem.at(self.position.line())),
            Err(Halt::FaultAt(error)) => Err(error),
        }
    }

    /// Passes the cases that a kernel has read, each of which leaves so many more brackets open.
    pub fn pass_run(&mut self, extent: Extent, cases: u64, brackets: i64) {
        self.position.pass(extent);
        match &mut self.state {
            State::Records(records) => records.count += cases,
            State::Loose(loose) => {
                loose.cases_left -= cases;
                loose.brackets.depth += cases as i64 * brackets;
            }
            State::Opening | State::Packed => {}
        }
    }

    /// Checks that the input may end here.
    pub fn finish(&self, found: &mut Found) -> Result<(), StreamError> {
        let State::Loose(loose) = &self.state else { return Ok(()) };
        // The input ends on the line before, unless that is cut off at a bracket.
        loose.finish(self.position.lines + u64::from(self.position.end == End::Bracket), found)
    }

    /// How breaks cut the latest case.
    pub fn parts(&self) -> Option<Parts> {
        if let State::Loose(loose) = &self.state { loose.parts } else { None }
    }

    /// A reader with the same rules that starts between cases, on line 1.
    pub fn afresh(&self, last_end: End) -> Self {
        let state = match &self.state {
            State::Opening => State::Opening,
            State::Records(records) => State::Records(records.scout()),
            State::Loose(loose) => State::Loose(loose.scout()),
            State::Packed => State::Packed,
        };
        Self {
            state,
            position: Position { end: last_end, ..Position::default() },
            purpose: self.purpose,
        }
    }

    /// Reads up to the end of the first case, and returns it with the length of its text.
    pub fn first_case(&mut self, lexer: &mut Lexer, bytes: &[u8]) -> Option<(Found, usize)> {
        let (mut text, mut found) = (Text::partial(bytes), Found::default());
        self.read(lexer, &mut text, 1, &mut found).ok()?;
        (!found.boards.is_empty()).then_some((found, bytes.len() - text.bytes.len()))
    }

    /// Takes over from a scout that started here and found so many cases, if that is safe.
    pub fn adopt(&mut self, scout: &Self, cases: u64) -> bool {
        let is_safe = match (&mut self.state, &scout.state) {
            (State::Loose(loose), State::Loose(later)) => {
                loose.adopt(later, cases, self.position.lines)
            }
            (State::Records(records), State::Records(later)) => records.adopt(later),
            _ => matches!(scout.state, State::Packed),
        };
        if is_safe {
            self.position =
                Position { lines: self.position.lines + scout.position.lines, ..scout.position };
        }
        is_safe
    }
}
