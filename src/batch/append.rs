//! Copies a table for `--append`. Nothing changes but the column of answers.
//!
//! ```text
//! c0,...,c15,note        c0,...,c15,note,presses        the column is added
//! 12,...,6,easy          12,...,6,easy,9
//!
//! presses,c0,...,c15     presses,c0,...,c15             or its cells are replaced
//! 7,12,...,6             9,12,...,6
//! ```

use std::slice;

use crate::read::{ANSWERS, Cell, Fill, Found};

pub struct Appender<'a> {
    table: &'a [u8],
    cells: slice::Iter<'a, Cell>,
    copied: usize,
}

impl<'a> Appender<'a> {
    pub fn new(found: &'a Found) -> Self {
        Self { table: &found.copy, cells: found.cells.iter(), copied: 0 }
    }

    /// Copies up to the place of the next answer, or to the end if there is none.
    #[inline(always)]
    pub fn copy_to_next_answer(&mut self, out: &mut Vec<u8>) {
        for cell in &mut self.cells {
            let (mut start, mut end) = (cell.range.end, cell.range.end);
            if !cell.is_followed {
                // The spaces around the old answer stay.
                start -= self.table[cell.range.clone()].trim_ascii_start().len();
                end = start + self.table[start..end].trim_ascii_end().len();
            }
            out.extend_from_slice(&self.table[self.copied..start]);
            if cell.is_followed {
                out.push(cell.delimiter);
            }
            self.copied = end;
            let text = match cell.fill {
                Fill::Answer => return,
                // Between spaces, an empty cell would vanish.
                Fill::Nothing if cell.delimiter == b' ' => "\"\"",
                Fill::Nothing => "",
                Fill::Name => ANSWERS,
                Fill::Dashes => "---",
            };
            out.extend_from_slice(text.as_bytes());
        }
        out.extend_from_slice(&self.table[self.copied..]);
    }
}
