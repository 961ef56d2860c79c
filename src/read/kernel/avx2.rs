//! The AVX2 kernel, and the crate's only unsafe code.
//!
//! Without the `1` of each `12`, a common line is a digit and a separator 16 times over:
//! 32 bytes, for the 32 bits of its board. So each byte is turned into one bit, and
//! `pext` drops the bits of the ones.

#![expect(unsafe_code, reason = "vector loads, and the call that needs AVX2")]

use std::arch::x86_64::*;

use super::ending;
use crate::board::Board;

/// Two vectors, and the byte after them.
const WINDOW: usize = 65;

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

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn parse<'a>(mut text: &'a [u8], boards: &mut Vec<Board>) -> &'a [u8] {
    while let Some(window) = text.first_chunk() {
        let Some((board, length)) = parse_line(window) else { break };
        boards.push(board);
        text = &text[length..];
    }
    text
}

/// Builds a table for `vpshufb`, which looks a byte up by its low four bits.
const fn by_low_nibble(otherwise: u8, pairs: &[(u8, u8)]) -> [u8; 32] {
    let mut table = [otherwise; 32];
    let mut nth = 0;
    while nth < pairs.len() {
        let (byte, value) = pairs[nth];
        table[byte as usize % 16] = value;
        table[byte as usize % 16 + 16] = value;
        nth += 1;
    }
    table
}

/// Above every digit, so that it loses to any other demand.
const ANY: u8 = 0xFE;

/// What a byte demands of the one before it. `ANY` leaves that to `LAST_DIGITS`.
const DEMANDS: [u8; 32] =
    by_low_nibble(b' ', &[(b'2', b'1'), (b' ', ANY), (b'\r', ANY), (b'\n', ANY)]);

/// The digits that end an hour map to themselves, and no other byte does.
const LAST_DIGITS: [u8; 32] =
    by_low_nibble(ANY, &[(b'2', b'2'), (b'3', b'3'), (b'6', b'6'), (b'9', b'9')]);

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn parse_line(window: &[u8; WINDOW]) -> Option<(Board, usize)> {
    let (low, high) = (classify(window), classify(&window[32..]));
    let [fitting, ones, bits] =
        [0, 1, 2].map(|nth| u64::from(low[nth]) | (u64::from(high[nth]) << 32));
    let end = fitting.trailing_ones();
    let kept = _bzhi_u64(!ones, end);
    if kept.count_ones() != 31 || window[0] == b'2' {
        return None;
    }
    let length = end as usize + ending::length(&window[end as usize..])?;
    let bits =
        (_pext_u64(bits, kept) as u32) << 1 | u32::from(window[0] > b'1') & u32::from(window[0]);
    Some((Board::from_bits(bits), length))
}

#[inline]
#[target_feature(enable = "avx2")]
fn classify(bytes: &[u8]) -> [u32; 3] {
    let (this, next) = (load(bytes), load(&bytes[1..]));
    let demanded = _mm256_shuffle_epi8(load(&DEMANDS), next);
    let expected = _mm256_min_epu8(demanded, _mm256_shuffle_epi8(load(&LAST_DIGITS), this));
    let fitting = _mm256_cmpeq_epi8(this, expected);
    let ones = _mm256_cmpeq_epi8(this, _mm256_set1_epi8(b'1' as i8));
    let high_bits = _mm256_cmpgt_epi8(this, _mm256_set1_epi8(b'5' as i8));
    let low_bits =
        _mm256_shuffle_epi8(load(&const { by_low_nibble(0, &[(b'3', 0x80), (b'9', 0x80)]) }), next);
    [fitting, ones, _mm256_or_si256(high_bits, low_bits)].map(|v| _mm256_movemask_epi8(v) as u32)
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8]) -> __m256i {
    // SAFETY: the slice has the 32 bytes that are read, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
}
