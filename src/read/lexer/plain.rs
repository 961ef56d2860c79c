//! Most records are short, have one line, and have quotes only around cells. A few masks then show
//! where their cells end, with no list of those.
//!
//! ```text
//! text         "a,b",12,3\n
//! quotes       10001000000
//! quoted       11110000000    the XOR of all quotes so far
//! ends         00000100101    delimiters that are not quoted, and the line end
//! ```

use std::ops::Range;

use super::Dialect;
use crate::read::kernel::Kernel;

const WINDOWS: usize = 4;

/// The start of a record. A plain one ends within its windows, and one more may be copied after that.
pub type PlainRoom = [u8; 64 * (WINDOWS + 1)];

/// For each window, a bit for the byte after each cell. It is borrowed, as a copy stalls.
pub type CellEnds = [u64; WINDOWS];

pub struct PlainRecord<'a> {
    ends: &'a CellEnds,
    pub cells: usize,
    pub line_end: Range<usize>,
}

impl<'a> PlainRecord<'a> {
    /// Cuts a record as [`Lexer::record`](super::Lexer::record) would, if it is plain.
    #[inline(always)]
    pub fn cut(
        kernel: Kernel,
        text: &PlainRoom,
        dialect: &Dialect,
        all_ends: &'a mut CellEnds,
    ) -> Option<Self> {
        // Spaces that line columns up make no empty cells, so only single ones will do.
        if dialect.is_spaced() && !text[0].is_ascii_graphic() {
            return None;
        }
        let mut cells = 0;
        // What the byte before a window was.
        let (mut was_quoted, mut was_quote, mut was_end) = (0, 0, 1);
        for (nth, window) in text.as_chunks().0[..WINDOWS].iter().enumerate() {
            let [delimiters, mut stops] = kernel.find(&dialect.sets, window);
            let mut ends = (delimiters | stops) & up_to_first(stops);
            if was_quoted != 0 || window.get(stops.trailing_zeros() as usize) == Some(&b'"') {
                let [quotes] = kernel.find(&dialect.quote, window);
                stops ^= quotes;
                let quotes = quotes & up_to_first(stops);
                let quoted = (0..6).fold(quotes ^ was_quoted, |all, it| all ^ (all << (1 << it)));
                ends = (delimiters | stops) & up_to_first(stops) & !quoted;
                let may_open = ((ends | quotes) << 1) | was_end | was_quote;
                if quoted & ((quotes & !may_open) | stops) != 0 {
                    return None;
                }
                (was_quoted, was_quote) = (quoted >> 63, quotes >> 63);
            } else {
                was_quote = 0;
            }
            if dialect.is_spaced() && ends & ((ends << 1) | was_end) != 0 {
                return None;
            }
            (all_ends[nth], was_end) = (ends, ends >> 63);
            cells += ends.count_ones() as usize;
            if stops != 0 {
                let stop = 64 * nth + stops.trailing_zeros() as usize;
                let line_end = match text[stop..] {
                    [b'\n', ..] => stop..stop + 1,
                    [b'\r', b'\n', ..] => stop..stop + 2,
                    [b'\r', b'\r', b'\n', ..] => stop..stop + 3,
                    [b'\r', ..] => stop..stop + 1,
                    _ => return None,
                };
                return Some(Self { ends: all_ends, cells, line_end });
            }
        }
        None
    }

    /// Where a cell starts, counting from the front.
    #[inline(always)]
    pub fn start_of(&self, cell: usize) -> usize {
        let (mut window, mut ends, mut start) = (0, self.ends[0], 0);
        for _ in 0..cell {
            while ends == 0 {
                window += 1;
                ends = self.ends[window];
            }
            (start, ends) = (64 * window + ends.trailing_zeros() as usize + 1, ends & (ends - 1));
        }
        start
    }

    /// Where a cell ends, counting from the back.
    #[inline(always)]
    pub fn end_of(&self, cell: usize) -> usize {
        let mut end = self.line_end.start;
        let (mut window, mut ends) = (end / 64, self.ends[end / 64]);
        for _ in cell + 1..self.cells {
            ends ^= 1 << (end % 64);
            while ends == 0 {
                window -= 1;
                ends = self.ends[window];
            }
            end = 64 * window + ends.ilog2() as usize;
        }
        end
    }
}

/// The bits up to the lowest that is set, and that one. With none, all.
#[inline(always)]
fn up_to_first(bits: u64) -> u64 {
    bits ^ bits.wrapping_sub(1)
}
