//! A case that spans rows, such as a grid. Blank lines and brackets must cut it into equal parts,
//! so that a lost row cannot be made up from the next case.
//!
//! ```text
//! [[3,6,9,12], [3,6,9,12], [3,6,9,12], [3,6,9,12]]      four parts of four
//! [[3,6,9,12], [3,6,9], [12,3,6,9,12], [3,6,9,12]]      an error
//! ```

use std::mem;

use super::decimal_commas;
use crate::read::TextProblem;
use crate::read::lexer::Row;
use crate::rules::CLOCKS;

/// What has been read of a case.
#[derive(Clone, Copy, Default)]
pub struct OpenCase {
    pub first_line: u64,
    pub clocks: usize,
    pub bits: u32,
    pub since_last_row: Break,
    pub parts: Option<Parts>,
    only_decimal_commas: bool,
}

/// What stands between two rows besides a line end. The default is no break.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Break {
    pub brackets: u64,
    pub blank_lines: u64,
}

/// The length of a case's parts and the break between them, which its first break sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Parts {
    clocks: usize,
    between: Break,
}

impl OpenCase {
    #[inline(always)]
    pub fn starting_on(first_line: u64) -> Self {
        Self { first_line, only_decimal_commas: true, ..Self::default() }
    }

    /// Counts the hours of a row, which must not run over the end of a case or a part.
    #[inline(always)]
    pub fn add(&mut self, row: &Row) -> Result<(), TextProblem> {
        let clocks = self.clocks + row.len();
        if self.clocks > 0 && clocks > CLOCKS {
            return Err(TextProblem::WrongLength { found: self.clocks });
        }
        if clocks > CLOCKS && !clocks.is_multiple_of(CLOCKS) {
            return Err(TextProblem::WrongLength { found: clocks });
        }
        if self.clocks > 0 && !self.stays_even(row.len()) {
            return Err(TextProblem::UnevenBreak);
        }
        self.only_decimal_commas = self.only_decimal_commas && decimal_commas::fill(row);
        self.clocks = clocks % CLOCKS;
        if self.clocks == 0 && self.only_decimal_commas {
            return Err(TextProblem::DecimalCommas);
        }
        Ok(())
    }

    fn stays_even(&mut self, length: usize) -> bool {
        let after = mem::take(&mut self.since_last_row);
        if after != Break::default() {
            self.parts.get_or_insert(Parts { clocks: self.clocks, between: after });
        }
        self.parts.is_none_or(|Parts { clocks, between }| {
            let in_part = self.clocks % clocks;
            let expected = if in_part == 0 { between } else { Break::default() };
            CLOCKS.is_multiple_of(clocks) && after == expected && in_part + length <= clocks
        })
    }
}
