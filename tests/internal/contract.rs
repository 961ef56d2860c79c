//! The contract that the property tests share: the right answers, or a clear error.

use std::num::NonZeroUsize;

use fastrand::Rng;

use super::agreement::{Pieces, solve};
use crate::read::{Kernel, Purpose};

/// Reads `text` in pieces, on one thread and on several. Returns the outcome, unless it is the
/// `expected` output or, if `may_refuse`, an error in the text.
pub fn right_or_refused(
    text: &str,
    expected: &str,
    may_refuse: bool,
    random: &mut Rng,
) -> Result<(), String> {
    for (small_input, threads) in [(usize::MAX, 1), (text.len() / 8, random.usize(2..=3))] {
        let pieces = Pieces { rest: text.as_bytes(), piece: random.usize(1..1000) };
        let threads = NonZeroUsize::new(threads).unwrap();
        let (output, outcome) =
            solve(pieces, Purpose::Lines, Kernel::detect(), small_input, threads);
        let is_right = outcome.starts_with("Ok") && output == expected.as_bytes();
        let is_refused = outcome.starts_with("Err(Text") && may_refuse;
        if !(is_right || is_refused) {
            return Err(outcome);
        }
    }
    Ok(())
}
