//! The codes of some text, and the way from a code to its place in the text and back.

use super::super::tables::set_bits;
use super::super::template::{Boards, Reduced, SPAN};
use super::super::vector::Vector;
use super::Cells;
use super::classify::Classifier;
use super::codes::LINE_END;
use crate::board::Board;

const WINDOWS: usize = SPAN / 64;

#[repr(C, align(64))]
pub struct Span {
    codes: Reduced,
    boards: Boards,
    /// Where each code stands in the text, if the cells [need that](Cells::needs_places).
    pub places: [u16; size_of::<Reduced>()],
    /// For each of the text's `windows`, a bit for each byte whose code is kept.
    kept: [[u8; 8]; WINDOWS],
    /// How many codes come before each window, and before the end.
    before: [u16; WINDOWS + 1],
    windows: usize,
}

impl Default for Span {
    fn default() -> Self {
        Self {
            codes: [0; size_of::<Reduced>()],
            boards: [Board::default(); SPAN / 32],
            places: [0; size_of::<Reduced>()],
            kept: [[0; 8]; WINDOWS],
            before: [0; WINDOWS + 1],
            windows: 0,
        }
    }
}

impl Span {
    /// See [`Kernel::scan`](super::super::Kernel::scan).
    #[inline(always)]
    pub fn scan<V: Vector>(&mut self, proof: V::Proof, cells: &Cells, text: &[u8]) {
        let (codes, kept) = (self.codes.as_chunks_mut().0, &mut self.kept);
        self.windows = Classifier { cells, text, codes, kept }.run::<V>(proof);
        if cells.needs_places {
            self.close_gaps::<V, true>(proof);
        } else {
            self.close_gaps::<V, false>(proof);
        }
    }

    /// Works in place, a lane at a time. Each store may run over into what the next one writes.
    #[inline(always)]
    fn close_gaps<V: Vector, const NEEDS_PLACES: bool>(&mut self, proof: V::Proof) {
        let mut length = 0;
        for (nth, masks) in self.kept[..self.windows].iter().enumerate() {
            let kept = u64::from_le_bytes(*masks);
            // Inside a long cell, there is nothing to keep.
            if kept != 0 {
                // Every load comes first, as some processors hold one until each earlier store has its address.
                let codes = self.codes[64 * nth..][..64].as_chunks().0;
                let (mut closed, mut places) = ([[0; 16]; 4], [[0; 16]; 4]);
                for (lane, &mask) in masks.as_chunks().0.iter().enumerate() {
                    let bits = set_bits::<V>(proof, mask);
                    closed[lane] = V::repeat(proof, &codes[lane]).look_up(bits).first_lane();
                    places[lane] = bits.widen((64 * nth + 16 * lane) as u16);
                }
                // This spares the stores their bounds checks.
                assert!(length <= SPAN);
                for lane in 0..4 {
                    let start = length + (kept & ((1 << (16 * lane)) - 1)).count_ones() as usize;
                    self.codes[start..][..16].copy_from_slice(&closed[lane]);
                    if NEEDS_PLACES {
                        self.places[start..][..16].copy_from_slice(&places[lane]);
                    }
                }
                length += kept.count_ones() as usize;
            }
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

    /// Where a code stands in the text.
    pub fn place_of(&self, code: usize) -> usize {
        let window = self.before[1..=self.windows].partition_point(|&it| usize::from(it) <= code);
        let earlier = usize::from(self.before[window])..code;
        let later =
            earlier.fold(u64::from_le_bytes(self.kept[window]), |kept, _| kept & (kept - 1));
        64 * window + later.trailing_zeros() as usize
    }

    /// The code at a place in the text, if a line ends there.
    pub fn line_end_at(&self, place: usize) -> Option<usize> {
        let (kept, bit) =
            (u64::from_le_bytes(*self.kept[..self.windows].get(place / 64)?), 1 << (place % 64));
        let code = usize::from(self.before[place / 64]) + (kept & (bit - 1)).count_ones() as usize;
        (kept & bit != 0 && self.codes[code] & LINE_END != 0).then_some(code)
    }
}
