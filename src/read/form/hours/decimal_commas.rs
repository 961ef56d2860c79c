//! `12,0` may be two hours, or one with a decimal comma. This tells which, for a row of hours.

use crate::read::lexer::{End, Row};

/// Whether every value of a row has a decimal comma. A list of just two values is two hours.
#[inline]
pub fn fill(row: &Row) -> bool {
    let is_pair = |nth| is_fraction(row, nth + 1) && !joins(row.gap(nth));
    row.len().is_multiple_of(2)
        && (0..row.len()).step_by(2).all(is_pair)
        && !joins(row.gap(row.len()))
        && !(row.len() == 2 && row.extent.end == End::Bracket)
}

/// Whether word `nth` is zeros, straight after a comma that follows another word.
#[inline]
fn is_fraction(row: &Row, nth: usize) -> bool {
    row.word_bytes(nth).iter().all(|&digit| digit == b'0') && row.gap(nth) == b","
}

/// Whether the text between two words has a comma, other than the one in `","`.
fn joins(gap: &[u8]) -> bool {
    gap.contains(&b',') && !gap.windows(3).any(|three| three == b"\",\"")
}
