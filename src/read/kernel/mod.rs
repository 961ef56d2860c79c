//! The vector code. It knows no grammar: it reads the cases that are like one which the stream has
//! accepted, and stops at the first that is not.
//!
//! Like cases differ in length, as `12` is longer than `3` and ids and notes vary. So a kernel takes
//! a [`Span`] of text through three passes, after which they no longer do:
//!
//! ```text
//! text      1 2 , 3 , 6 ; 9 , 1 2 , 0 ;     two cases of three clocks
//! kept      1 0 1 1 1 1 1 1 1 0 1 1 1 1     1. classify each byte
//! closed    1,3,6; 9,2,0;                   2. close the gaps
//! template  _,_,_; _,_,_;                   3. match each case, and pack its hours
//! ```
//!
//! The two kernels differ only in the first pass:
//!
//! - the [`pattern`] kernel drops one digit of each 12, for cases that differ only in their hours;
//! - the [`cells`] kernel makes one byte of each cell, for records with any ids and notes.
//!
//! They share [`gaps`] and [`template`]. Apart from them, [`byte_set`] makes the lexer's masks.
//!
//! All of it is written once, on the vectors of `fearless_simd`, which compiles it for each
//! instruction set. Only code that is inlined into a `dispatch!` gets those instructions. That is why
//! each function here is `#[inline(always)]`, and why no closure holds vector code.

mod byte_set;
mod cells;
mod gaps;
mod lanes;
mod pattern;
mod shuffles;
mod span;
mod template;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

pub use byte_set::ByteSet;
pub use cells::{CellLayout, Cells, Spelling};
pub use gaps::Closing;
pub use pattern::Pattern;
pub use shuffles::SET_BITS;
pub use span::Span;
use template::Template;

use crate::board::Board;

/// The bytes that one vector holds, and that one mask covers with a bit each.
pub type Window = [u8; 64];

/// The most text that a kernel works on at once. It stays in the L1 cache with what is made of it.
const SPAN: usize = 8192;

const WINDOWS: usize = SPAN / size_of::<Window>();

/// What a run of cases has in common.
pub enum Model {
    Pattern(Pattern),
    Cells(Cells),
}

impl Model {
    #[inline]
    pub fn template(&self) -> &Template {
        match self {
            Self::Pattern(pattern) => &pattern.template,
            Self::Cells(cells) => &cells.template,
        }
    }
}

/// The instructions that the vector code runs on.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    pub level: Level,
    pub closing: Closing,
}

/// Whether the kernels are compiled for a level. Copies for SSE would make the build a tenth longer,
/// and a template packs its boards in little-endian order.
const fn has_kernels<S: Simd>() -> bool {
    S::u8s::LEN >= 32 || cfg!(all(target_arch = "aarch64", target_endian = "little"))
}

impl Kernel {
    /// The best that this processor has. With none, the lexer reads everything.
    pub fn detect() -> Option<Self> {
        dispatch!(Level::new(), simd => Self::at(simd))
    }

    pub fn at<S: Simd>(simd: S) -> Option<Self> {
        has_kernels::<S>().then(|| Self { level: simd.level(), closing: Closing::fastest(simd) })
    }

    /// Makes `span` that of the start of `text`.
    pub fn scan(self, model: &Model, text: &[u8], span: &mut Span) {
        dispatch!(self.level, simd => span.scan(simd, self.closing, model, text));
    }

    /// The boards of up to `most` cases that match, from the span's code `first` on.
    pub fn read<'a>(
        self,
        model: &Model,
        span: &'a mut Span,
        first: usize,
        most: usize,
    ) -> &'a [Board] {
        dispatch!(self.level, simd => span.read(simd, model.template(), first, most))
    }

    /// For each set, a bit for each byte of the window that is in it.
    #[inline(always)]
    pub fn find<const N: usize>(self, sets: &[ByteSet; N], window: &Window) -> [u64; N] {
        dispatch!(self.level, simd => byte_set::find(simd, sets, window))
    }
}
