//! Brackets that open must close, and a list among the cases must hold something.
//!
//! ```text
//! [[12, ..., 6], [3, ..., 9],      cut short: an error at the end
//! [[12, ..., 6], [], [3, ..., 9]]  a case is lost: an error
//! ```

use crate::read::TextProblem;
use crate::read::lexer::{End, Row, is_opening};

#[derive(Clone, Copy, Default)]
pub struct Brackets {
    /// How many more have opened than closed.
    pub depth: i64,
    /// Whether no value has come since the latest opened.
    pub is_empty: bool,
}

impl Brackets {
    #[inline(always)]
    pub fn read(&mut self, row: &Row) -> Result<(), TextProblem> {
        let is_closed = row.extent.end == End::Bracket;
        self.depth += i64::from(row.opening_brackets) - i64::from(is_closed);
        let ends_open = row.opening_brackets > 0 && row.gap(row.len()).iter().any(is_opening);
        let is_empty = ends_open || (self.is_empty && row.len() == 0);
        self.is_empty = is_empty && !is_closed;
        if is_empty && is_closed { Err(TextProblem::EmptyList) } else { Ok(()) }
    }
}
