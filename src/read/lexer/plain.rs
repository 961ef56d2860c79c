//! Most records are short and have no quotes. One mask shows where such a record's clocks are,
//! with no list of its cells.

use std::ops::Range;

use super::{Dialect, Lexer};
use crate::rules::CLOCKS;

pub struct PlainRecord {
    /// The 16 cells from the first clock's on.
    pub clocks: Range<usize>,
    pub line_end: Range<usize>,
}

impl Lexer {
    /// Cuts a plain record that has so many `cells`, of which `first` is clock 0's.
    #[inline]
    pub fn plain_record(
        &self,
        text: &[u8; 128],
        dialect: &Dialect,
        first: usize,
        cells: usize,
    ) -> Option<PlainRecord> {
        let [delimiters, stops] = self.masks(&dialect.sets, text);
        let mut ends = (delimiters | stops) & (stops ^ stops.wrapping_sub(1));
        let stop = stops.trailing_zeros() as usize;
        let line_end = match text[stop..] {
            // A comment may start with a space or a byte-order mark.
            _ if text[0] == b'#' || !text[0].is_ascii_graphic() => return None,
            _ if stops == 0 || ends.count_ones() as usize != cells => return None,
            [b'\n', ..] => stop..stop + 1,
            [b'\r', b'\n', ..] => stop..stop + 2,
            _ => return None,
        };
        let mut start = 0;
        for _ in 0..first {
            (start, ends) = (ends.trailing_zeros() as usize + 1, ends & (ends - 1));
        }
        for _ in first + CLOCKS..cells {
            ends ^= 1 << ends.ilog2();
        }
        Some(PlainRecord { clocks: start..ends.ilog2() as usize, line_end })
    }
}
