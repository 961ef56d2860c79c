//! Hands the kernel the cases that look like the one that the general reader has just accepted.
//! The reader would treat them all alike, so it has only to count their lines.

use std::{array, iter};

use super::rows::{MAX_ROW, Text};
use super::trim::Trim;
use super::{State, TextParser, cells};
use crate::board::Board;
use crate::read::kernel::{Kernel, Pattern};

/// With less text to go, learning a pattern costs more than it saves.
const WORTH_LEARNING: usize = 256;

/// Learning costs more than reading a case. So once this many cases in a row have had no like
/// case after them, only one in [`RETRY`] is learnt from.
const PATIENCE: u64 = 4;
const RETRY: u64 = 31;

/// The most rows that are trimmed for one call of the kernel.
const ROWS: usize = 1024;

impl TextParser {
    /// Reads on after the case in `text[..length]`, and returns how many more bytes that took.
    pub(super) fn take_like_cases(
        &mut self,
        text: &[u8],
        length: usize,
        boards: &mut Vec<Board>,
    ) -> usize {
        let Some(kernel) = self.kernel.filter(|_| text.len() - length >= WORTH_LEARNING) else {
            return 0;
        };
        self.unlike_cases += 1;
        if self.unlike_cases > PATIENCE && !self.unlike_cases.is_multiple_of(RETRY) {
            return 0;
        }
        let earlier = boards.len();
        let take = |is_aligned| {
            let example = Example { text, length, is_aligned };
            let run = match &self.state {
                State::Columns(columns) => take_rows(kernel, &columns.trim()?, example, boards),
                _ => take_cases(kernel, example, self.room(), boards),
            };
            run.filter(|run| run.bytes > 0)
        };
        // One case cannot show whether its columns are aligned, but the next few do.
        let run = [false, true].into_iter().find_map(take);
        let Some(Run { bytes, lines_a_case }) = run else { return 0 };
        let cases = (boards.len() - earlier) as u64;
        self.unlike_cases = 0;
        self.place.lines_ended += cases * lines_a_case;
        self.admit(cases);
        #[cfg(test)]
        (self.summary.routes.by_kernel += cases);
        bytes
    }
}

/// The case in `text[..length]`, with the text that follows it.
struct Example<'a> {
    text: &'a [u8],
    length: usize,
    is_aligned: bool,
}

/// Cases that the kernel has read.
struct Run {
    bytes: usize,
    lines_a_case: u64,
}

fn take_cases(
    kernel: Kernel,
    Example { text, length, is_aligned }: Example,
    room: u64,
    boards: &mut Vec<Board>,
) -> Option<Run> {
    let example = &text[..length];
    let pattern = Pattern::learn(example, array::from_fn(|clock| clock), is_aligned)?;
    // Whether `12,0` is one value or two depends on the hours.
    let may_be_decimals =
        cells::has_only_decimal_commas(str::from_utf8(pattern.barest_case()).ok()?);
    // Two such cases would share a CRLF.
    if may_be_decimals || matches!(example, [b'\n', .., b'\r']) {
        return None;
    }
    let most = usize::try_from(room).unwrap_or(usize::MAX);
    let bytes = kernel.parse(&pattern, &text[length..], most, boards);
    let cuts_crlf = text[length - 1 + bytes..].starts_with(b"\r\n");
    let lines_a_case = Text { bytes: example, is_final: false }.lines().count() as u64;
    Some(Run { bytes: bytes + usize::from(cuts_crlf), lines_a_case })
}

fn take_rows(
    kernel: Kernel,
    trim: &Trim,
    Example { text, length, is_aligned }: Example,
    boards: &mut Vec<Board>,
) -> Option<Run> {
    let example = Text { bytes: &text[..length], is_final: false }.line();
    let example = example.filter(|only_line| only_line.rest.bytes.is_empty())?;
    let example = trim.clock_cells(example.bytes).filter(|cells| trim.is_plain(cells))?;
    let pattern = Pattern::learn(&[example, b"\n"].concat(), trim.clocks, is_aligned)?;

    let rest = Text { bytes: &text[length..text.len().min(length + MAX_ROW)], is_final: false };
    // A row that ends with the text may lack the LF of its CRLF.
    let rows = rest.lines().take_while(|row| !row.rest.bytes.is_empty());
    let mut rows = rows.map_while(|row| Some((trim.clock_cells(row.bytes)?, row.rest.bytes.len())));
    let (mut trimmed, mut lefts, mut left) = (Vec::new(), Vec::new(), rest.bytes.len());
    for wanted in iter::successors(Some(4), |wanted| Some(ROWS.min(4 * wanted))) {
        trimmed.clear();
        lefts.clear();
        for (cells, left) in rows.by_ref().take(wanted) {
            trimmed.extend_from_slice(cells);
            trimmed.push(b'\n');
            lefts.push(left);
        }
        // Fills the vectors that the last row is in.
        trimmed.extend_from_slice(&[b'\n'; 64]);
        let earlier = boards.len();
        kernel.parse(&pattern, &trimmed, wanted, boards);
        let taken = boards.len() - earlier;
        left = *lefts[..taken].last().unwrap_or(&left);
        if taken < wanted {
            break;
        }
    }
    Some(Run { bytes: rest.bytes.len() - left, lines_a_case: 1 })
}
