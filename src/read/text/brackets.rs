//! Brackets that open must close, and a list among the cases must hold something.
//!
//! ```text
//! [[12, ..., 6], [3, ..., 9],        cut short: an error at the end
//! [[12, ..., 6], [], [3, ..., 9]]    a case is lost: an error
//! [[12, ..., 6], null, [3, ..., 9]]  a missing board
//! ```

use crate::read::lexer::{End, Extent, Position, Row, is_opening};
use crate::read::marks::is_null;

#[derive(Clone, Copy, Default)]
pub struct Brackets {
    /// How many more have opened than closed.
    pub depth: i64,
    /// Whether no value has come since the latest opened.
    pub is_empty: bool,
    /// A scout counts the depth from where it starts.
    is_relative: bool,
}

/// Nulls at the start of a row, each of which stands in place of a case's list.
pub struct Nulls {
    pub count: u64,
    pub extent: Extent,
}

impl Brackets {
    pub fn at_unknown_depth() -> Self {
        Self { is_relative: true, ..Self::default() }
    }

    pub fn followed_by(self, scout: Self) -> Self {
        Self { depth: self.depth + scout.depth, is_empty: scout.is_empty, ..self }
    }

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

    /// Passes the nulls that a row starts with, if they stand in the outermost list, next to an inner one.
    #[cold]
    pub fn pass_nulls(&mut self, row: &Row, start: Position) -> Option<Nulls> {
        let openings_before = |nth| row.gap(nth).iter().filter(|byte| is_opening(byte)).count();
        let is_in_run =
            |&nth: &usize| is_null(row.word_bytes(nth)) && (nth == 0 || openings_before(nth) == 0);
        let last = (0..row.len()).take_while(is_in_run).last()?;
        let follows_list = start.end == End::Bracket && openings_before(0) == 0;
        let precedes_list = openings_before(last + 1) > 0;
        let is_outermost = !self.is_relative && self.depth + openings_before(0) as i64 == 1;
        (is_outermost && (precedes_list || (follows_list && last + 1 == row.len()))).then(|| {
            (self.depth, self.is_empty) = (1, false);
            // The rest of the line is read as it would be after a list.
            let extent = Extent { bytes: row.end_of_word(last), lines: 0, end: End::Bracket };
            Nulls { count: last as u64 + 1, extent }
        })
    }
}
