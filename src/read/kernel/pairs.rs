//! Which bytes may be neighbours in common lines, as two tables for `vpshufb`.
//!
//! A pair is sound if the first byte allows every trait of the second. `vpshufb` looks a byte
//! up by its low four bits, and gives 0 for one above 127, which so allows nothing after it.

/// Any byte but `2`, which alone may follow `1`.
const NOT_TWO: u8 = 1;
const DIGIT: u8 = 2;
/// A byte that neither starts an hour nor ends a line.
const INNER: u8 = 4;
const CR: u8 = 8;
/// `3` or `9`, whose clock has its low bit set. This is the bit that `vpmovmskb` reads.
const ODD_TURNS: u8 = 0x80;

/// Each byte of a common line, its traits, and the traits that it allows next.
const BYTES: [(u8, u8, u8); 8] = {
    const HOUR_OR_END: u8 = NOT_TWO | DIGIT | CR | ODD_TURNS;
    const SPACE_OR_END: u8 = NOT_TWO | INNER | CR;
    [
        (b'1', NOT_TWO | DIGIT, DIGIT | INNER),
        (b'2', DIGIT | INNER, SPACE_OR_END),
        (b'3', NOT_TWO | DIGIT | ODD_TURNS, SPACE_OR_END),
        (b'6', NOT_TWO | DIGIT, SPACE_OR_END),
        (b'9', NOT_TWO | DIGIT | ODD_TURNS, SPACE_OR_END),
        (b' ', NOT_TWO | INNER, HOUR_OR_END),
        (b'\r', NOT_TWO | CR, NOT_TWO),
        (b'\n', NOT_TWO, HOUR_OR_END),
    ]
};

/// The traits that a byte allows in the next.
pub const ALLOWED_AFTER: [u8; 32] = tables().0;

/// A byte's traits, XORed with the byte. For a stranger with the same low bits,
/// undoing the XOR leaves high bits that nothing allows.
pub const TRAITS: [u8; 32] = tables().1;

const fn tables() -> ([u8; 32], [u8; 32]) {
    let (mut allowed_after, mut traits) = ([0; 32], [0; 32]);
    let mut index = 0;
    while index < 32 {
        let low_bits = index as u8 % 16;
        // Where no byte of a common line has these low bits: more traits than any byte allows.
        traits[index] = low_bits ^ (NOT_TWO | DIGIT | INNER | CR);
        let mut nth = 0;
        while nth < BYTES.len() {
            let (byte, has, allows) = BYTES[nth];
            if byte % 16 == low_bits {
                (allowed_after[index], traits[index]) = (allows, has ^ byte);
            }
            nth += 1;
        }
        index += 1;
    }
    (allowed_after, traits)
}
