//! Cuts the other cells off a row under a header, which leaves text that the kernel can match.
//!
//! It takes only *plain* cells, which any CSV reader splits in the same way: those with no quote,
//! or with just the two around them.

use crate::rules::CLOCKS;

pub struct Trim {
    pub delimiter: u8,
    /// How many cells stand before the clocks.
    pub before: usize,
    /// Which clock each of the next 16 cells is.
    pub clocks: [usize; CLOCKS],
    /// How many cells follow those, and then how many empty ones.
    pub after: usize,
    pub empty: usize,
}

impl Trim {
    /// What is left of a row without its other cells, if those are plain.
    #[inline]
    pub fn clock_cells<'a>(&self, mut row: &'a [u8]) -> Option<&'a [u8]> {
        for _ in 0..self.before {
            row = &row[self.plain_cell(row.iter())?..];
        }
        for _ in 0..self.empty {
            row = row.strip_suffix(&[self.delimiter])?;
        }
        for _ in 0..self.after {
            row = &row[..row.len() - self.plain_cell(row.iter().rev())?];
        }
        Some(row)
    }

    /// Whether some text is 16 plain cells, with no delimiter between quotes.
    pub fn is_plain(&self, cells: &[u8]) -> bool {
        let is_plain = |cell: &[u8]| {
            let ([b'"', text @ .., b'"'] | text) = cell;
            !text.contains(&b'"')
        };
        let mut cells = cells.split(|&byte| byte == self.delimiter);
        cells.clone().count() == CLOCKS && cells.all(is_plain)
    }

    /// The length of the first cell and its delimiter. A plain cell reads the same from either end.
    #[inline]
    fn plain_cell<'a>(&self, bytes: impl Iterator<Item = &'a u8>) -> Option<usize> {
        let mut quotes = 0;
        for (nth, &byte) in bytes.enumerate() {
            match (byte, quotes) {
                (b'"', 0) if nth == 0 => quotes = 1,
                (b'"', 1) => quotes = 2,
                (_, 0 | 2) if byte == self.delimiter => return Some(nth + 1),
                // The general reader sees to binary data and to comments.
                (0, _) | (b'"' | b'#', 0) | (_, 2) => return None,
                _ => {}
            }
        }
        None
    }
}
