//! Copies a table for `--append`. Nothing changes but the column of answers.
//!
//! ```text
//! c0,...,c15,note        c0,...,c15,note,presses        the column is added
//! 12,...,6,easy          12,...,6,easy,9
//!
//! presses,c0,...,c15     presses,c0,...,c15             or its cells are replaced
//! 7,12,...,6             9,12,...,6
//! ```

use std::ops::Range;

use super::spell;
use crate::encoding::Encoding;
use crate::read::{ANSWERS, Found, Part, Place};

/// Most rows are no longer than this, and copying a fixed length takes no call.
const SHORT_ROW: usize = 64;

/// How one input's table is changed.
#[derive(Clone, Copy)]
pub struct Editing {
    pub delimiter: u8,
    pub delimiter_of_header: u8,
    /// Whether the table has its column `presses` already.
    pub replaces: bool,
    /// Whether its records go under an earlier table's header, so that its own is left out.
    pub is_later: bool,
    pub encoding: Encoding,
}

impl Editing {
    /// Which of the places is the first that cannot be copied: a border or a footer in a later table.
    pub fn first_misfit(self, found: &Found) -> Option<usize> {
        let is_frame = |place: &Place| place.part == Part::Frame;
        self.is_later.then(|| found.places.iter().position(is_frame)).flatten()
    }

    /// Replaces `out` with an edited copy of some of the table.
    pub fn copy(self, table: &[u8], places: &[Place], answers: &[u8], out: &mut Vec<u8>) {
        let mut answers = answers.iter();
        // The last copy of a short row may run past the end.
        let mut room = table.len() + ",-1".len() * places.len() + SHORT_ROW;
        out.resize(room, 0);
        let mut copy = Copier { table, read: 0, written: 0 };
        for &place in places {
            if place.part == Part::Case {
                self.start_cell(place, &mut copy, out);
                let (digits, count) = spell::one(*answers.next().expect("each has a board"));
                out[copy.written..][..2].copy_from_slice(&digits);
                copy.written += count;
            } else if place.part == Part::Heading && self.is_later {
                copy.leave_out(place.range(), out);
            } else if let Some(text) = self.cell_for(place.part) {
                room += text.len();
                out.resize(room, 0);
                self.start_cell(place, &mut copy, out);
                out[copy.written..][..text.len()].copy_from_slice(text.as_bytes());
                copy.written += text.len();
            }
        }
        out.truncate(copy.written);
        out.extend_from_slice(&table[copy.read..]);
        self.encoding.encode(out);
    }

    /// Copies up to where a row's new answer goes. The spaces around an old answer stay.
    #[inline(always)]
    fn start_cell(self, place: Place, copy: &mut Copier, out: &mut [u8]) {
        let Range { mut start, mut end } = place.range();
        if self.replaces {
            start = end - copy.table[start..end].trim_ascii_start().len();
            end = start + copy.table[start..end].trim_ascii_end().len();
            copy.leave_out(start..end, out);
        } else {
            copy.leave_out(end..end, out);
            out[copy.written] =
                if place.part == Part::Name { self.delimiter_of_header } else { self.delimiter };
            copy.written += 1;
        }
    }

    /// What a row that is no case gets in the column of answers, if it changes.
    fn cell_for(self, part: Part) -> Option<&'static str> {
        let is_kept = self.replaces || self.is_later;
        match part {
            // Between spaces, an empty cell would vanish.
            Part::MissingBoard if self.delimiter == b' ' => Some("\"\""),
            Part::MissingBoard => Some(""),
            Part::Name if !is_kept => Some(ANSWERS),
            Part::Dashes if !is_kept => Some("---"),
            _ => None,
        }
    }
}

/// How far a table has been copied.
struct Copier<'a> {
    table: &'a [u8],
    read: usize,
    written: usize,
}

impl Copier<'_> {
    /// Copies the table up to these bytes, and passes over them.
    #[inline(always)]
    fn leave_out(&mut self, bytes: Range<usize>, out: &mut [u8]) {
        let (rest, length) = (&self.table[self.read..], bytes.start - self.read);
        match rest.first_chunk::<SHORT_ROW>().filter(|_| length <= SHORT_ROW) {
            Some(short_row) => out[self.written..][..SHORT_ROW].copy_from_slice(short_row),
            None => out[self.written..][..length].copy_from_slice(&rest[..length]),
        }
        self.read = bytes.end;
        self.written += length;
    }
}
