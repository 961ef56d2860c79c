//! Turns masks into a list of offsets, with no branch on their bits.

use crate::read::kernel::SET_BITS;

/// For each byte of a mask, the offsets of its set bits, and their number. The lexer must run on
/// any x86-64, which has no quick way to widen [`SET_BITS`] to `u32`, or to count bits.
static OFFSETS: ([[u32; 8]; 256], [u8; 256]) = {
    let (mut offsets, mut counts, mut nth) = ([[0; 8]; 256], [0; 256], 0);
    while nth < 8 * 256 {
        let (byte, place) = (nth / 8, nth % 8);
        (offsets[byte][place], counts[byte]) =
            (SET_BITS[byte][place] as u32, byte.count_ones() as u8);
        nth += 1;
    }
    (offsets, counts)
};

/// Spare slots, so that eight can be written at any `u8` index with no bounds check.
const SPARE: usize = 256 + 8;

pub struct Borders {
    /// The first `len` are the offsets. [`add`](Self::add) leaves a spare slot for [`push`](Self::push).
    pub slots: Vec<u32>,
    pub len: usize,
}

impl Default for Borders {
    fn default() -> Self {
        Self { slots: vec![0; 2 * SPARE], len: 0 }
    }
}

impl Borders {
    /// Adds the offset of each set bit of a mask, whose bit 0 stands for the byte at `start`.
    #[inline(always)]
    pub fn add(&mut self, start: usize, mask: u64) {
        if self.slots.len() < self.len + SPARE {
            self.slots.resize(self.len + SPARE, 0);
        }
        let (slots, mut added) = (&mut self.slots[self.len..][..SPARE], 0_u8);
        for (first, byte) in (0..).step_by(8).zip(mask.to_le_bytes().map(usize::from)) {
            let offsets = OFFSETS.0[byte].map(|offset| start as u32 + first + offset);
            slots[added.into()..][..8].copy_from_slice(&offsets);
            added += OFFSETS.1[byte];
        }
        self.len += usize::from(added);
    }

    #[inline(always)]
    pub fn push(&mut self, offset: usize) {
        self.slots[self.len] = offset as u32;
        self.len += 1;
    }

    #[inline]
    pub fn pairs(&self) -> &[[u32; 2]] {
        self.slots[..self.len].as_chunks().0
    }
}
