//! The first pass. One loop finds both the separators and the codes, so that the work on the codes
//! fills the time in which the separators wait for their masks.

use std::iter;

use super::super::byte_set::Window;
use super::super::vector::Vector;
use super::Cells;
use super::codes::{self, Affixes, LOOK_AHEAD};
use super::separators::{Kind, Separators};

/// A window, and the bytes after it that its codes depend on. The 1 is for the delimiter, which
/// holds the code of the cell that starts one byte later.
const REACH: usize = 64 + LOOK_AHEAD + 1;

/// The pass over one span.
pub struct Classifier<'a> {
    pub cells: &'a Cells,
    pub text: &'a [u8],
    /// A code for each byte of the text.
    pub codes: &'a mut [Window],
    /// For each window, a bit for each byte whose code is kept.
    pub kept: &'a mut [[u8; 8]],
}

impl Classifier<'_> {
    /// Classifies the text up to its first stray, and returns how many windows that took.
    #[inline(always)]
    pub fn run<V: Vector>(mut self, proof: V::Proof) -> usize {
        let Cells { spellings, layout, .. } = self.cells;
        let endings = V::repeat(proof, &self.cells.endings);
        let (first, others) = spellings.split_first().expect("a sample has an hour");
        // The usual lengths get a copy of the loop each, in which those over the affixes are unrolled.
        let windows = match first.affixes() {
            ([], []) => self.run_spelled(proof, endings, (&[], &[])),
            ([], &[a, b]) => self.run_spelled(proof, endings, (&[], &[a, b])),
            (&[a], &[b]) => self.run_spelled(proof, endings, (&[a], &[b])),
            affixes => self.run_spelled(proof, endings, affixes),
        };
        // Further spellings, and cells that must be empty, are rare. Each gets a pass of its own.
        let codes = &mut self.codes[..windows];
        for spelling in others {
            for (text, codes) in reaches(self.text).zip(&mut *codes) {
                let cells = cells_in(text, layout.is_spaced());
                codes::add_hours(proof, cells, spelling.affixes(), endings, codes);
            }
        }
        if layout.empty_cells > 0 {
            for (text, codes) in reaches(self.text).zip(codes) {
                codes::add_empty(proof, cells_in(text, layout.is_spaced()), endings, codes);
            }
        }
        windows
    }

    #[inline(always)]
    fn run_spelled<V: Vector>(&mut self, proof: V::Proof, endings: V, affixes: Affixes) -> usize {
        // The usual kinds get a copy each too, with no test of what they lack.
        let kind = |is_spaced, has_two_crs| Kind { is_spaced, has_two_crs };
        match (self.cells.layout.is_spaced(), self.cells.layout.has_two_crs) {
            (false, false) => self.run_loop(proof, endings, affixes, kind(false, false)),
            (true, false) => self.run_loop(proof, endings, affixes, kind(true, false)),
            (is_spaced, true) => self.run_loop(proof, endings, affixes, kind(is_spaced, true)),
        }
    }

    #[inline(always)]
    fn run_loop<V: Vector>(
        &mut self,
        proof: V::Proof,
        endings: V,
        affixes: Affixes,
        kind: Kind,
    ) -> usize {
        let (mut separators, mut windows) = (Separators::new(kind.has_two_crs), 0);
        let outputs = self.codes.iter_mut().zip(&mut *self.kept);
        for (text, (stored_codes, kept)) in reaches(self.text).zip(outputs) {
            let window = text.first_chunk().expect("a reach is longer");
            let masks = separators.next(proof, window, endings, kind);
            // Until they are complete, the codes stay in registers.
            let mut codes = codes::line_ends::<V>(proof, window);
            codes::add_hours(proof, cells_in(text, kind.is_spaced), affixes, endings, &mut codes);
            (*stored_codes, *kept, windows) = (codes, masks.kept.to_le_bytes(), windows + 1);
            if masks.strays != 0 {
                *kept = (masks.kept & ((1 << masks.strays.trailing_zeros()) - 1)).to_le_bytes();
                break;
            }
        }
        windows
    }
}

/// Each window's [`REACH`]. With `windows` and `step_by`, the loop would be compiled twice.
#[inline(always)]
fn reaches(mut text: &[u8]) -> impl Iterator<Item = &[u8; REACH]> {
    iter::from_fn(move || text.first_chunk().inspect(|_| text = &text[64..]))
}

/// The text, shifted so that each cell starts at the index of its code: by one byte after a
/// delimiter, and not at all between spaces.
#[inline(always)]
fn cells_in(text: &[u8; REACH], is_spaced: bool) -> &codes::Text {
    text[usize::from(!is_spaced)..].first_chunk().expect("a reach is longer")
}
