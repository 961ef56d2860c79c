//! The fast path. It knows no grammar: given a [`Pattern`] learnt from one case, it reads the
//! cases that differ from that one only in their hours, and stops at the first that does not.
//!
//! [`algorithm`] is written once, over the primitives of [`vector`]. Each back end supplies those.

mod algorithm;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod pattern;
mod portable;
mod tables;
mod vector;

pub use pattern::Pattern;

use crate::board::Board;

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
    Portable,
}

impl Kernel {
    /// The back ends that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let kernels = [
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            neon::Neon::detect().map(Self::Neon),
            Some(Self::Portable),
        ];
        kernels.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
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
            Self::Avx2(avx2) => avx2.parse(pattern, text, most, boards),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(neon) => algorithm::parse::<neon::Bytes>(neon, pattern, text, most, boards),
            Self::Portable => algorithm::parse::<portable::Bytes>((), pattern, text, most, boards),
        }
    }
}
