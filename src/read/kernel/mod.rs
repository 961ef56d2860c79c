//! The vector code. It knows no grammar: it reads the cases that are like one which the reader has
//! accepted, and stops at the first that is not.
//!
//! - The *pattern kernel*, in [`skeleton`], reads cases that differ only in their hours.
//! - The *cell kernel*, in [`cells`], reads records that have their hours in the same cells.
//! - For the lexer, [`byte_set`] finds the bytes of a set.
//!
//! All are written once, over the primitives of [`vector`], which each back end supplies. They are
//! inlined into the back end's entry point, which enables its instructions. Code that was not
//! inlined would lack those, so no closure in a kernel holds vector code.

#![cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))),
    allow(dead_code, unused_variables, reason = "there is no back end")
)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod byte_set;
mod cells;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod pattern;
mod skeleton;
mod tables;
mod template;
mod vector;

pub use byte_set::{ByteSet, Window};
pub use cells::{Cells, Layout, Span, Spelling};
pub use pattern::Pattern;
pub use tables::SET_BITS;

use crate::board::Board;

#[derive(Clone, Copy)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
}

/// Evaluates some work with a back end's instructions, its proof and its type of vector.
macro_rules! with_back_end {
    ($kernel:expr, |$proof:ident, $vector:ident| $work:expr) => {
        match $kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2($proof) => {
                type $vector = avx2::Bytes;
                $proof.enter(
                    #[inline(always)]
                    || $work,
                )
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kernel::Neon($proof) => {
                type $vector = neon::Bytes;
                $work
            }
        }
    };
}

impl Kernel {
    /// The back end that this processor can run, if there is one.
    pub fn detect() -> Option<Self> {
        let kernels = [
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            neon::Neon::detect().map(Self::Neon),
        ];
        kernels.into_iter().find_map(|kernel| kernel)
    }

    /// Appends up to `most` boards, and returns how many bytes their cases take.
    ///
    /// It reads whole vectors, so it may leave a few cases before the end or before a mismatch.
    pub fn parse(
        self,
        pattern: &Pattern,
        text: &[u8],
        most: usize,
        boards: &mut Vec<Board>,
    ) -> usize {
        with_back_end!(self, |proof, V| skeleton::parse::<V>(proof, pattern, text, most, boards))
    }

    /// Finds the cells at the start of `text`, which starts with the LF above a record.
    pub fn scan(self, cells: &Cells, text: &[u8], span: &mut Span) {
        with_back_end!(self, |proof, V| span.scan::<V>(proof, cells, text));
    }

    /// Appends the boards of up to `most` records of a span, from the code `first` on.
    pub fn read_records(
        self,
        cells: &Cells,
        span: &mut Span,
        first: usize,
        most: usize,
        boards: &mut Vec<Board>,
    ) {
        with_back_end!(self, |proof, V| boards.extend(span.read::<V>(proof, cells, first, most)));
    }

    /// For each set, a bit for each byte of the window that is in it.
    #[inline(always)]
    pub fn find<const N: usize>(self, sets: &[ByteSet; N], window: &Window) -> [u64; N] {
        with_back_end!(self, |proof, V| byte_set::find::<V, N>(proof, sets, window))
    }
}
