//! The vector code. It knows no grammar: given a [`Pattern`] learnt from one case, it reads the
//! cases that differ from that one only in their hours, and stops at the first that does not.
//! For the lexer, it finds the bytes of a [`ByteSet`].
//!
//! Both are written once, over the primitives of [`vector`]. Each back end supplies those.

#![cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))),
    allow(dead_code, unused_variables, reason = "there is no back end")
)]

mod algorithm;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod byte_set;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod pattern;
mod tables;
mod vector;

pub use byte_set::{ByteSet, Window};
pub use pattern::Pattern;

use crate::board::Board;

#[derive(Clone, Copy)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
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
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.enter(
                #[inline(always)]
                || algorithm::parse::<avx2::Bytes>(avx2, pattern, text, most, boards),
            ),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(neon) => algorithm::parse::<neon::Bytes>(neon, pattern, text, most, boards),
        }
    }

    /// Runs some work that is inlined here with the back end's instructions, so that
    /// [`find`](Self::find) is inlined into it in turn.
    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.enter(work),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(_) => work(),
        }
    }

    /// For each set, a bit for each byte of the window that is in it.
    #[inline(always)]
    pub fn find<const N: usize>(self, sets: &[ByteSet; N], window: &Window) -> [u64; N] {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.enter(
                #[inline(always)]
                || byte_set::find::<avx2::Bytes, N>(avx2, sets, window),
            ),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(neon) => byte_set::find::<neon::Bytes, N>(neon, sets, window),
        }
    }
}
