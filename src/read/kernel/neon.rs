//! The back end for 64-bit ARM.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::aarch64::*;

use super::vector::{Lane, Vector};

/// Proof that the processor has NEON.
#[derive(Clone, Copy)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
pub struct Bytes(uint8x16_t);

impl Vector for Bytes {
    type Proof = Neon;
    const LANES: usize = 1;

    #[inline(always)]
    fn load(_: Neon, bytes: &[u8]) -> Self {
        // SAFETY: there is a proof of NEON, and the slice covers the 16 bytes that are read.
        Self(unsafe { vld1q_u8(bytes[..16].as_ptr()) })
    }

    #[inline(always)]
    fn from_lanes(neon: Neon, first: &Lane, _: &Lane) -> Self {
        Self::load(neon, first)
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves NEON, and the slice covers the 16 bytes that are written.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn widen(self, addend: u16) -> [u16; 16] {
        let mut sums = [0; 16];
        // SAFETY: `self` proves NEON, and `sums` covers the 32 bytes that are written.
        unsafe {
            let addend = vdupq_n_u16(addend);
            let halves =
                uint16x8x2_t(vaddw_u8(addend, vget_low_u8(self.0)), vaddw_high_u8(addend, self.0));
            vst1q_u16_x2(sums.as_mut_ptr(), halves);
        }
        sums
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vandq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vorrq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { veorq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vqsubq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vceqq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vqtbl1q_u8(self.0, vandq_u8(indices.0, vdupq_n_u8(0x8F))) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vbslq_u8(self.0, yes.0, no.0) })
    }

    #[inline(always)]
    fn has_any(self) -> bool {
        // SAFETY: `self` was made from a proof of NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u8(self.0)) != 0 }
    }

    #[inline(always)]
    fn high_halves(self) -> Self {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vshrq_n_u8::<4>(self.0) })
    }

    #[inline(always)]
    fn empty_bytes(self) -> u32 {
        // SAFETY: `self` was made from a proof of NEON.
        unsafe {
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let bits = vandq_u8(vceqzq_u8(self.0), weights);
            // Each half's bits add up in their own byte of a 16-bit sum.
            vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))).into()
        }
    }

    #[inline(always)]
    fn empty_pairs(self, other: Self) -> u32 {
        // SAFETY: `self` was made from a proof of NEON.
        Self(unsafe { vpmaxq_u8(self.0, other.0) }).empty_bytes()
    }

    #[inline(always)]
    fn pack(self) -> [u32; 2] {
        // SAFETY: `self` was made from a proof of NEON.
        unsafe {
            let shifted = vshlq_u8(self.0, vreinterpretq_s8_u32(vdupq_n_u32(0x0604_0200)));
            let two_clocks = vpaddq_u8(shifted, shifted);
            let four_clocks = vpaddq_u8(two_clocks, two_clocks);
            [vgetq_lane_u32::<0>(vreinterpretq_u32_u8(four_clocks)), 0]
        }
    }
}
