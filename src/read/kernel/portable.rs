//! The back end for any processor: plain loops, which the compiler vectorises where it can.

use std::array;

use super::vector::{Lane, NOTHING, Vector};

#[derive(Clone, Copy)]
pub struct Bytes(Lane);

impl Bytes {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self(array::from_fn(|nth| combine(self.0[nth], other.0[nth])))
    }
}

impl Vector for Bytes {
    type Proof = ();
    const LANES: usize = 1;

    #[inline(always)]
    fn load((): (), bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0[0])
    }

    #[inline(always)]
    fn from_lanes((): (), first: &Lane, _: &Lane) -> Self {
        Self(*first)
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..16].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| u8::from(a == b).wrapping_neg())
    }

    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        let found = Self(array::from_fn(|nth| self.0[usize::from(indices.0[nth] % 16)]));
        found.zip(indices, |byte, index| if index < NOTHING { byte } else { 0 })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no.xor(self.and(yes.xor(no)))
    }

    #[inline(always)]
    fn has_any(self) -> bool {
        self.0 != [0; 16]
    }

    #[inline(always)]
    fn empty_pairs(self, other: Self) -> u32 {
        let both = [self.0, other.0];
        let pairs = both.as_flattened().as_chunks().0;
        pairs.iter().rfold(0, |mask, pair| (mask << 1) | u32::from(*pair == [0; 2]))
    }

    #[inline(always)]
    fn pack(self) -> [u32; 2] {
        [self.0.iter().rfold(0, |board, &turns| (board << 2) | u32::from(turns)), 0]
    }
}
