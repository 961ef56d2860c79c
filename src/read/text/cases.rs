//! From rows to boards, where no header names the clocks.

use super::rows::{Break, Row};
use super::{cells, diagnose};
use crate::board::Board;
use crate::notation::{fields, parse_turns};
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy, Default)]
pub struct Cases {
    open: OpenCase,
    /// The values in the latest row, or 0 before the first.
    pub width: usize,
    /// How breaks cut the latest whole case.
    pub parts: Option<Parts>,
}

/// What has been read of a case that spans rows.
#[derive(Clone, Copy, Default)]
struct OpenCase {
    first_line: u64,
    clocks: usize,
    bits: u32,
    parts: Option<Parts>,
    only_decimal_commas: bool,
}

/// The first break in a case sets the pattern for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    clocks: usize,
    between: Break,
}

impl Cases {
    pub fn is_between_cases(&self) -> bool {
        self.open.clocks == 0
    }

    /// Reads whole cases, or part of one. A row with a fault gives no boards.
    pub fn read(&mut self, row: &Row, boards: &mut Vec<Board>) -> Result<(), StreamError> {
        let earlier = boards.len();
        self.try_read(row, boards).inspect_err(|_| boards.truncate(earlier))
    }

    fn try_read(&mut self, row: &Row, boards: &mut Vec<Board>) -> Result<(), StreamError> {
        if self.is_between_cases() {
            let first_line = row.line;
            self.open = OpenCase { first_line, only_decimal_commas: true, ..OpenCase::default() };
        }
        let mut length = 0;
        for value in fields(&row.text) {
            let Some(turns) = parse_turns(value) else {
                let problem = diagnose::bad_value(&row.text, self.width == 0);
                return Err(problem.expect("the row has a bad value").at(row.line));
            };
            // Each clock enters at the top, and the sixteenth shifts the first into place.
            self.open.bits = (self.open.bits >> 2) | (turns << 30);
            length += 1;
            if (self.open.clocks + length).is_multiple_of(CLOCKS) {
                boards.push(Board::from_bits(self.open.bits));
            }
        }
        check_cells(&row.text, length).map_err(|problem| problem.at(row.line))?;
        self.open.add(row, length).map_err(|problem| problem.at(self.open.first_line))?;
        self.width = length;
        if self.is_between_cases() {
            self.parts = self.open.parts;
        }
        Ok(())
    }

    /// Checks that the input may end here.
    pub fn finish(&self) -> Result<(), StreamError> {
        match self.open.clocks {
            0 => Ok(()),
            found => Err(TextProblem::WrongLength { found }.at(self.open.first_line)),
        }
    }

    /// Takes over from a scout whose line 1 follows `lines_before` lines.
    pub fn adopt(&mut self, scout: &Self, lines_before: u64) {
        if scout.width > 0 {
            *self = *scout;
            self.open.first_line += lines_before;
        }
    }
}

/// Checks that the `length` hours of a row are all of its cells, and no more.
fn check_cells(row: &str, length: usize) -> Result<(), TextProblem> {
    if length > CLOCKS && cells::is_case_with_decimal_commas(row) {
        return Err(TextProblem::DecimalCommas);
    }
    let empty = (2..CLOCKS).contains(&length).then(|| cells::empty_column(row)).flatten();
    empty.map_or(Ok(()), |column| Err(TextProblem::EmptyCell { column }))
}

impl OpenCase {
    /// Counts in a row of `length` hours, which must not run over the end of a case or a part.
    fn add(&mut self, row: &Row, length: usize) -> Result<(), TextProblem> {
        let clocks = self.clocks + length;
        if self.clocks > 0 && clocks > CLOCKS {
            return Err(TextProblem::WrongLength { found: self.clocks });
        }
        if clocks > CLOCKS && !length.is_multiple_of(CLOCKS) {
            return Err(TextProblem::WrongLength { found: length });
        }
        if self.clocks > 0 && !self.stays_even(row.after, length) {
            return Err(TextProblem::UnevenBreak);
        }
        self.only_decimal_commas =
            self.only_decimal_commas && cells::has_only_decimal_commas(&row.text);
        self.clocks = clocks % CLOCKS;
        if self.clocks == 0 && self.only_decimal_commas {
            return Err(TextProblem::DecimalCommas);
        }
        Ok(())
    }

    fn stays_even(&mut self, after: Break, length: usize) -> bool {
        if after != Break::default() {
            self.parts.get_or_insert(Parts { clocks: self.clocks, between: after });
        }
        self.parts.is_none_or(|Parts { clocks, between }| {
            let in_part = self.clocks % clocks;
            let expected = if in_part == 0 { between } else { Break::default() };
            CLOCKS.is_multiple_of(clocks) && after == expected && in_part + length <= clocks
        })
    }
}
