//! The codes of some text, and the way from a code to its place in the text and back.

use super::super::tables::set_bits;
use super::super::template::{Boards, Reduced, SPAN};
use super::super::vector::Vector;
use super::Cells;
use super::codes::{self, LINE_END, LOOK_AHEAD, Spelling};
use super::separators::Separators;
use crate::board::Board;

const WINDOWS: usize = SPAN / 64;

#[repr(C, align(64))]
pub struct Span {
    codes: Reduced,
    boards: Boards,
    /// For each of the text's `windows`, a bit for each byte whose code is kept.
    kept: [u64; WINDOWS],
    /// How many codes come before each window, and before the end.
    before: [u16; WINDOWS + 1],
    windows: usize,
}

impl Default for Span {
    fn default() -> Self {
        Self {
            codes: [0; size_of::<Reduced>()],
            boards: [Board::default(); SPAN / 32],
            kept: [0; WINDOWS],
            before: [0; WINDOWS + 1],
            windows: 0,
        }
    }
}

impl Span {
    /// See [`Kernel::scan`](super::super::Kernel::scan).
    #[inline(always)]
    pub fn scan<V: Vector>(&mut self, proof: V::Proof, cells: &Cells, text: &[u8]) {
        // Each arm gets its own copy of the loop, with what is constant folded in.
        let bare = &[Spelling::BARE];
        match (cells.layout.is_spaced(), cells.spellings == bare) {
            (false, true) => self.classify::<V>(proof, cells, text, false, bare),
            (true, true) => self.classify::<V>(proof, cells, text, true, bare),
            (false, false) => self.classify::<V>(proof, cells, text, false, &cells.spellings),
            (true, false) => self.classify::<V>(proof, cells, text, true, &cells.spellings),
        }
        self.close_gaps::<V>(proof);
    }

    #[inline(always)]
    fn classify<V: Vector>(
        &mut self,
        proof: V::Proof,
        cells: &Cells,
        text: &[u8],
        is_spaced: bool,
        spellings: &[Spelling],
    ) {
        let (endings, offset) = (V::repeat(proof, &cells.endings), usize::from(!is_spaced));
        let (mut separators, mut windows) = (Separators::new(&cells.layout, is_spaced), 0);
        let inputs = text.windows(64 + LOOK_AHEAD).step_by(64);
        let outputs = self.codes.as_chunks_mut::<64>().0.iter_mut().zip(&mut self.kept);
        for (text, (codes, kept)) in inputs.zip(outputs) {
            let window = text.first_chunk().expect("there is more than a window");
            let masks = separators.next(proof, window, endings);
            for start in (0..64).step_by(V::BYTES) {
                codes::classify(proof, &text[start..], offset, spellings, endings)
                    .store(&mut codes[start..]);
            }
            (*kept, windows) = (masks.kept, windows + 1);
            if masks.strays != 0 {
                *kept &= (1 << masks.strays.trailing_zeros()) - 1;
                break;
            }
        }
        self.windows = windows;
    }

    /// Works in place, with its loads first, because some processors hold a load until every earlier
    /// store has its address.
    #[inline(always)]
    fn close_gaps<V: Vector>(&mut self, proof: V::Proof) {
        let mut length = 0;
        for (nth, &kept) in self.kept[..self.windows].iter().enumerate() {
            let (masks, mut closed) = (kept.to_le_bytes(), [[0; 8]; 8]);
            for (eighth, codes) in self.codes[64 * nth..][..64].as_chunks().0.iter().enumerate() {
                closed[eighth] = V::pick(proof, codes, set_bits(masks[eighth]));
            }
            let (room, mut added) = (&mut self.codes[length..][..64], 0);
            for (codes, mask) in closed.iter().zip(masks) {
                room[added..added + 8].copy_from_slice(codes);
                added += mask.count_ones() as usize;
            }
            length += added;
            self.before[nth + 1] = length as u16;
        }
    }

    /// See [`Kernel::read_records`](super::super::Kernel::read_records).
    #[inline(always)]
    pub fn read<V: Vector>(
        &mut self,
        proof: V::Proof,
        cells: &Cells,
        first: usize,
        most: usize,
    ) -> &[Board] {
        let most = most.min(self.room_for_records(cells, first));
        let cases = cells.template.read::<V>(proof, &self.codes[first..], most, &mut self.boards);
        &self.boards[..cases]
    }

    /// How many records the codes from `first` on could hold. Each needs the line end after it too.
    #[inline]
    pub fn room_for_records(&self, cells: &Cells, first: usize) -> usize {
        usize::from(self.before[self.windows]).saturating_sub(first + 1) / cells.template.period
    }

    /// For each 64 bytes of the text, a bit for each that has a code.
    pub fn masks(&self) -> &[u64] {
        &self.kept[..self.windows]
    }

    /// Where a code stands in the text.
    pub fn place_of(&self, code: usize) -> usize {
        let window = self.before[1..=self.windows].partition_point(|&it| usize::from(it) <= code);
        let earlier = usize::from(self.before[window])..code;
        let later = earlier.fold(self.kept[window], |kept, _| kept & (kept - 1));
        64 * window + later.trailing_zeros() as usize
    }

    /// The code at a place in the text, if a line ends there.
    pub fn line_end_at(&self, place: usize) -> Option<usize> {
        let (kept, bit) = (*self.masks().get(place / 64)?, 1 << (place % 64));
        let code = usize::from(self.before[place / 64]) + (kept & (bit - 1)).count_ones() as usize;
        (kept & bit != 0 && self.codes[code] & LINE_END != 0).then_some(code)
    }
}
