//! What follows the counted cases is passed over, unless it may be more of the data.
//!
//! ```text
//! 1
//! <16 hours>
//! Output: 9                  pasted answers and prose are fine
//! 6 9 6 6 9 5 3 12 ... 6     another case, though mistyped: an error
//! ```

use crate::read::lexer::{Row, is_hour};
use crate::rules::CLOCKS;

/// Prose has fewer hours in a line.
const HOURS_OF_A_CASE: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Trailing {
    /// How many hours have come in a row, since the latest line with any other word.
    run: u64,
}

impl Trailing {
    /// Whether a row of words is more of the `count` cases, whose last row had `width` values.
    #[cold]
    pub fn is_data(&mut self, row: &Row, count: u64, width: usize) -> bool {
        let (length, hours) = (row.len(), row.turns.iter().filter(|&&it| is_hour(it)).count());
        self.run = if row.is_all_hours { self.run + hours as u64 } else { 0 };
        // Answers may all be hours too, but there is one for each case, and on a line of its own.
        (self.run >= CLOCKS as u64 && (length > 1 || self.run > count))
            || (row.is_all_hours && length == width)
            || (hours >= HOURS_OF_A_CASE && 2 * hours > length)
    }
}
