//! The cell kernel's first pass. One loop finds both the separators and the codes, so that the work
//! on the codes fills the time in which the separators wait for their masks.

use fearless_simd::prelude::*;

use super::Cells;
use super::codes::{self, AffixLanes, LOOK_AHEAD};
use super::separators::{Parting, Separators};
use crate::read::kernel::lanes::{load, repeat};
use crate::read::kernel::span::{Classified, reaches};

/// A window, and the bytes after it that its codes depend on. The 1 is for the delimiter, which
/// holds the code of the cell that starts one byte later.
const REACH: usize = 64 + LOOK_AHEAD + 1;

impl Cells {
    /// Classifies text that starts with the LF above a record, up to its first stray.
    #[inline(always)]
    pub(in crate::read::kernel) fn classify<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        out: &mut Classified,
    ) {
        let (first, others) = self.spellings.split_first().expect("a sample has an hour");
        // The usual lengths get a copy of the loop each, in which those over the affixes are unrolled.
        match first.affixes() {
            ([], []) => self.classify_spelled(simd, text, out, (&[], &[])),
            ([], &[a, b]) => self.classify_spelled(simd, text, out, (&[], &[a, b])),
            (&[a], &[b]) => self.classify_spelled(simd, text, out, (&[a], &[b])),
            affixes => self.classify_spelled(simd, text, out, affixes),
        }
        // Further spellings, and cells that must be empty, are rare. Each gets a pass of its own.
        let (endings, is_spaced) = (repeat(simd, &self.endings), self.layout.is_spaced());
        let codes = &mut out.codes[..out.windows];
        for spelling in others {
            for ((_, reach), codes) in reaches(text).zip(&mut *codes) {
                let hours =
                    codes::hours(simd, cells_in(reach, is_spaced), spelling.affixes(), endings);
                (load(simd, codes) | hours).store_array(codes);
            }
        }
        if self.layout.empty_cells > 0 {
            for ((_, reach), codes) in reaches(text).zip(codes) {
                let flags = codes::empty_cells(simd, cells_in(reach, is_spaced), endings);
                (load(simd, codes) | flags).store_array(codes);
            }
        }
    }

    #[inline(always)]
    fn classify_spelled<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        out: &mut Classified,
        affixes: AffixLanes,
    ) {
        // The usual partings get a copy each too, with no test of what they lack.
        let parting = |is_spaced, has_two_crs| Parting { is_spaced, has_two_crs };
        match (self.layout.is_spaced(), self.layout.has_two_crs) {
            (false, false) => self.run_loop(simd, text, out, affixes, parting(false, false)),
            (true, false) => self.run_loop(simd, text, out, affixes, parting(true, false)),
            (is_spaced, true) => self.run_loop(simd, text, out, affixes, parting(is_spaced, true)),
        }
    }

    #[inline(always)]
    fn run_loop<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        out: &mut Classified,
        affixes: AffixLanes,
        parting: Parting,
    ) {
        let endings = repeat(simd, &self.endings);
        let mut separators = Separators::new(parting.has_two_crs);
        for (nth, reach) in reaches::<REACH>(text) {
            let window = load(simd, reach);
            let masks = separators.next(window, endings, parting);
            let hours = codes::hours(simd, cells_in(reach, parting.is_spaced), affixes, endings);
            (codes::line_ends(window) | hours).store_array(&mut out.codes[nth]);
            if !out.keep(nth, masks) {
                break;
            }
        }
    }
}

/// The text, shifted so that each cell starts at the index of its code: by one byte after a
/// delimiter, and not at all between spaces.
#[inline(always)]
fn cells_in(text: &[u8; REACH], is_spaced: bool) -> &codes::CellText {
    text[usize::from(!is_spaced)..].first_chunk().expect("a reach is longer")
}
