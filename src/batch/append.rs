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

use crate::read::{ANSWERS, Edit, Fill, Found};

pub struct Appender<'a> {
    table: &'a [u8],
    edits: slice::Iter<'a, Edit>,
    copied: usize,
}

impl<'a> Appender<'a> {
    pub fn new(found: &'a Found) -> Self {
        Self { table: &found.copy, edits: found.edits.iter(), copied: 0 }
    }

    /// Copies up to the place of the next answer, or to the end if there is none.
    #[inline(always)]
    pub fn copy_to_next_answer(&mut self, out: &mut Vec<u8>) {
        for edit in &mut self.edits {
            out.extend_from_slice(&self.table[self.copied..edit.start as usize]);
            if edit.adds_cell {
                out.push(edit.delimiter);
            }
            self.copied = edit.end as usize;
            let text = match edit.fill {
                Fill::Answer => return,
                // Between spaces, an empty cell would vanish.
                Fill::Nothing if edit.delimiter == b' ' => "\"\"",
                Fill::Nothing => "",
                Fill::Name => ANSWERS,
                Fill::Dashes => "---",
            };
            out.extend_from_slice(text.as_bytes());
        }
        out.extend_from_slice(&self.table[self.copied..]);
    }
}
