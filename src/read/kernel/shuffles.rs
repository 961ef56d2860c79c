//! For a lane's 16 bits of a mask, the *shuffle* that closes its gaps: the places of the set bits,
//! and then any other places. One table of them all would take a MiB.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::lanes::Lane;

/// The bits of a mask that stand at odd places.
pub const ODD_PLACES: u64 = 0xAAAA_AAAA_AAAA_AAAA;

/// Aligned, so that no lane straddles two cache lines.
#[repr(align(16))]
struct Lanes([Lane; 256]);

/// The places of the set bits in each mask of two bytes that has all its even bits. The index has the
/// first byte's odd bits at its even places, and the second byte's at its odd ones.
static WITH_EVEN_BITS: Lanes = {
    let (mut table, mut counts, mut nth) = ([[0; 16]; 256], [0; 256], 0);
    while nth < 16 * 256 {
        let (key, bit) = (nth / 16, nth % 16);
        let mask = 0x5555 | ((key & 0x55) << 1) | ((key & 0xAA) << 8);
        if mask & (1 << bit) != 0 {
            table[key][counts[key]] = bit as u8;
            counts[key] += 1;
        }
        nth += 1;
    }
    Lanes(table)
};

/// For each byte, the places of its set bits, and then zeros.
pub static SET_BITS: [[u8; 8]; 256] = {
    let (mut table, mut counts, mut nth) = ([[0; 8]; 256], [0; 256], 0);
    while nth < 8 * 256 {
        let (byte, bit) = (nth / 8, nth % 8);
        if byte & (1 << bit) != 0 {
            table[byte][counts[byte]] = bit as u8;
            counts[byte] += 1;
        }
        nth += 1;
    }
    table
};

/// For each byte, eight zeros and then its [`SET_BITS`] plus 8. A load may run past the last entry.
static HIGH_BITS: [u8; 16 * 257] = {
    let (mut table, mut nth) = ([0; 16 * 257], 0);
    while nth < 8 * 256 {
        let (byte, place) = (nth / 8, nth % 8);
        table[16 * byte + 8 + place] = 8 + SET_BITS[byte][place];
        nth += 1;
    }
    table
};

/// The shuffle for one of a mask's four lanes.
///
/// The second byte's entry is loaded early, so that one of its zeros falls on each place of the first:
///
/// ```text
/// low    0b0010_0101    0 2 5 0  0 0 ...
/// high   0b0001_0010    0 0 0 9 12 8 ...
/// their OR              0 2 5 9 12 8 ...
/// ```
#[inline(always)]
pub fn of_any_mask<S: Simd>(simd: S, mask: u64, lane: usize) -> u8x16<S> {
    let [low, high] = ((mask >> (16 * lane)) as u16).to_le_bytes().map(usize::from);
    let first = u128::from(u64::from_le_bytes(SET_BITS[low])).to_le_bytes();
    let second = &HIGH_BITS[16 * high + 8 - low.count_ones() as usize..][..16];
    u8x16::load_array(simd, first) | u8x16::from_slice(simd, second)
}

/// The same in one load, for a mask whose gaps are all at odd places.
#[inline(always)]
pub fn of_odd_gaps<S: Simd>(simd: S, mask: u64, lane: usize) -> u8x16<S> {
    let odd = mask & ODD_PLACES;
    let key = (((odd >> 1) | (odd >> 8)) >> (16 * lane)) as u8;
    u8x16::load_array_ref(simd, &WITH_EVEN_BITS.0[usize::from(key)])
}
