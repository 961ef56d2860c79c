//! Guesses the *seam* of a chunk: where its first whole case ends.
//!
//! The first line end will not do, as it may be inside a grid or a quoted note. So a case is read from
//! each of the first few. One that starts in the middle of a grid is hardly ever solvable, and takes
//! more lines if it runs over the gap between two grids.

use std::cmp::Reverse;
use std::iter;

use crate::explain::press_vector;
use crate::read::Stream;
use crate::read::cursor::Cursor;
use crate::read::form::{Form, Item};
use crate::read::lexer::{Extent, Lexer, Text};

/// More than the lines of any ordinary case.
const MOST_CANDIDATES: usize = 40;

/// Where no line ends within this many bytes, closing brackets are likely to end the rows.
/// No case is looked for beyond it either, as skipped lines may go on to the chunk's end.
const LONG_LINE: usize = 4096;

/// The text up to the likeliest seam.
pub fn guess(chunk: &[u8], sample: &Stream, lexer: &mut Lexer) -> Option<Extent> {
    if let Form::Packed = sample.form()? {
        return Some(Extent::default());
    }
    let mut cases = Vec::new();
    for start in candidates(chunk) {
        // The candidates inside one whole case include the start of a true one.
        if cases.first().is_some_and(|first: &Case| start.bytes >= first.end.bytes) {
            break;
        }
        cases.extend(first_case(chunk, start, sample, lexer));
    }
    let likeliest = cases.iter().min_by_key(|case| (Reverse(case.is_solvable), case.lines));
    likeliest.map(|case| case.end).or_else(|| candidates(chunk).next())
}

/// The text up to each of the first places where a row may end.
fn candidates(chunk: &[u8]) -> impl Iterator<Item = Extent> {
    let start = Text::partial(&chunk[..chunk.len().min(LONG_LINE)]);
    let at_brackets = start.possible_end(false).is_none();
    let mut bytes = 0;
    let next = move || {
        let rest = Text::partial(&chunk[bytes..]);
        let row = rest.end_at(rest.possible_end(at_brackets)?).ok()?;
        bytes += row.bytes;
        Some(Extent { bytes, ..row })
    };
    iter::from_fn(next).take(MOST_CANDIDATES)
}

struct Case {
    /// The chunk up to the end of the case.
    end: Extent,
    lines: u64,
    is_solvable: bool,
}

/// The case that would be read directly after `start`.
fn first_case(chunk: &[u8], start: Extent, sample: &Stream, lexer: &mut Lexer) -> Option<Case> {
    let text = Text::partial(&chunk[start.bytes..chunk.len().min(start.bytes + LONG_LINE)]);
    let (mut at, mut boards) = (Cursor { text, tally: sample.tally() }, Vec::new());
    at.tally.edge.end = start.end;
    let step = sample.form()?.step(lexer, &mut at, &mut boards).ok()?;
    let bytes = start.bytes + at.tally.bytes as usize;
    matches!(step.item, Item::Cases { .. }).then(|| Case {
        end: Extent { bytes, lines: 0, end: at.tally.edge.end },
        lines: at.tally.lines,
        is_solvable: press_vector(boards[0]).is_some(),
    })
}
