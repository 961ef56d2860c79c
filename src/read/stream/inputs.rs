//! The end of an input, and the little that passes from it to the next one of its batch:
//!
//! - The waiting lines. If a later input has data, empty rows at the end are missing boards.
//! - Whether a header had its clocks out of order. A later input with no header or count is then
//!   most likely another part of that table, as `split` makes them, so it is refused.

use super::Stream;
use super::lines::NULLS;
use super::rules::{Doubt, Next};
use crate::format::Format;
use crate::read::form::Form;
use crate::read::form::hours::Layout;
use crate::read::lexer::End;
use crate::read::{BatchError, Found, TextProblem};
use crate::rules::CLOCKS;

/// What the earlier inputs held.
#[derive(Clone, Copy, Default)]
pub struct Earlier {
    inputs: usize,
    cases: u64,
    has_clocks_out_of_order: bool,
}

impl Stream {
    pub fn new(format: Format) -> Self {
        Self { form: (format == Format::Packed).then_some(Form::Packed), ..Self::default() }
    }

    /// The number of the input that is being read, from 0.
    pub fn input(&self) -> usize {
        self.earlier.inputs
    }

    /// The cases in all inputs so far.
    pub fn cases(&self) -> u64 {
        self.earlier.cases + self.tally.cases
    }

    /// Checks that the input may end here, and answers any nulls that no case has followed.
    pub fn finish(&mut self, found: &mut Found) -> Result<(), BatchError> {
        if let Err(error) = self.check_end() {
            return self.release(found).and(Err(error));
        }
        if self.waiting.count(&NULLS) > 0 {
            self.release(found)?;
            self.check_for_split_table()?;
            self.waiting.owe_as_boards(&NULLS, self.input());
            self.release(found)?;
        }
        Ok(())
    }

    fn check_end(&self) -> Result<(), BatchError> {
        let Some(Form::Hours(hours)) = &self.form else { return Ok(()) };
        // The input ends on the line before, unless that is cut off at a bracket.
        let last_line = self.tally.lines + u64::from(self.tally.edge.end == End::Bracket);
        let lone_nulls = [Doubt::Null, Doubt::NullInList];
        let nulls_in_rows = [Doubt::NullsInList, Doubt::RowOfNullsInList];
        let (nulls, found) = (self.waiting.count(&lone_nulls), self.tally.cases);
        let error = match hours.count {
            Some(count) if found < count => {
                TextProblem::MissingCases { count, found }.at(last_line)
            }
            _ if self.tally.edge.depth > 0 => TextProblem::UnclosedBracket.at(last_line),
            // No case has come to show whether each null is a board or a clock.
            _ if self.waiting.count(&nulls_in_rows) > 0 => {
                TextProblem::OnlyNullsInList.at(self.waiting.first_line(&nulls_in_rows))
            }
            _ if nulls > 0 && nulls.is_multiple_of(CLOCKS as u64) => {
                let is_list = self.waiting.count(&[Doubt::NullInList]) > 0;
                let problem = if is_list {
                    TextProblem::OnlyNullsInList
                } else {
                    TextProblem::UnclearMissingBoard
                };
                problem.at(self.waiting.first_line(&lone_nulls))
            }
            _ => return Ok(()),
        };
        Err(self.blame(error))
    }

    /// Checks that this input may have data, after those before it.
    pub(super) fn check_for_split_table(&self) -> Result<(), BatchError> {
        let is_bare = matches!(self.form, Some(Form::Hours(hours)) if hours.count.is_none());
        if is_bare && self.earlier.has_clocks_out_of_order {
            return Err(self.blame(TextProblem::PartWithNoHeader.at(1)));
        }
        Ok(())
    }

    /// Goes on to the next input, once this one is [finished](Self::finish).
    pub fn start_next_input(&mut self) {
        let layout = self.layout().unwrap_or(Layout::PLAIN);
        self.waiting.decide(Next::later(layout), self.input());
        let is_out_of_order =
            matches!(&self.form, Some(Form::Table(table)) if !table.columns.clocks.is_sorted());
        let earlier = Earlier {
            inputs: self.input() + 1,
            cases: self.cases(),
            has_clocks_out_of_order: self.earlier.has_clocks_out_of_order || is_out_of_order,
        };
        let form = self.form.take().filter(|form| matches!(form, Form::Packed));
        let waiting = std::mem::take(&mut self.waiting);
        *self = Self { form, waiting, earlier, ..Self::default() };
    }
}
