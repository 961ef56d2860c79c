//! Copies a table for `--append`. Nothing changes but the column of answers.
//!
//! ```text
//! c0,...,c15,note        c0,...,c15,note,presses        the column is added
//! 12,...,6,easy          12,...,6,easy,9
//!
//! presses,c0,...,c15     presses,c0,...,c15             or its cells are replaced
//! 7,12,...,6             9,12,...,6
//! ```

use super::spell;
use crate::read::{ANSWERS, Edit, Fill};

/// Most rows are no longer than this, and copying a fixed length takes no call.
const SHORT_ROW: usize = 64;

/// Replaces `out` with an edited copy of a table.
pub fn edit(table: &[u8], edits: &[Edit], answers: &[u8], out: &mut Vec<u8>) {
    let (mut answers, mut copied, mut length) = (answers.iter(), 0, 0);
    // The last copy of a short row may run past the end.
    let mut room = table.len() + ",-1".len() * edits.len() + SHORT_ROW;
    out.resize(room, 0);
    for edit in edits {
        let (rest, row) = (&table[copied..], edit.start as usize - copied);
        match rest.first_chunk::<SHORT_ROW>().filter(|_| row <= SHORT_ROW) {
            Some(short_row) => out[length..][..SHORT_ROW].copy_from_slice(short_row),
            None => out[length..][..row].copy_from_slice(&rest[..row]),
        }
        out[length + row] = edit.delimiter;
        (copied, length) = (edit.end as usize, length + row + usize::from(edit.adds_cell));
        let text = match edit.fill {
            Fill::Answer => {
                let (digits, count) = spell::one(*answers.next().expect("each has a board"));
                out[length..][..2].copy_from_slice(&digits);
                length += count;
                continue;
            }
            // Between spaces, an empty cell would vanish.
            Fill::Nothing if edit.delimiter == b' ' => "\"\"",
            Fill::Nothing | Fill::Removed => "",
            Fill::Name => ANSWERS,
            Fill::Dashes => "---",
            Fill::Lf => "\n",
            Fill::CrLf => "\r\n",
            Fill::Cr => "\r",
        };
        room += text.len();
        out.resize(room, 0);
        out[length..][..text.len()].copy_from_slice(text.as_bytes());
        length += text.len();
    }
    out.truncate(length);
    out.extend_from_slice(&table[copied..]);
}
