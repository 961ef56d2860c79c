//! The general reader, which defines the text grammar of `docs/input.md`. It has three layers:
//!
//! 1. [`rows`] cuts bytes into rows, and notes the breaks between them.
//! 2. [`opening`], [`header`] and [`count`] work out what the first lines say of the shape.
//! 3. [`cases`], or [`columns`] under a header, turns rows into boards.
//!
//! [`State`] says which is in charge. Two things run beside them, and never change a result:
//! [`shortcut`] hands runs of like cases to the kernel, and [`ahead`] parses later chunks early.
//!
//! A new rule belongs in one of the layers. If it depends on spaces or on which hours a row holds,
//! [`shortcut`] must keep the text that it applies to from the kernel.

mod ahead;
mod cases;
mod cells;
mod columns;
mod count;
mod diagnose;
mod header;
mod opening;
mod record;
mod rows;
mod shortcut;
mod trailing;
mod trim;

use std::mem;

use cases::Cases;
use columns::Columns;
use count::{FirstNumber, Undecided};
use opening::{Next, Opening};
use rows::{MAX_ROW, Place, Row, Text};
use trailing::Trailing;

use super::{Kernel, Parser, StreamError, Summary, TextProblem};
use crate::board::Board;
use crate::notation::{OPENING_BRACKETS, fields};

/// An input moves down this list, and never back.
enum State {
    /// Titles, comments and a header.
    Opening(Opening),
    /// Rows under a header that names the clocks. They go on to the end.
    Columns(Columns),
    /// Rows are held until the first number shows whether it is the count.
    Undecided(Undecided),
    /// Rows of hours.
    Cases(Cases),
    /// The count has been reached.
    Trailing(Trailing),
}

pub struct TextParser {
    /// Without one, every row is read here.
    kernel: Option<Kernel>,
    /// How many cases in a row the kernel has not followed up.
    unlike_cases: u64,
    state: State,
    place: Place,
    count: Option<u64>,
    summary: Summary,
    /// The start of a row whose end has not arrived.
    unfinished: Vec<u8>,
    /// The latest row ended at the last byte so far, a CR. An LF that comes next is part of it.
    after_cr: bool,
}

impl TextParser {
    pub fn new(kernel: Option<Kernel>) -> Self {
        Self::starting_in(State::Opening(Opening::default()), kernel)
    }

    fn starting_in(state: State, kernel: Option<Kernel>) -> Self {
        let (unlike_cases, place, count, summary, unfinished, after_cr) = Default::default();
        Self { kernel, unlike_cases, state, place, count, summary, unfinished, after_cr }
    }

    /// How many more cases the count allows.
    fn room(&self) -> u64 {
        self.count.map_or(u64::MAX, |count| count - self.summary.cases)
    }

    /// Reads every whole row of `text`, and returns the length of what is left.
    fn read_rows(&mut self, mut text: Text, boards: &mut Vec<Board>) -> Result<usize, StreamError> {
        let ends_in_cr = text.bytes.ends_with(b"\r");
        // Where the open case began, if that was in this text.
        let mut case = self.is_between_cases().then_some(text);
        loop {
            let earlier = boards.len();
            let Some(rest) = self.step(text, boards)? else { break };
            text = rest;
            if !self.is_between_cases() {
                continue;
            }
            if boards.len() == earlier + 1
                && let Some(case) = case
            {
                let length = case.bytes.len() - text.bytes.len();
                text = text.skip(self.take_like_cases(case.bytes, length, boards));
            }
            if boards.len() > earlier || case.is_none() {
                case = Some(text);
            }
        }
        self.after_cr = ends_in_cr && text.bytes.is_empty();
        Ok(text.bytes.len())
    }

    fn is_between_cases(&self) -> bool {
        match &self.state {
            State::Columns(_) => true,
            State::Cases(cases) => cases.is_between_cases(),
            State::Opening(_) | State::Undecided(_) | State::Trailing(_) => false,
        }
    }

    /// Reads a row or leaves the opening, and returns the rest. Needs more text otherwise.
    fn step<'a>(
        &mut self,
        text: Text<'a>,
        boards: &mut Vec<Board>,
    ) -> Result<Option<Text<'a>>, StreamError> {
        let line = self.place.line();
        Ok(match &mut self.state {
            State::Opening(opening) => opening.read(text, line)?.map(|next| self.enter(next, text)),
            State::Columns(columns) => columns.read(text, line)?.map(|row| {
                boards.extend(row.board);
                self.admit(row.board.is_some().into());
                self.place.lines_ended += row.lines;
                row.rest
            }),
            State::Undecided(_) | State::Cases(_) | State::Trailing(_) => {
                let Some(cut) = text.row() else { return Ok(None) };
                if let Some(row) = self.place.pass(&rows::decode(cut.bytes, line)?, cut.at_bracket)
                {
                    self.read_row(&row, boards)?;
                }
                Some(cut.rest)
            }
        })
    }

    fn enter<'a>(&mut self, next: Next<'a>, text: Text<'a>) -> Text<'a> {
        match next {
            Next::Skipped(rest) => {
                self.place.lines_ended += 1;
                return rest;
            }
            Next::Rows { is_in_brackets } => {
                self.state = State::Undecided(Undecided::new(is_in_brackets));
            }
            Next::Columns(columns) => self.state = State::Columns(columns),
        }
        text
    }

    fn read_row(&mut self, row: &Row, boards: &mut Vec<Board>) -> Result<(), StreamError> {
        match &mut self.state {
            State::Undecided(held) => {
                held.is_in_brackets |= held.rows.is_empty() && row.text.contains(OPENING_BRACKETS);
                held.hold(row)?.map_or(Ok(()), |first| self.release(first, boards))
            }
            State::Cases(cases) => {
                let earlier = boards.len();
                cases.read(row, boards)?;
                let (found, room) = ((boards.len() - earlier) as u64, self.room());
                boards.truncate(earlier + found.min(room) as usize);
                self.admit(found.min(room));
                let count = self.summary.cases;
                if found > room {
                    Err(TextProblem::ExtraCase { count }.at(row.line))
                } else {
                    Ok(())
                }
            }
            State::Trailing(trailing) => trailing.read(row),
            State::Opening(_) | State::Columns(_) => unreachable!("these cut their own rows"),
        }
    }

    /// Reads the rows that were held, now that the first number is known for what it is.
    fn release(&mut self, first: FirstNumber, boards: &mut Vec<Board>) -> Result<(), StreamError> {
        let State::Undecided(held) = mem::replace(&mut self.state, State::Cases(Cases::default()))
        else {
            unreachable!("only an undecided input holds rows")
        };
        let mut rows = held.rows;
        if first == FirstNumber::Count {
            self.count = Some(count::take(&mut rows[0])?);
            if fields(&rows[0].text).next().is_none() {
                rows.remove(0);
                self.admit(0);
            }
        }
        rows.iter().try_for_each(|row| self.read_row(row, boards))
    }

    /// Counts cases that the count has room for.
    fn admit(&mut self, more: u64) {
        self.summary.cases += more;
        if let (State::Cases(cases), 0) = (&self.state, self.room()) {
            self.state = State::Trailing(Trailing::new(self.summary.cases, cases.width));
        }
    }

    /// Adds bytes to an unfinished row, and reads it if they may end it.
    fn resume(&mut self, bytes: &[u8], boards: &mut Vec<Board>) -> Result<(), StreamError> {
        self.unfinished.extend_from_slice(bytes);
        if self.unfinished.len() > MAX_ROW || bytes.iter().any(|&byte| rows::ends_row(byte)) {
            let mut bytes = mem::take(&mut self.unfinished);
            let left = self.read_rows(Text { bytes: &bytes, is_final: false }, boards)?;
            bytes.drain(..bytes.len() - left);
            self.unfinished = bytes;
        }
        Ok(())
    }
}

impl Parser for TextParser {
    fn parse(&mut self, mut chunk: &[u8], boards: &mut Vec<Board>) -> Result<(), StreamError> {
        if !chunk.is_empty() && mem::take(&mut self.after_cr) {
            chunk = chunk.strip_prefix(b"\n").unwrap_or(chunk);
        }
        if !self.unfinished.is_empty() {
            // Nearly always, only the chunk's first row has to be copied.
            let rest = Text { bytes: chunk, is_final: false }.row().map(|row| row.rest.bytes);
            let (first_row, rest) = chunk.split_at(chunk.len() - rest.map_or(0, <[u8]>::len));
            self.resume(first_row, boards)?;
            chunk = rest;
        }
        if !self.unfinished.is_empty() {
            self.resume(chunk, boards)?;
        } else if !chunk.is_empty() {
            let left = self.read_rows(Text { bytes: chunk, is_final: false }, boards)?;
            self.unfinished.extend_from_slice(&chunk[chunk.len() - left..]);
        }
        Ok(())
    }

    fn finish(mut self, boards: &mut Vec<Board>) -> Result<Summary, StreamError> {
        let bytes = mem::take(&mut self.unfinished);
        self.read_rows(Text { bytes: &bytes, is_final: true }, boards)?;
        if let State::Undecided(held) = &self.state
            && !held.rows.is_empty()
        {
            self.release(held.judge_all()?, boards)?;
        }
        let mut summary = self.summary;
        match self.state {
            State::Opening(opening) => summary.only_comments = opening.finish()?,
            State::Cases(cases) => cases.finish()?,
            State::Trailing(trailing) => summary.ignored_from_line = trailing.ignored_from_line,
            State::Columns(_) | State::Undecided(_) => {}
        }
        match self.count {
            Some(count) if summary.cases < count => {
                let problem = TextProblem::MissingCases { count, found: summary.cases };
                Err(problem.at(self.place.last_line()))
            }
            _ => Ok(summary),
        }
    }

    fn scout(&self) -> Self {
        self.same_shape()
    }

    fn parse_ahead(&mut self, chunk: &[u8], boards: &mut Vec<Board>) -> Option<usize> {
        self.parse_from_seam(chunk, boards)
    }

    fn adopt(&mut self, scout: &Self) -> bool {
        self.continue_from(scout)
    }
}
