//! The one holder of state. It sniffs the form, takes steps in it, and adds them up.
//!
//! A case is simply added. Any other item goes to the rules that need to remember something:
//!
//! | item | goes to |
//! |---|---|
//! | a line with no board | [`lines`], which asks the table in [`rules`], and may keep it [`waiting`] |
//! | a header, a rule or a footer | [`section`] |
//! | prose after the counted cases | [`trailing`] |
//!
//! ```text
//! 12,...,6     a case
//! ,,...,       waits
//! 3,...,9      a case, so the row above is a missing board
//! ,,...,       waits, and is dropped unless a later input has data
//! ```

mod inputs;
mod lines;
mod parts;
mod rules;
mod section;
mod stray_cr;
mod trailing;
mod waiting;

use rules::{Doubt, Next};
use section::Section;
use trailing::Trailing;
use waiting::Waiting;

use super::cursor::{Cursor, Tally};
use super::form::hours::Layout;
use super::form::{Form, Item, Step};
use super::lexer::{Halt, Lexer, Text};
use super::sniff::sniff;
use super::{BatchError, Found, Part, StreamError, TextProblem};

#[derive(Clone, Default)]
pub struct Stream {
    /// It is unknown until the opening lines have shown it.
    form: Option<Form>,
    tally: Tally,
    waiting: Waiting,
    section: Section,
    trailing: Trailing,
    /// The line of the header, or else of the first case.
    first_line: Option<u64>,
    /// How many brackets were open after the latest case.
    depth_after_case: i64,
    earlier: inputs::Earlier,
}

/// Why the stream cannot take its next step.
enum Stop {
    Starved,
    Fault(BatchError),
}

impl From<BatchError> for Stop {
    fn from(error: BatchError) -> Self {
        Self::Fault(error)
    }
}

impl Stream {
    pub fn form(&self) -> Option<&Form> {
        self.form.as_ref()
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The line of the header or of the first case. With neither, it is the last line.
    pub fn first_line(&self) -> u64 {
        self.first_line.unwrap_or(self.tally.lines.max(1))
    }

    /// The line of a table's first border, fence or footer.
    pub fn first_frame(&self) -> Option<u64> {
        self.section.first_frame
    }

    /// Takes steps off the front of `text`, until there are `enough` boards or no whole step is left.
    pub fn read(
        &mut self,
        lexer: &mut Lexer,
        text: &mut Text,
        enough: usize,
        found: &mut Found,
    ) -> Result<(), BatchError> {
        let mut at = Cursor { text: *text, tally: self.tally };
        let outcome = self.open(lexer, &mut at, found);
        let outcome = outcome.and_then(|()| self.take_steps(lexer, &mut at, enough, found));
        *text = at.text;
        self.tally = at.tally;
        match outcome {
            Ok(()) | Err(Stop::Starved) => Ok(()),
            // A fault counts as data for the lines that earlier inputs have left waiting.
            Err(Stop::Fault(error)) => self.release(found).and(Err(error)),
        }
    }

    /// Sniffs the form, unless it is known, and moves past any header or count.
    fn open(&mut self, lexer: &mut Lexer, at: &mut Cursor, found: &mut Found) -> Result<(), Stop> {
        if self.form.is_some() {
            return Ok(());
        }
        let mut start = *at;
        let form = sniff(lexer, &mut start).map_err(|halt| self.stop(halt, *at, start))?;
        *at = start;
        if let Form::Table(table) = self.form.insert(form) {
            self.first_line = Some(start.tally.line());
            let header = table.pass_header(at);
            self.take_other(header, lexer, [start, *at], found)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn take_steps(
        &mut self,
        lexer: &mut Lexer,
        at: &mut Cursor,
        enough: usize,
        found: &mut Found,
    ) -> Result<(), Stop> {
        while !at.text.bytes.is_empty() && found.boards.len() < enough {
            if let Some(extent) = at.late_lf() {
                at.pass(extent);
                continue;
            }
            let (mut end, earlier) = (*at, found.boards.len());
            let form = self.form.as_ref().expect("it has been sniffed");
            let step = match form.step(lexer, &mut end, &mut found.boards) {
                Ok(step) => step,
                Err(halt) => return Err(self.halt(halt, lexer, [*at, end], earlier, found)),
            };
            if let Item::Cases { last_row } = step.item {
                if self.waiting.is_any() || self.layout().is_none() {
                    self.before_data(lexer, *at, earlier, found)?;
                }
                self.trailing.last_row = last_row;
                self.depth_after_case = end.tally.edge.depth;
                found.note(Part::Case, at.tally.bytes, step.cell);
            } else {
                self.take_other(step, lexer, [*at, end], found)?;
            }
            *at = end;
        }
        Ok(())
    }

    /// Takes a step that holds no case. It goes from the first cursor to the second.
    #[inline(always)]
    fn take_other(
        &mut self,
        Step { item, cell }: Step,
        lexer: &mut Lexer,
        [at, end]: [Cursor; 2],
        found: &mut Found,
    ) -> Result<(), Stop> {
        let input = self.input();
        let refuse = |problem: TextProblem| problem.at(at.tally.line()).in_input(input);
        match (item, &self.form) {
            (Item::Prose { words, hours }, _) => {
                return Ok(self.trailing.take(words, hours, at.tally.cases).map_err(refuse)?);
            }
            (_, Some(Form::Table(_))) => self.section.take(item, &at.tally).map_err(refuse)?,
            _ => {}
        }
        let length = (end.tally.bytes - at.tally.bytes) as usize;
        match item {
            Item::Line(line) => self.take_line(line, lexer, at, found)?,
            // The footer has counted the empty rows, so they are records.
            Item::Footer { .. } => {
                self.waiting.recount(Doubt::PrintedEmptyCells, Doubt::EmptyCells);
                self.waiting.decide(Next::later(Layout::PLAIN), input);
                self.release(found)?;
            }
            _ => found.note(Part::Heading, at.tally.bytes, Some(0..length)),
        }
        match item {
            _ if section::is_frame(item) => {
                found.note(Part::Frame, at.tally.bytes, Some(0..length))
            }
            Item::Header => found.note(Part::Name, at.tally.bytes, cell),
            Item::Rule => found.note(Part::Dashes, at.tally.bytes, cell),
            // Of the lines, only a record with no board has a cell.
            Item::Line(_) => found.note(Part::MissingBoard, at.tally.bytes, cell),
            Item::Cases { .. } | Item::Footer { .. } | Item::Prose { .. } => {}
        }
        Ok(())
    }

    /// Ends at a step that went from the first cursor as far as the second. A row with a fault is
    /// data too, so the lines before it are settled first.
    #[cold]
    fn halt(
        &mut self,
        halt: Halt,
        lexer: &mut Lexer,
        [at, end]: [Cursor; 2],
        earlier: usize,
        found: &mut Found,
    ) -> Stop {
        let stop = self.stop(halt, at, end);
        match (&stop, &self.form) {
            (Stop::Starved, _) => found.boards.truncate(earlier),
            (_, Some(Form::Table(table))) if !table.starts_with_record(lexer, at.text) => {}
            _ => return self.before_data(lexer, at, earlier, found).err().unwrap_or(stop),
        }
        stop
    }

    /// Gives a fault its line and its input. It was met on the way from `start` to `end`.
    fn stop(&self, halt: Halt, start: Cursor, end: Cursor) -> Stop {
        let error = match halt {
            Halt::Starved => return Stop::Starved,
            Halt::FaultHere(problem) => problem.at(end.tally.line()),
            Halt::FaultAt(error) => error,
        };
        stray_cr::explain(error, start).map_or(Stop::Starved, |error| self.blame(error).into())
    }

    /// Puts an error down to the input that is being read.
    pub fn blame(&self, error: StreamError) -> BatchError {
        error.in_input(self.input())
    }
}
