//! What follows the counted cases. It is ignored, unless it may be more of the data.

use crate::read::lexer::{Row, is_hour};
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy, Default)]
pub struct Trailing {
    pub ignored_from_line: Option<u64>,
    /// How many hours in a row the text ends with, and the line of the first.
    run: (usize, u64),
}

impl Trailing {
    /// Reads a row that follows `count` cases, whose last row had `width` values.
    #[cold]
    pub fn read(
        &mut self,
        row: &Row,
        line: u64,
        count: u64,
        width: usize,
    ) -> Result<(), StreamError> {
        self.ignored_from_line.get_or_insert(line);
        let (length, hours, extra_case) =
            (row.len(), row.hours(), TextProblem::ExtraCase { count });
        if length == CLOCKS + 1 && hours >= CLOCKS {
            // What passed for the count was the first of an index column.
            return Err(TextProblem::WrongLength { found: length }.at(line));
        }
        if length > 1 && length == width && row.is_all_hours {
            return Err(extra_case.at(line));
        }
        let (run, first_line) = &mut self.run;
        if length >= CLOCKS {
            // So that a case on this row is not blamed on a pasted answer above it.
            *run = 0;
        }
        for &turns in row.turns {
            *run = if is_hour(turns) { *run + 1 } else { 0 };
            match *run {
                1 => *first_line = line,
                CLOCKS => return Err(extra_case.at(*first_line)),
                _ => {}
            }
        }
        Ok(())
    }
}
