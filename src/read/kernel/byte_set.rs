//! Finds the bytes of a set, 64 at a time.

use super::vector::{Lane, Vector};

/// The bytes that one mask covers, a bit each.
pub type Window = [u8; 64];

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

    /// A mask of the first 64 bytes, found with no vector instructions. Any that lack are NULs.
    pub fn find_singly(&self, bytes: &[u8]) -> u64 {
        let has = |byte: u8| (u64::from(self.0[usize::from(byte % 16)]) >> (byte / 16)) & 1;
        let window = &bytes[..bytes.len().min(64)];
        window.iter().rfold(u64::MAX * has(0), |mask, &byte| (mask << 1) | has(byte))
    }
}

/// See [`Kernel::find`](super::Kernel::find).
#[inline(always)]
pub fn find<V: Vector, const N: usize>(
    proof: V::Proof,
    sets: &[ByteSet; N],
    window: &Window,
) -> [u64; N] {
    let mut others = [0_u64; N];
    for start in (0..window.len()).step_by(V::BYTES) {
        let bytes = V::load(proof, &window[start..]);
        let bits = V::repeat(proof, &BITS).look_up(bytes.high_halves());
        for (set, others) in sets.iter().zip(&mut others) {
            let found = V::repeat(proof, &set.0).look_up(bytes).and(bits);
            *others |= u64::from(found.empty_bytes()) << start;
        }
    }
    others.map(|others| !others)
}
