//! Every instruction set that this processor has, and not only the one that would be chosen.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::read::{Closing, Kernel};

pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Simd::level),
        best.as_sse4_2().map(Simd::level),
        best.as_avx2().map(Simd::level),
        best.as_avx512().map(Simd::level),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(dispatch!(best, simd => simd.level()))];
    levels.into_iter().flatten().collect()
}

/// The kernels at each level that has them, with each way of closing the gaps.
pub fn kernels() -> Vec<Kernel> {
    let kernels = levels().into_iter().filter_map(|it| dispatch!(it, simd => Kernel::at(simd)));
    let both_ways =
        |it| [Closing::Compress, Closing::Shuffle].map(|closing| Kernel { closing, ..it });
    kernels.flat_map(both_ways).collect()
}
