//! A board whose 16 clocks are all missing gets an empty answer, so that later ones stay in step.
//!
//! ```text
//! a,12,...,6     9
//! b,NA,...,NA    an empty line
//! ,,...,         an empty line, as a case follows
//! d,12,...,6     9
//! ,,...,         nothing: spreadsheets leave such rows at the end
//! ```

use crate::notation::{DELIMITERS, separates};
use crate::read::lexer::{count, is_blank};
use crate::read::marks::is_null;
use crate::read::{Found, Purpose, StreamError, TextProblem};
use crate::rules::CLOCKS;

/// Whether a cell is empty or holds a null.
pub fn is_missing(cell: &[u8]) -> bool {
    let holds_null = |text: &str| is_null(text.trim_matches(separates).as_bytes());
    is_blank(cell) || str::from_utf8(cell).is_ok_and(holds_null)
}

/// Whether a line has delimiters enough for 16 cells.
pub fn has_room_for_a_board(line: &[u8]) -> bool {
    let cuts_enough = |delimiter| count(delimiter, line) >= CLOCKS - 1;
    line.len() >= CLOCKS - 1 && DELIMITERS.into_iter().any(cuts_enough)
}

/// Missing boards that are held back until data follows them.
#[derive(Clone, Default)]
pub struct Missing {
    pub rows: u64,
    /// The first row that cannot be answered, and why. It comes after the `rows`.
    pub fault: Option<(u64, TextProblem)>,
}

impl Missing {
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.rows > 0 || self.fault.is_some()
    }

    pub fn add(&mut self, line: u64, fault: Option<TextProblem>, purpose: Purpose) {
        let fault = fault.or((purpose == Purpose::Boards).then_some(TextProblem::MissingBoard));
        self.fault = self.fault.take().or(fault.map(|problem| (line, problem)));
        self.rows += u64::from(self.fault.is_none());
    }

    /// Gives the waiting boards their empty answers, now that data follows them.
    #[cold]
    pub fn answer(&mut self, found: &mut Found) -> Result<(), StreamError> {
        found.add_missing(std::mem::take(&mut self.rows));
        self.fault.take().map_or(Ok(()), |(line, problem)| Err(problem.at(line)))
    }
}
