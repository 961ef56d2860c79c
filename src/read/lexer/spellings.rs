//! Which hour a word or a cell spells. An input has about five spellings, so each is parsed once.

use crate::notation::{fields, parse_turns};

/// In place of quarter turns, for text that is not one hour.
const NO_HOUR: u8 = 4;

const SLOTS: usize = 256;

/// A longer spelling is parsed each time, which bounds the memory.
const LONGEST: usize = 64;

/// The start of a row. Eight bytes can be loaded at any `u8` offset in it, with no bounds check.
pub type ShortRow = [u8; 256 + 8];

/// For each length, the mask that keeps so many bytes of a `u64`, or all eight.
static PREFIX_MASKS: [u64; 256] = {
    let (mut masks, mut length) = ([u64::MAX; 256], 0);
    while length < 8 {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// Whether a value is from 0 to 3. The `|` of several values passes only if each of them does.
#[inline]
pub fn is_hour(turns: impl Into<u64>) -> bool {
    turns.into() < NO_HOUR.into()
}

#[inline]
pub fn are_hours(turns: &[u8]) -> bool {
    turns.iter().all(|&turns| is_hour(turns))
}

/// A cache of spellings. The hash of a spelling's first eight bytes, its prefix, chooses its slot.
pub struct Spellings {
    texts: [(Vec<u8>, u8); SLOTS],
    /// An hour of under eight bytes is also stored as `bytes ^ turns`. XOR with a word then gives 0
    /// to 3 only if the word is that spelling: one that differs in the last two bits has another slot.
    short: [u64; SLOTS],
}

impl Default for Spellings {
    fn default() -> Self {
        // Only a word with NULs would match this, and text has none.
        Self { texts: [const { (Vec::new(), NO_HOUR) }; SLOTS], short: [1 << 63; SLOTS] }
    }
}

impl Spellings {
    /// The quarter turns of a word in a row, found with no branch. The result is over 3 unless the
    /// word is an hour of under eight bytes that [`turns`](Self::turns) has already parsed.
    #[inline]
    pub fn recall(&self, row: &ShortRow, start: u8, length: u8) -> u64 {
        let eight = row[start.into()..].first_chunk().expect("eight bytes follow any offset");
        let prefix = u64::from_le_bytes(*eight) & PREFIX_MASKS[usize::from(length)];
        self.short[slot(prefix)] ^ prefix
    }

    /// The quarter turns past 12 of a word or a cell, which may have separators around its hour.
    #[inline(always)]
    pub fn turns(&mut self, spelling: &[u8]) -> u8 {
        let short = || spelling.iter().rfold(0, |prefix, &byte| (prefix << 8) | u64::from(byte));
        let prefix = spelling.first_chunk().map_or_else(short, |&eight| u64::from_le_bytes(eight));
        let (text, turns) = &mut self.texts[slot(prefix)];
        if spelling.len() > LONGEST {
            return parse(spelling);
        }
        if text != spelling {
            spelling.clone_into(text);
            *turns = parse(spelling);
            if spelling.len() < 8 && is_hour(*turns) {
                self.short[slot(prefix)] = prefix ^ u64::from(*turns);
            }
        }
        *turns
    }
}

#[inline]
fn slot(prefix: u64) -> usize {
    (prefix.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize
}

#[cold]
fn parse(spelling: &[u8]) -> u8 {
    let spelling = String::from_utf8_lossy(spelling);
    let mut values = fields(&spelling);
    let turns = values.next().and_then(parse_turns).filter(|_| values.next().is_none());
    turns.map_or(NO_HOUR, |turns| turns as u8)
}
