//! Guesses where a chunk's first whole case ends, so that threads can share an input.
//!
//! Later the true parser reads up to that *seam*. If it then stands between cases the guess was
//! right, and it takes over what the scout found. If not it reads on, so a wrong guess costs only time.

use std::iter;

use super::reader::{Reader, State};
use crate::explain::press_vector;
use crate::read::lexer::{Extent, Lexer, Text};

/// More than the lines of any ordinary case.
const MOST_CANDIDATES: usize = 40;

/// Where no line ends within this many bytes, closing brackets are likely to end the rows.
/// No case is looked for beyond it either, as skipped lines may go on to the chunk's end.
const LONG_LINE: usize = 4096;

/// The text up to each of the first places where a row may end.
pub fn candidates(chunk: &[u8]) -> impl Iterator<Item = Extent> {
    let start = &chunk[..chunk.len().min(LONG_LINE)];
    let at_brackets = Text::partial(start).to_possible_end(false).is_none();
    let mut bytes = 0;
    let next = move || {
        let row = Text::partial(&chunk[bytes..]).to_possible_end(at_brackets)?;
        bytes += row.bytes;
        Some(Extent { bytes, ..row })
    };
    iter::from_fn(next).take(MOST_CANDIDATES)
}

/// Tries to read a case from each candidate, and returns the end of the likeliest. A true case has
/// its blank lines and brackets where the `sample`'s latest had them, and one that starts in the
/// middle of a grid is hardly ever solvable.
pub fn guess(chunk: &[u8], sample: &Reader, lexer: &mut Lexer) -> Option<Extent> {
    if let State::Opening | State::Packed = sample.state {
        return matches!(sample.state, State::Packed).then(Extent::default);
    }
    let (mut best, mut best_signs) = (None, None);
    for seam in candidates(chunk) {
        let mut reader = sample.afresh(seam.end);
        let case =
            reader.first_case(lexer, &chunk[seam.bytes..chunk.len().min(seam.bytes + LONG_LINE)]);
        let is_solvable = case.as_ref().map(|(found, _)| press_vector(found.boards[0]).is_some());
        let signs = is_solvable.map(|it| (reader.parts() == sample.parts(), it));
        if best.is_none() || signs > best_signs {
            // Straight after a case, no empty rows can be waiting for their answers.
            let after_case = case.map(|(_, length)| Extent {
                bytes: seam.bytes + length,
                end: reader.position.end,
                ..seam
            });
            (best, best_signs) = (after_case.or(Some(seam)), signs);
        }
        let has_passed_every_candidate = reader.position.lines > MOST_CANDIDATES as u64;
        if signs == Some((true, true)) || (signs.is_none() && has_passed_every_candidate) {
            break;
        }
    }
    best
}
