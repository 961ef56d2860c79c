//! Some text, reduced to the bytes that a kernel keeps, which are called its *codes*. A span also
//! knows the way from a code to its place in the text, and back.

use std::iter;

use fearless_simd::prelude::*;

use super::gaps::{Closed, Closing, Task};
use super::template::{AT_ONCE, Template};
use super::{Model, SPAN, WINDOWS, Window, has_kernels};
use crate::board::Board;
use crate::rules::CLOCKS;

#[repr(C, align(64))]
pub struct Span {
    classified: Classified,
    closed: Closed,
    /// A case has a code for each clock at least.
    boards: [[Board; AT_ONCE]; SPAN / CLOCKS / AT_ONCE],
    /// Whether the cell kernel's [`places`](Self::places) are wanted, which takes time.
    pub needs_places: bool,
}

/// What a classifier makes of a window, with a bit for each byte.
pub struct Masks {
    pub kept: u64,
    /// The bytes that only the lexer can read. The span ends before the first.
    pub strays: u64,
}

/// What the first pass makes of the text's first `windows`.
#[repr(C, align(64))]
pub struct Classified {
    /// A code for each byte.
    pub codes: [Window; WINDOWS],
    /// A bit for each byte whose code is kept.
    kept: [u64; WINDOWS],
    pub windows: usize,
}

impl Classified {
    /// Adds a window, and returns whether the span may go on after it.
    #[inline(always)]
    pub fn keep(&mut self, nth: usize, Masks { kept, strays }: Masks) -> bool {
        self.kept[nth] = kept;
        self.windows = nth + 1;
        if strays != 0 {
            self.kept[nth] &= (1 << strays.trailing_zeros()) - 1;
        }
        strays == 0
    }

    #[inline(always)]
    fn kept(&self) -> &[u64] {
        &self.kept[..self.windows]
    }
}

/// Each window of a span, with its number, and with the bytes after it up to a length of `N`. With
/// `windows` and `step_by`, the loop would be compiled twice.
#[inline(always)]
pub fn reaches<const N: usize>(mut text: &[u8]) -> impl Iterator<Item = (usize, &[u8; N])> {
    (0..WINDOWS).zip(iter::from_fn(move || text.first_chunk().inspect(|_| text = &text[64..])))
}

impl Default for Span {
    fn default() -> Self {
        Self {
            classified: Classified { codes: [[0; _]; _], kept: [0; _], windows: 0 },
            closed: Closed::default(),
            boards: [[Board::default(); _]; _],
            needs_places: false,
        }
    }
}

impl Span {
    /// The first two passes.
    #[inline(always)]
    pub(super) fn scan<S: Simd>(&mut self, simd: S, closing: Closing, model: &Model, text: &[u8]) {
        if const { !has_kernels::<S>() } {
            unreachable!("no kernel has this level");
        }
        self.classified.windows = 0;
        match model {
            Model::Pattern(pattern) => pattern.classify(simd, text, &mut self.classified),
            Model::Cells(cells) => cells.classify(simd, text, &mut self.classified),
        }
        let codes = &self.classified.codes[..];
        let (windows, task) = match model {
            Model::Pattern(pattern) if pattern.is_aligned => (codes, Task::CodesWithOddGaps),
            Model::Pattern(_) => (text.as_chunks().0, Task::CodesWithOddGaps),
            Model::Cells(_) if self.needs_places => (codes, Task::CodesAndPlaces),
            Model::Cells(_) => (codes, Task::Codes),
        };
        self.closed.fill(simd, (closing, task), windows, self.classified.kept());
    }

    /// The last pass. See [`Kernel::read`](super::Kernel::read).
    #[inline(always)]
    pub(super) fn read<S: Simd>(
        &mut self,
        simd: S,
        template: &Template,
        first: usize,
        most: usize,
    ) -> &[Board] {
        if const { !has_kernels::<S>() } {
            unreachable!("no kernel has this level");
        }
        let most = most.min(self.room_for_cases(template, first));
        let boards = &mut self.boards[..most.div_ceil(AT_ONCE)];
        let matched = template.read(simd, &self.closed.codes[first..], boards);
        &boards.as_flattened()[..matched.min(most)]
    }

    /// How many cases the codes from `first` on could hold.
    #[inline]
    pub fn room_for_cases(&self, template: &Template, first: usize) -> usize {
        let codes = usize::from(self.closed.before[self.classified.windows]);
        codes.saturating_sub(first + template.overlap) / template.period
    }

    /// Where each code stands in the text, if the span `needs_places`.
    #[inline]
    pub fn places(&self) -> &[u16] {
        &self.closed.places
    }

    /// Where a code stands in the text.
    pub fn place_of(&self, code: usize) -> usize {
        let window = self.closed.before[1..=self.classified.windows]
            .partition_point(|&it| usize::from(it) <= code);
        let earlier = usize::from(self.closed.before[window])..code;
        let later = earlier.fold(self.classified.kept[window], |kept, _| kept & (kept - 1));
        64 * window + later.trailing_zeros() as usize
    }

    /// How many codes come before a place in the text, if the span reaches that far.
    pub fn codes_before(&self, place: usize) -> Option<usize> {
        let kept = self.classified.kept().get(place / 64)?;
        let in_window = (kept & ((1 << (place % 64)) - 1)).count_ones() as usize;
        Some(usize::from(self.closed.before[place / 64]) + in_window)
    }
}
