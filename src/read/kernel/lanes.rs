//! Tables of 16 bytes, in which a whole vector is looked up at once.
//!
//! A byte finds the entry at its low four bits, so `3`, `C` and `#` all find the same one. Comparing
//! the entry with the byte then tells them apart.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

/// Sixteen bytes. A vector has four of these, and a shuffle moves no byte from one to another.
pub type Lane = [u8; 16];

/// A table such that each of these bytes, XORed with the entry that it finds, gives its result.
/// The results are from 0 to 3, and any other byte gives more. The bytes' low four bits must differ.
pub const fn decoder(mut bytes_and_results: &[(u8, u8)]) -> Lane {
    // A spare entry differs from the byte that finds it in each of the low four bits.
    let mut table = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];
    while let [(byte, result), rest @ ..] = bytes_and_results {
        table[*byte as usize % 16] = *byte ^ *result;
        bytes_and_results = rest;
    }
    table
}

/// A table in which only these bytes find themselves. Their low four bits must differ.
pub const fn members(mut bytes: &[u8]) -> Lane {
    let mut table = decoder(&[]);
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize % 16] = *byte;
        bytes = rest;
    }
    table
}

/// The first 64 bytes of a slice.
#[inline(always)]
pub fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[..64])
}

/// A vector with the same bytes in each lane.
#[inline(always)]
pub fn repeat<S: Simd>(simd: S, lane: &Lane) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(simd, lane))
}

#[inline(always)]
pub fn join<S: Simd>(simd: S, [a, b, c, d]: [&Lane; 4]) -> u8x64<S> {
    let low = u8x16::load_array_ref(simd, a).combine(u8x16::load_array_ref(simd, b));
    let high = u8x16::load_array_ref(simd, c).combine(u8x16::load_array_ref(simd, d));
    low.combine(high)
}

/// The entry that each byte finds in a table that has been [repeated](repeat).
#[inline(always)]
pub fn look_up<S: Simd>(table: u8x64<S>, bytes: u8x64<S>) -> u8x64<S> {
    table.swizzle_dyn_within_blocks(bytes & 15)
}

/// What each byte gives in a [`decoder`].
#[inline(always)]
pub fn decode<S: Simd>(decoder: u8x64<S>, bytes: u8x64<S>) -> u8x64<S> {
    look_up(decoder, bytes) ^ bytes
}

/// Which bytes are in a table of [`members`].
#[inline(always)]
pub fn are_members<S: Simd>(members: u8x64<S>, bytes: u8x64<S>) -> mask8x64<S> {
    look_up(members, bytes).simd_eq(bytes)
}

/// A bit for each place that holds this byte.
#[inline(always)]
pub fn find<S: Simd>(byte: u8, bytes: u8x64<S>) -> u64 {
    bytes.simd_eq(byte).to_bitmask()
}
