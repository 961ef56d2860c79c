//! The tables that the algorithm looks bytes up in.

use super::vector::Lane;

/// XORed with the byte that it finds here by its low four bits, an hour's last digit gives its
/// quarter turns. Any other byte gives more than 3.
pub const TURNS: Lane = by_low_bits(&[(b'0', 0), (b'2', 0), (b'3', 1), (b'6', 2), (b'9', 3)]);

/// An hour of one digit finds itself here, and no other byte does.
pub const LONE_DIGITS: Lane = by_low_bits(&[(b'0', 0), (b'3', 0), (b'6', 0), (b'9', 0)]);

const fn by_low_bits(digits_and_results: &[(u8, u8)]) -> Lane {
    // Only a byte with its top bit set could cancel this, and such a byte finds 0.
    let (mut table, mut nth) = ([0x80; 16], 0);
    while nth < digits_and_results.len() {
        let (digit, result) = digits_and_results[nth];
        table[digit as usize % 16] = digit ^ result;
        nth += 1;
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
