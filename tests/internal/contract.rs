//! The contract that the property tests share: the right answers, or a clear error.

use std::num::NonZeroUsize;

use fastrand::Rng;

use super::agreement::Route;
use crate::read::Kernel;

/// The answer to a missing board.
pub const NO_ANSWER: &str = "NaN";

#[derive(Clone, Copy, PartialEq)]
pub enum Refusal {
    Never,
    /// Every answer before the error must be right.
    AfterRightAnswers,
    /// The damage shows only later, so the answers before the error may have shifted.
    Late,
}

/// Reads `text` in pieces, on one thread and on several. Returns the outcome, unless it is the
/// `expected` output or an error in the text that `refusal` allows.
pub fn right_or_refused(
    text: &str,
    expected: &str,
    refusal: Refusal,
    random: &mut Rng,
) -> Result<(), String> {
    for (small_input, threads) in [(usize::MAX, 1), (text.len() / 8, random.usize(2..=3))] {
        let (piece, threads) = (random.usize(1..1000), NonZeroUsize::new(threads).unwrap());
        let route = Route { piece, kernel: Kernel::detect(), small_input, threads };
        let (output, outcome) = route.solve(&[text.as_bytes()], false);
        let is_refused = outcome.starts_with("Err((Text");
        let is_kept = match refusal {
            Refusal::AfterRightAnswers if is_refused => expected.as_bytes().starts_with(&output),
            Refusal::Late if is_refused => true,
            _ => outcome.starts_with("Ok") && output == expected.as_bytes(),
        };
        if !is_kept {
            return Err(format!("{outcome} after {:?}", String::from_utf8_lossy(&output)));
        }
    }
    Ok(())
}
