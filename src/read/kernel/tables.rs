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
    static TABLE: Shuffles = shuffles(2);
    &TABLE.0[usize::from(whole_pairs)]
}

/// The places of a mask's set bits.
#[inline(always)]
pub fn set_bits(mask: u8) -> &'static Lane {
    static TABLE: Shuffles = shuffles(1);
    &TABLE.0[usize::from(mask)]
}

/// Aligned, so that no lane straddles two cache lines.
#[repr(align(16))]
struct Shuffles([Lane; 256]);

/// For each mask, the places that are kept in eight groups of bytes. Only the last byte of a group
/// can be dropped, and it is if the group's bit is 0.
const fn shuffles(group: u8) -> Shuffles {
    let (mut table, mut mask) = ([[0; 16]; 256], 0);
    while mask < 256 {
        let (mut place, mut kept) = (0, 0);
        while place < 8 * group {
            if place % group < group - 1 || mask & (1 << (place / group)) != 0 {
                table[mask][kept] = place;
                kept += 1;
            }
            place += 1;
        }
        mask += 1;
    }
    Shuffles(table)
}
