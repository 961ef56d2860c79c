//! What follows the counted cases. It is ignored, unless it may be more of the data.

use super::cells::{hours_in, is_hour};
use super::rows::Row;
use crate::notation::fields;
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
pub struct Trailing {
    count: u64,
    /// The values in a row of the data.
    width: usize,
    pub ignored_from_line: Option<u64>,
    /// How many hours in a row the text ends with, and the line of the first.
    run: (usize, u64),
}

impl Trailing {
    pub fn new(count: u64, width: usize) -> Self {
        Self { count, width, ignored_from_line: None, run: (0, 0) }
    }

    pub fn read(&mut self, row: &Row) -> Result<(), StreamError> {
        self.ignored_from_line.get_or_insert(row.line);
        let extra_case = TextProblem::ExtraCase { count: self.count };
        let (length, hours) = (fields(&row.text).count(), hours_in(&row.text));
        if length == CLOCKS + 1 && hours >= CLOCKS {
            // What passed for the count was the first of an index column.
            return Err(TextProblem::WrongLength { found: length }.at(row.line));
        }
        if length > 1 && length == self.width && hours == length {
            return Err(extra_case.at(row.line));
        }
        let (run, first_line) = &mut self.run;
        if length >= CLOCKS {
            // So that a case on this row is not blamed on a pasted answer above it.
            *run = 0;
        }
        for value in fields(&row.text) {
            *run = if is_hour(value) { *run + 1 } else { 0 };
            match *run {
                1 => *first_line = row.line,
                CLOCKS => return Err(extra_case.at(*first_line)),
                _ => {}
            }
        }
        Ok(())
    }
}
