//! The codes of some text, and the way from a code to its place in the text and back.

use super::super::byte_set::Window;
use super::super::tables::{count, set_bits};
use super::super::template::{Boards, Reduced, SPAN};
use super::super::vector::Vector;
use super::Cells;
use super::codes::{self, LARGEST_TILE, LINE_END, LOOK_AHEAD};
use super::separators::{Kind, Separators};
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
        let (endings, is_spaced) = (V::repeat(proof, &cells.endings), cells.layout.is_spaced());
        let tiles = text.len().saturating_sub(1 + LOOK_AHEAD).min(SPAN) / LARGEST_TILE;
        let windows = text[..tiles * LARGEST_TILE].as_chunks().0;
        // The usual kinds get a copy of the loop each, with no test of what they lack.
        let kind = |is_spaced, has_two_crs| Kind { is_spaced, has_two_crs };
        match (is_spaced, cells.layout.has_two_crs) {
            (false, false) => self.separate(proof, windows, endings, kind(false, false)),
            (true, false) => self.separate(proof, windows, endings, kind(true, false)),
            (_, true) => self.separate(proof, windows, endings, kind(is_spaced, true)),
        }
        let codes = &mut self.codes[..(64 * self.windows).next_multiple_of(LARGEST_TILE)];
        let text = &text[usize::from(!is_spaced)..];
        for spelling in &cells.spellings {
            spelling.add_hours(proof, text, endings, codes);
        }
        if cells.layout.empty_cells > 0 {
            codes::add_empty(proof, text, endings, codes);
        }
        if cells.needs_places {
            self.close_gaps::<V, true>(proof);
        } else {
            self.close_gaps::<V, false>(proof);
        }
    }

    /// Finds the bytes whose codes are kept, up to the first stray, and starts the codes.
    #[inline(always)]
    fn separate<V: Vector>(&mut self, proof: V::Proof, text: &[Window], endings: V, kind: Kind) {
        let (mut separators, mut windows) = (Separators::new(kind.has_two_crs), 0);
        let outputs = self.codes.as_chunks_mut().0.iter_mut().zip(&mut self.kept);
        for (window, (codes, kept)) in text.iter().zip(outputs) {
            // The store to `codes` would otherwise make the compiler load the window twice.
            let window = &{ *window };
            codes::start::<V>(proof, window, codes);
            let masks = separators.next(proof, window, endings, kind);
            (*kept, windows) = (masks.kept.to_le_bytes(), windows + 1);
            if masks.strays != 0 {
                *kept = (masks.kept & ((1 << masks.strays.trailing_zeros()) - 1)).to_le_bytes();
                break;
            }
        }
        self.windows = windows;
    }

    /// Works in place, a lane at a time. Each store may run over into what the next one writes.
    #[inline(always)]
    fn close_gaps<V: Vector, const NEEDS_PLACES: bool>(&mut self, proof: V::Proof) {
        let mut length = 0;
        for (nth, masks) in self.kept[..self.windows].iter().enumerate() {
            // This spares the stores their bounds checks.
            assert!(length <= SPAN);
            // Inside a long cell, there is nothing to keep.
            if *masks == [0; 8] {
                self.before[nth + 1] = length as u16;
                continue;
            }
            for (lane, &[low, high]) in masks.as_chunks().0.iter().enumerate() {
                let (start, (first, second)) = (64 * nth + 16 * lane, set_bits(low, high));
                let codes = self.codes[start..].first_chunk().expect("there are spare codes");
                let places = V::repeat(proof, first).or(V::repeat(proof, second));
                let closed = V::repeat(proof, codes).look_up(places).first_lane();
                self.codes[length..][..16].copy_from_slice(&closed);
                if NEEDS_PLACES {
                    self.places[length..][..16].copy_from_slice(&places.widen(start as u16));
                }
                length += count(low) + count(high);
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
