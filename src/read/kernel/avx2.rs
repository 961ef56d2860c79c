//! The AVX2 kernel, and the crate's only unsafe code.
//!
//! It makes two passes over a span of text. The first checks each pair of neighbouring bytes,
//! 32 at a time, and notes where lines end. An hour's last digit is in two pairs, which give
//! the two bits of its clock. The second pass gathers a line's 32 such bits with one `pext`.

#![expect(unsafe_code, reason = "vector loads, and the call that needs AVX2")]

use std::arch::x86_64::*;

use super::pairs::{ALLOWED_AFTER, TRAITS};
use crate::board::Board;

/// Vectors in a span. A common line is no shorter than a vector, so this limits lines too.
const SPAN: usize = 64;

/// Proof that the processor has the instructions that this kernel uses.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }

    pub fn parse<'a>(self, text: &'a [u8], boards: &mut Vec<Board>) -> &'a [u8] {
        // SAFETY: only `detect` makes an `Avx2`, and it found every feature that `parse` enables.
        unsafe { parse(text, boards) }
    }
}

/// A bit for each byte of a span, about the pair that the byte ends.
/// The spare words let a 64-bit read start anywhere in the span.
struct Bitmap([[u8; 4]; SPAN + 2]);

impl Bitmap {
    /// At least 57 bits, from bit `start` on.
    #[inline]
    fn from(&self, start: usize) -> u64 {
        let bytes = &self.0.as_flattened()[start / 8 % (4 * SPAN)..][..8];
        u64::from_le_bytes(bytes.try_into().expect("eight bytes")) >> (start % 8)
    }
}

/// What the first pass finds.
struct Scan {
    /// The pairs that hold an hour's last digit.
    marks: Bitmap,
    /// At each mark, a bit of the board.
    bits: Bitmap,
    /// The offset after each LF.
    line_ends: [u32; SPAN],
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn parse<'a>(mut text: &'a [u8], boards: &mut Vec<Board>) -> &'a [u8] {
    const EMPTY: Bitmap = Bitmap([[0; 4]; SPAN + 2]);
    let mut scan = Scan { marks: EMPTY, bits: EMPTY, line_ends: [0; SPAN] };
    let mut block = [Board::default(); SPAN];
    loop {
        let lines = scan.fill(text);
        let (mut start, mut taken) = (0, 0);
        for (&end, board) in scan.line_ends[..lines].iter().zip(&mut block) {
            let length = end - start;
            let marks = _bzhi_u64(scan.marks.from(start as usize), length);
            // Pairs that pass leave no room for padding, so 57 bits show if a line is too long.
            if length >= 64 || marks.count_ones() != 32 {
                break;
            }
            *board = Board::from_bits(_pext_u64(scan.bits.from(start as usize), marks) as u32);
            (start, taken) = (end, taken + 1);
        }
        if taken == 0 {
            return text;
        }
        boards.extend_from_slice(&block[..taken]);
        text = &text[start as usize..];
    }
}

impl Scan {
    /// Scans up to the first vector that common lines cannot hold, and returns the lines found.
    #[inline]
    #[target_feature(enable = "avx2,bmi1")]
    fn fill(&mut self, text: &[u8]) -> usize {
        let Some(head) = text.first_chunk() else { return 0 };
        let (vectors, lagging) = (text.as_chunks().0, text[31..].as_chunks().0);
        let mut firsts = after_line_feed(load(head));
        let mut lines = 0;
        for nth in 0..lagging.len().min(vectors.len()).min(SPAN) {
            let seconds = load(&vectors[nth]);
            let allowed = _mm256_shuffle_epi8(load(&ALLOWED_AFTER), firsts);
            let traits = _mm256_xor_si256(_mm256_shuffle_epi8(load(&TRAITS), seconds), seconds);
            let feeds = top_bits(_mm256_cmpeq_epi8(seconds, splat(b'\n')));
            if _mm256_testc_si256(allowed, traits) == 0 || _blsr_u32(feeds) != 0 {
                break;
            }
            let marks = _mm256_cmpgt_epi8(_mm256_max_epu8(firsts, seconds), splat(b'1'));
            let bits = _mm256_or_si256(_mm256_cmpgt_epi8(firsts, splat(b'3')), traits);
            self.marks.0[nth] = top_bits(marks).to_le_bytes();
            self.bits.0[nth] = top_bits(bits).to_le_bytes();
            // Written even if there is no LF, and then not counted: a branch would mispredict.
            self.line_ends[lines % SPAN] = 32 * nth as u32 + feeds.trailing_zeros() + 1;
            lines += usize::from(feeds != 0);
            firsts = load(&lagging[nth]);
        }
        lines
    }
}

/// An LF, and then the first 31 of `bytes`.
#[inline]
#[target_feature(enable = "avx2")]
fn after_line_feed(bytes: __m256i) -> __m256i {
    _mm256_alignr_epi8::<15>(bytes, _mm256_permute2x128_si256::<0x20>(splat(b'\n'), bytes))
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

#[inline]
#[target_feature(enable = "avx2")]
fn top_bits(bytes: __m256i) -> u32 {
    _mm256_movemask_epi8(bytes) as u32
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8; 32]) -> __m256i {
    // SAFETY: the reference covers the 32 bytes that are read, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes.as_ptr().cast()) }
}
