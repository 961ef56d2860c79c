//! Finds the bytes of a set, 64 at a time.

use fearless_simd::prelude::*;

use super::Window;
use super::lanes::{self, Lane, load, look_up, repeat};

/// A set of ASCII bytes. A byte's low four bits choose an entry, and its high four a bit of that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ByteSet(Lane);

const BITS: Lane = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

impl ByteSet {
    pub fn new(has: impl Fn(u8) -> bool) -> Self {
        Self::of((0..128).filter(|&byte| has(byte)))
    }

    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut entries = [0; 16];
        for byte in bytes {
            entries[usize::from(byte % 16)] |= BITS[usize::from(byte / 16)];
        }
        Self(entries)
    }

    /// A mask of the first 64 bytes, found with no vector instructions. A shorter slice is treated as
    /// if it were padded with NULs.
    pub fn find_singly(&self, bytes: &[u8]) -> u64 {
        let has = |byte: u8| (u64::from(self.0[usize::from(byte % 16)]) >> (byte / 16)) & 1;
        let window = &bytes[..bytes.len().min(64)];
        window.iter().rfold(u64::MAX * has(0), |mask, &byte| (mask << 1) | has(byte))
    }
}

/// See [`Kernel::find`](super::Kernel::find).
#[inline(always)]
pub fn find<S: Simd, const N: usize>(simd: S, sets: &[ByteSet; N], window: &Window) -> [u64; N] {
    let bytes = load(simd, window);
    let bits = look_up(repeat(simd, &BITS), bytes >> 4);
    let mut masks = [0; N];
    for (set, mask) in sets.iter().zip(&mut masks) {
        *mask = !lanes::find(0, look_up(repeat(simd, &set.0), bytes) & bits);
    }
    masks
}
