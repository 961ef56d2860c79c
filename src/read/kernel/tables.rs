//! The tables that the kernels look bytes up in.

use super::vector::{Lane, Vector};

/// XORed with the byte that it finds here by its low four bits, an hour's last digit gives its
/// quarter turns. Any other byte gives more than 3.
pub const TURNS: Lane = by_low_bits(&[(b'0', 0), (b'2', 0), (b'3', 1), (b'6', 2), (b'9', 3)]);

/// The same, for hours of one digit alone.
pub const LONE_TURNS: Lane = by_low_bits(&[(b'0', 0), (b'3', 1), (b'6', 2), (b'9', 3)]);

/// An hour of one digit finds itself here, and no other byte does.
pub const LONE_DIGITS: Lane = members(b"0369");

/// Only a byte with its top bit set could equal this, and such a byte finds 0.
const NO_MEMBER: u8 = 0x80;

/// A table in which only these bytes find themselves. Their low four bits must differ.
pub const fn members(mut bytes: &[u8]) -> Lane {
    let mut table = [NO_MEMBER; 16];
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize % 16] = *byte;
        bytes = rest;
    }
    table
}

const fn by_low_bits(mut digits_and_results: &[(u8, u8)]) -> Lane {
    let mut table = [NO_MEMBER; 16];
    while let [(digit, result), rest @ ..] = digits_and_results {
        table[*digit as usize % 16] = *digit ^ *result;
        digits_and_results = rest;
    }
    table
}

/// The places of the bytes that a lane keeps, given a bit for each pair that keeps both.
#[inline(always)]
pub fn shuffle(whole_pairs: u8) -> &'static Lane {
    &SHUFFLES.0[usize::from(whole_pairs)]
}

/// Aligned, so that no lane straddles two cache lines.
#[repr(align(16))]
struct Shuffles([Lane; 256]);

static SHUFFLES: Shuffles = {
    let (mut table, mut whole) = ([[0; 16]; 256], 0);
    while whole < 256 {
        let (mut place, mut kept) = (0, 0);
        while place < 16 {
            if place % 2 == 0 || whole & (1 << (place / 2)) != 0 {
                table[whole][kept] = place;
                kept += 1;
            }
            place += 1;
        }
        whole += 1;
    }
    Shuffles(table)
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

/// A vector whose lanes start with the places of the set bits in a mask of two bytes.
///
/// The second byte's entry is loaded early, so that one of its zeros falls on each place of the first:
///
/// ```text
/// low    0b0010_0101    0 2 5 0  0 0 ...
/// high   0b0001_0010    0 0 0 9 12 8 ...
/// their OR              0 2 5 9 12 8 ...
/// ```
#[inline(always)]
pub fn set_bits<V: Vector>(proof: V::Proof, mask: [u8; 2]) -> V {
    let [low, high] = mask.map(usize::from);
    let first = u128::from(u64::from_le_bytes(SET_BITS[low])).to_le_bytes();
    let second = &HIGH_BITS[16 * high + 8 - low.count_ones() as usize..];
    let second = second.first_chunk().expect("there are spare bytes");
    V::repeat(proof, &first).or(V::repeat(proof, second))
}
