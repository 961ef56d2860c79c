//! A case that spans rows, such as a grid. Blank lines and brackets must cut it into equal parts,
//! so that a lost row cannot be made up from the next case.
//!
//! ```text
//! [[3,6,9,12], [3,6,9,12], [3,6,9,12], [3,6,9,12]]      four parts of four
//! [[3,6,9,12], [3,6,9], [12,3,6,9,12], [3,6,9,12]]      an error
//! ```

use std::mem;

use super::decimal_commas;
use crate::board::Board;
use crate::read::TextProblem;
use crate::read::cursor::Cursor;
use crate::read::lexer::{End, Row};
use crate::rules::CLOCKS;

/// What has been read of a case. It lives for one step.
#[derive(Default)]
pub struct OpenCase {
    /// A row of several cases counts in full.
    pub clocks: usize,
    bits: u32,
    since_last_row: Break,
    parts: Option<Parts>,
    /// Whether some row is not written with decimal commas.
    has_whole_hours: bool,
}

/// What stands between two rows besides a line end. The default is no break.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Break {
    brackets: u64,
    blank_lines: u64,
}

/// The length of a case's parts and the break between them, which its first break sets.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Parts {
    clocks: usize,
    between: Break,
}

/// Packs up to 16 quarter turns.
#[inline(always)]
pub fn pack(turns: &[u8]) -> u32 {
    turns.iter().rfold(0, |bits, &turns| 4 * bits + u32::from(turns))
}

impl OpenCase {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.clocks == 0
    }

    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        self.clocks >= CLOCKS
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        Board::from_bits(self.bits)
    }

    /// Adds the row at the cursor, which has only hours, or no words at all.
    #[inline(always)]
    pub fn add(&mut self, row: &Row, at: &Cursor) -> Result<(), TextProblem> {
        if row.len() > 0 {
            self.add_hours(row)?;
        } else if row.comment.is_empty() && at.is_whole_line(row) {
            self.since_last_row.blank_lines += 1;
        }
        self.since_last_row.brackets += u64::from(row.extent.end == End::Bracket);
        Ok(())
    }

    /// The hours must not run over the end of a case, or of a part.
    #[inline(always)]
    fn add_hours(&mut self, row: &Row) -> Result<(), TextProblem> {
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
        self.has_whole_hours = self.has_whole_hours || !decimal_commas::fill(row);
        if clocks >= CLOCKS && !self.has_whole_hours {
            return Err(TextProblem::DecimalCommas);
        }
        // With a fixed length, the loop is unrolled.
        self.bits |= match row.turns.first_chunk::<CLOCKS>() {
            Some(turns) => pack(turns),
            None => pack(row.turns) << (2 * self.clocks),
        };
        self.clocks = clocks;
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
