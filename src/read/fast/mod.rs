//! Two ways to save the stream its steps. Each gives some boards and a tally, which is added to the
//! stream's. Neither knows the grammar, and neither ever changes a result.
//!
//! - The stream and a kernel take [`turns`]. The kernel reads the [`run`] of cases that are like one
//!   which the stream has accepted.
//! - On another thread, a [`scout`] reads a later chunk early, from a guessed [`seam`].
//!
//! ```text
//! 12 9 ... 6     the stream
//! 3 3 ... 12     the stream, and a model is learnt from this case
//! 6 12 ... 9     the kernel
//! 9 3 ... 3      the kernel
//! # a note       the stream
//! 3 6 ... 6      the stream
//! 6 6 ... 12     the kernel
//! ```

mod cell_model;
mod pattern_model;
mod run;
mod scout;
mod seam;
mod turns;

pub use scout::Scout;
pub use turns::Turns;

use super::cursor::Tally;
use super::kernel::Model;

/// A kernel's model of some cases, and what the stream would count for each of them.
struct Lesson {
    model: Model,
    /// Its edge is where each case ends, and so where the first must start.
    each: Tally,
}

/// Counts of the reader's work, so that tests need no clock.
#[cfg(test)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routes {
    pub by_pattern: u64,
    pub by_cells: u64,
    pub parsed_ahead: u64,
    pub bytes_tried: usize,
}

#[cfg(test)]
impl Routes {
    pub fn by_kernel(self) -> u64 {
        self.by_pattern + self.by_cells
    }

    pub fn add(&mut self, other: Self) {
        self.by_pattern += other.by_pattern;
        self.by_cells += other.by_cells;
        self.parsed_ahead += other.parsed_ahead;
    }
}
