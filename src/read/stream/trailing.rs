//! What follows the counted cases is passed over, unless it may be more of the data.
//!
//! ```text
//! 1
//! <16 hours>
//! Output: 9                  pasted answers and prose are fine
//! 6 9 6 6 9 5 3 12 ... 6     another case, though mistyped: an error
//! ```

use crate::read::TextProblem;
use crate::rules::CLOCKS;

/// Prose has fewer hours in a line.
const HOURS_OF_A_CASE: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Trailing {
    /// How many values the last row of the latest case had.
    pub last_row: usize,
    /// How many hours have come in a row, since the latest line with any other word.
    run: u64,
}

impl Trailing {
    /// Takes a row of so many words and hours, which follows `count` cases.
    pub fn take(&mut self, words: usize, hours: usize, count: u64) -> Result<(), TextProblem> {
        self.run = if hours == words { self.run + hours as u64 } else { 0 };
        // Answers may all be hours too, but there is one for each case, and on a line of its own.
        let is_data = (self.run >= CLOCKS as u64 && (words > 1 || self.run > count))
            || (hours == words && words == self.last_row)
            || (hours >= HOURS_OF_A_CASE && 2 * hours > words);
        if is_data { Err(TextProblem::ExtraCase { count }) } else { Ok(()) }
    }
}
