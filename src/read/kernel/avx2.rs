//! The back end for x86-64. It uses no `pext`, which is very slow on AMD processors before Zen 3.

#![expect(unsafe_code, reason = "vector instructions")]

use std::arch::x86_64::*;

use super::vector::{Lane, Vector};

/// Proof that the processor has AVX2, and the instructions on bits that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("pclmulqdq")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: only `detect` makes an `Avx2`, and it found every feature that `enter` enables.
        unsafe { enter(work) }
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,lzcnt,pclmulqdq,popcnt")]
fn enter<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[derive(Clone, Copy)]
pub struct Bytes(__m256i);

impl Vector for Bytes {
    type Proof = Avx2;
    const LANES: usize = 2;

    #[inline(always)]
    fn load(_: Avx2, bytes: &[u8]) -> Self {
        // SAFETY: there is a proof of AVX2, and the slice covers the 32 bytes that are read.
        Self(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }

    #[inline(always)]
    fn from_lanes(_: Avx2, first: &Lane, second: &Lane) -> Self {
        // SAFETY: there is a proof of AVX2, and each lane covers the 16 bytes that are read.
        Self(unsafe { _mm256_loadu2_m128i(second.as_ptr().cast(), first.as_ptr().cast()) })
    }

    #[inline(always)]
    fn prefix_xor(_: Avx2, bits: u64) -> u64 {
        // SAFETY: a proof of AVX2 covers the multiplication without carries too.
        unsafe {
            let (bits, ones) = (_mm_cvtsi64_si128(bits as i64), _mm_set1_epi8(-1));
            _mm_cvtsi128_si64(_mm_clmulepi64_si128::<0>(bits, ones)) as u64
        }
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves AVX2, and the slice covers the 32 bytes that are written.
        unsafe { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn widen(self, addend: u16) -> [u16; 16] {
        let mut sums = [0; 16];
        // SAFETY: `self` proves AVX2, and `sums` covers the 32 bytes that are written.
        unsafe {
            let wide = _mm256_cvtepu8_epi16(_mm256_castsi256_si128(self.0));
            let addend = _mm256_set1_epi16(addend as i16);
            _mm256_storeu_si256(sums.as_mut_ptr().cast(), _mm256_add_epi16(wide, addend));
        }
        sums
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_subs_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_cmpeq_epi8(self.0, other.0) })
    }

    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_shuffle_epi8(self.0, indices.0) })
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, self.0) })
    }

    #[inline(always)]
    fn has_any(self) -> bool {
        // SAFETY: `self` was made from a proof of AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn high_halves(self) -> Self {
        // SAFETY: `self` was made from a proof of AVX2.
        Self(unsafe { _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), _mm256_set1_epi8(15)) })
    }

    #[inline(always)]
    fn empty_bytes(self) -> u32 {
        // SAFETY: `self` was made from a proof of AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32 }
    }

    #[inline(always)]
    fn empty_pairs(self, other: Self) -> u32 {
        // SAFETY: `self` was made from a proof of AVX2.
        unsafe {
            let first = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let second = _mm256_cmpeq_epi16(other.0, _mm256_setzero_si256());
            // Packing takes a lane from each vector in turn, so the middle two are swapped back.
            let pairs =
                _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(first, second));
            _mm256_movemask_epi8(pairs) as u32
        }
    }

    #[inline(always)]
    fn pack(self) -> [u32; 2] {
        // SAFETY: `self` was made from a proof of AVX2.
        unsafe {
            let two_clocks = _mm256_maddubs_epi16(self.0, _mm256_set1_epi16(1 | (4 << 8)));
            let four_clocks = _mm256_madd_epi16(two_clocks, _mm256_set1_epi32(1 | (16 << 16)));
            let low_bytes = _mm256_set1_epi32(i32::from_le_bytes([0, 4, 8, 12]));
            let boards = _mm256_shuffle_epi8(four_clocks, low_bytes);
            let (first, second) =
                (_mm256_castsi256_si128(boards), _mm256_extracti128_si256::<1>(boards));
            let both = _mm_cvtsi128_si64(_mm_unpacklo_epi32(first, second));
            [both as u32, (both >> 32) as u32]
        }
    }
}
