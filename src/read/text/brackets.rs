//! Brackets that open must close, and a list among the cases must hold something.
//!
//! ```text
//! [[12, ..., 6], [3, ..., 9],      cut short: an error at the end
//! [[12, ..., 6], [], [3, ..., 9]]  a case is lost: an error
//! ```

use crate::read::lexer::{End, Row, is_opening};

#[derive(Clone, Copy, Default)]
pub struct Brackets {
    /// How many more have opened than closed.
    pub depth: i64,
    /// Whether no value has come since the latest opened.
    pub is_empty: bool,
}

impl Brackets {
    /// Returns whether the row closes a list that is empty.
    #[inline(always)]
    pub fn read(&mut self, row: &Row) -> bool {
        self.is_empty &= row.len() == 0;
        if row.opening_brackets > 0 {
            self.depth += i64::from(row.opening_brackets);
            self.is_empty = row.gap(row.len()).iter().any(is_opening);
        }
        row.extent.end == End::Bracket && {
            self.depth -= 1;
            std::mem::take(&mut self.is_empty)
        }
    }
}
