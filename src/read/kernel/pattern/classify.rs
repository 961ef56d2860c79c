//! The pattern kernel's first pass.
//!
//! An hour of two bytes always has one at an odd place. That is the one to drop, as such gaps are
//! the quickest to close. So either digit of a `12` may be kept, and both are read as 12. In aligned
//! columns it may be the space that is kept, so it takes the digit after it as its code.

use fearless_simd::prelude::*;

use super::Pattern;
use crate::read::kernel::lanes::{Lane, are_members, load, members, repeat};
use crate::read::kernel::shuffles::ODD_PLACES;
use crate::read::kernel::span::{Classified, Masks, reaches};

const LONE_DIGITS: Lane = members(b"0369");

impl Pattern {
    /// Classifies the text up to a `1` with no `2` after it, or a `2` with no `1` before it. Unless the
    /// columns are aligned, each byte is its own code, and none is stored.
    #[inline(always)]
    pub(in crate::read::kernel) fn classify<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        out: &mut Classified,
    ) {
        // Each choice gets a copy of the loop.
        match text {
            // No window sees the first byte as a next one, so it must be checked here.
            [b'2', ..] => {}
            _ if self.is_aligned => run_loop(simd, text, out, true),
            _ => run_loop(simd, text, out, false),
        }
    }
}

#[inline(always)]
fn run_loop<S: Simd>(simd: S, text: &[u8], out: &mut Classified, is_aligned: bool) {
    for (nth, reach) in reaches::<65>(text) {
        let (bytes, nexts) = (load(simd, reach), load(simd, &reach[1..]));
        let mut starts_pair = bytes.simd_eq(b'1');
        let is_stray = starts_pair ^ nexts.simd_eq(b'2');
        if is_aligned {
            starts_pair |= bytes.simd_eq(b' ') & are_members(repeat(simd, &LONE_DIGITS), nexts);
            starts_pair.select(nexts, bytes).store_array(&mut out.codes[nth]);
        }
        let pairs = starts_pair.to_bitmask();
        let kept = !((pairs | (pairs << 1)) & ODD_PLACES);
        // Turning a mask into bits is the slowest step here, and nearly every window has no stray.
        let strays = if is_stray.any_true() { is_stray.to_bitmask() } else { 0 };
        if !out.keep(nth, Masks { kept, strays }) {
            break;
        }
    }
}
