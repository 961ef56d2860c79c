//! What follows the counted cases. It is ignored, unless it may be more of the data.

use crate::notation::turns_of_hour;
use crate::read::lexer::{Extent, Row, Text, is_hour};
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy, Default)]
pub struct Trailing {
    pub ignored_from_line: Option<u64>,
    /// How many hours in a row the text ends with, and the line of the first.
    run: (usize, u64),
}

impl Trailing {
    /// Passes the pasted answers after a row that has been `read`, for as long as no run of them
    /// could be a case. There may be millions, and so they are spared the lexer.
    pub fn pass_answers(&mut self, text: Text, mut read: Extent, line: u64) -> Extent {
        loop {
            let rest = text.skip(read.bytes);
            let (answer, length) = match *rest.bytes {
                [units @ b'0'..=b'9', b'\r' | b'\n', ..] => (units - b'0', 1),
                [b'-', b'1', b'\r' | b'\n', ..] => (u8::MAX, 2),
                [tens @ b'1'..=b'3', units @ b'0'..=b'9', b'\r' | b'\n', ..] => {
                    (10 * (tens - b'0') + units - b'0', 2)
                }
                _ => return read,
            };
            let run = (self.run.0 + 1) * usize::from(turns_of_hour(answer).is_some());
            let Some(next) = rest.end_at(length).ok().filter(|_| run < CLOCKS) else { return read };
            self.run = (run, if run == 1 { line + read.lines } else { self.run.1 });
            read = read.and(next);
        }
    }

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
