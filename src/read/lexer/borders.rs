//! Turns masks into a list of places, with no branch on their bits.

/// For each byte of a mask, the places of its bits, and how many those are.
static PLACES: ([[u32; 8]; 256], [u8; 256]) = {
    let (mut places, mut counts, mut nth) = ([[0; 8]; 256], [0; 256], 0);
    while nth < 8 * 256 {
        let (byte, bit) = (nth / 8, nth % 8);
        if byte & (1 << bit) != 0 {
            places[byte][counts[byte] as usize] = bit as u32;
            counts[byte] += 1;
        }
        nth += 1;
    }
    (places, counts)
};

/// More than any `u8` and eight, so that such an index needs no bounds check.
const SPARE: usize = 256 + 8;

pub struct Borders {
    /// The places, and after each [`add`](Self::add) room to [`push`](Self::push) another.
    pub room: Vec<u32>,
    pub len: usize,
}

impl Default for Borders {
    fn default() -> Self {
        Self { room: vec![0; 2 * SPARE], len: 0 }
    }
}

impl Borders {
    /// Adds a place for each bit of a mask whose first stands for `start`.
    #[inline(always)]
    pub fn add(&mut self, start: usize, mask: u64) {
        if self.room.len() < self.len + SPARE {
            self.room.resize(self.len + SPARE, 0);
        }
        let (room, mut added) = (&mut self.room[self.len..][..SPARE], 0_u8);
        for (offset, byte) in (0..).step_by(8).zip(mask.to_le_bytes().map(usize::from)) {
            let places = PLACES.0[byte].map(|place| start as u32 + offset + place);
            room[added.into()..][..8].copy_from_slice(&places);
            added += PLACES.1[byte];
        }
        self.len += usize::from(added);
    }

    #[inline(always)]
    pub fn push(&mut self, place: usize) {
        self.room[self.len] = place as u32;
        self.len += 1;
    }

    #[inline]
    pub fn pairs(&self) -> &[[u32; 2]] {
        self.room[..self.len].as_chunks().0
    }
}
