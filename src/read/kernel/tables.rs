//! The tables that the kernels look bytes up in.

use super::vector::Lane;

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

/// Two lanes whose OR starts with the places of the set bits in a mask of two bytes. The second
/// starts with a 0 for each place in the first.
#[inline(always)]
pub fn set_bits(low: u8, high: u8) -> (&'static Lane, &'static Lane) {
    static LOW: Places = places_from(0);
    static HIGH: Places = places_from(8);
    let lane =
        |table: &'static Places, at| table[at..].first_chunk().expect("there are spare bytes");
    (lane(&LOW, 16 * usize::from(low) + 8), lane(&HIGH, 16 * usize::from(high) + 8 - count(low)))
}

#[inline(always)]
pub fn count(mask: u8) -> usize {
    usize::from(mask).count_ones() as usize
}

/// For each byte, eight zeros and then eight bytes that start with the places of its set bits.
type Places = [u8; 16 * 257];

const fn places_from(first: u8) -> Places {
    let (mut table, mut counts, mut nth) = ([0; size_of::<Places>()], [0; 256], 0);
    while nth < 8 * 256 {
        let (mask, bit) = (nth / 8, nth % 8);
        if mask & (1 << bit) != 0 {
            table[16 * mask + 8 + counts[mask]] = first + bit as u8;
            counts[mask] += 1;
        }
        nth += 1;
    }
    table
}
