//! Which hour a word or a cell spells. An input has about five spellings, so each is parsed once.

use crate::notation::{fields, parse_turns};

/// In place of quarter turns, for text that is not one hour.
const NO_HOUR: u8 = 4;

const SLOTS: usize = 256;

/// A longer spelling is parsed each time, which bounds the memory.
const LONGEST: usize = 64;

/// The start of a row. Any `u8` is a place in it, with eight bytes after that.
pub type ShortRow = [u8; 256 + 8];

/// For each length, the mask that leaves a spelling's *head*: up to eight of its first bytes.
static HEADS: [u64; 256] = {
    let (mut masks, mut length) = ([u64::MAX; 256], 0);
    while length < 8 {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// Whether some quarter turns are an hour's. The `|` of several is so only if all are.
#[inline]
pub fn is_hour(turns: impl Into<u64>) -> bool {
    turns.into() < NO_HOUR.into()
}

#[inline]
pub fn are_hours(turns: &[u8]) -> bool {
    turns.iter().all(|&turns| is_hour(turns))
}

/// The latest spelling in each slot, which its head chooses.
pub struct Spellings {
    texts: [(Vec<u8>, u8); SLOTS],
    /// For an hour that is all head, that XORed with its turns. No other head can make an hour of
    /// this, as it would be within 3 of the right one, and so have another slot.
    short: [u64; SLOTS],
}

impl Default for Spellings {
    fn default() -> Self {
        // No head is near this, as text has no NULs.
        Self { texts: [const { (Vec::new(), NO_HOUR) }; SLOTS], short: [1 << 63; SLOTS] }
    }
}

impl Spellings {
    /// The quarter turns of a part of a row, with no branch. Only a spelling that is short, and
    /// that [`turns`](Self::turns) has met, gives an hour's.
    #[inline]
    pub fn recall(&self, row: &ShortRow, start: u8, length: u8) -> u64 {
        let eight = row[start.into()..].first_chunk().expect("a short row has room");
        let head = u64::from_le_bytes(*eight) & HEADS[usize::from(length)];
        self.short[slot(head)] ^ head
    }

    /// The quarter turns past 12 of a word or a cell, which may have separators around its hour.
    #[inline(always)]
    pub fn turns(&mut self, spelling: &[u8]) -> u8 {
        let short = || spelling.iter().rfold(0, |head, &byte| (head << 8) | u64::from(byte));
        let head = spelling.first_chunk().map_or_else(short, |&eight| u64::from_le_bytes(eight));
        let (text, turns) = &mut self.texts[slot(head)];
        if spelling.len() > LONGEST {
            return parse(spelling);
        }
        if text != spelling {
            spelling.clone_into(text);
            *turns = parse(spelling);
            if spelling.len() < 8 && is_hour(*turns) {
                self.short[slot(head)] = head ^ u64::from(*turns);
            }
        }
        *turns
    }
}

#[inline]
fn slot(head: u64) -> usize {
    (head.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize
}

#[cold]
fn parse(spelling: &[u8]) -> u8 {
    let spelling = String::from_utf8_lossy(spelling);
    let mut values = fields(&spelling);
    let turns = values.next().and_then(parse_turns).filter(|_| values.next().is_none());
    turns.map_or(NO_HOUR, |turns| turns as u8)
}
