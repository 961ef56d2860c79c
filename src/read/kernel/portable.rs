//! The kernel for any processor. It finds a line's separators first, eight bytes at a time,
//! so that its eight table steps, of two hours each, do not wait on each other.

use crate::board::Board;

/// The longest common line has 50 bytes.
const WINDOW: usize = 64;

/// Two hours, each with a space after it.
#[derive(Clone, Copy)]
struct TwoHours {
    /// Their text, as a little-endian word.
    spelling: u64,
    /// The bytes of a word that `spelling` covers.
    mask: u64,
    bits: u32,
}

/// A perfect hash of the first four bytes of two hours. Any multiplier that compiles will do.
const fn slot(word: u64) -> usize {
    ((word as u32).wrapping_mul(0xF06C_144B) >> 27) as usize
}

static TWO_HOURS: [TwoHours; 32] = {
    const HOURS: [(&[u8; 4], u32); 4] =
        [(b"12 \0", 24), (b"3 \0\0", 16), (b"6 \0\0", 16), (b"9 \0\0", 16)];
    let matches_nothing = TwoHours { spelling: 1, mask: 0, bits: 0 };
    let mut table = [matches_nothing; 32];
    let mut bits = 0;
    while bits < 16 {
        let ((first, width), (second, more)) = (HOURS[bits % 4], HOURS[bits / 4]);
        let (first, second) = (u32::from_le_bytes(*first), u32::from_le_bytes(*second));
        let spelling = first as u64 | ((second as u64) << width);
        assert!(table[slot(spelling)].mask == 0, "two spellings share a slot");
        table[slot(spelling)] =
            TwoHours { spelling, mask: (1 << (width + more)) - 1, bits: bits as u32 };
        bits += 1;
    }
    table
};

pub fn parse<'a>(mut text: &'a [u8], boards: &mut Vec<Board>) -> &'a [u8] {
    while let Some((board, length)) = text.first_chunk().and_then(parse_line) {
        boards.push(board);
        text = &text[length..];
    }
    text
}

#[inline]
fn parse_line(window: &[u8; WINDOW]) -> Option<(Board, usize)> {
    let mut gaps = gaps(window);
    let (mut at, mut bits, mut wrong) = (0, 0, 0);
    for step in 0..8 {
        let mut word = u64::from_le_bytes(*window.get(at..)?.first_chunk()?);
        gaps &= gaps.wrapping_sub(1);
        let end = gaps.trailing_zeros() as usize;
        gaps &= gaps.wrapping_sub(1);
        if step == 7 {
            // The line's end stands in for the last space, and is checked below.
            let place = 1_u64.unbounded_shl(8 * (end - at) as u32);
            word = (word & !(place * 0xFF)) | (place * u64::from(b' '));
        }
        let hours = TWO_HOURS[slot(word)];
        wrong |= (word & hours.mask) ^ hours.spelling;
        bits |= hours.bits << (4 * step);
        at = end + 1;
    }
    let length = match window[at - 1..] {
        [b'\n', ..] => at,
        [b'\r' | b' ', b'\n', ..] => at + 1,
        [b' ', b'\r', b'\n', ..] => at + 2,
        _ => return None,
    };
    (wrong == 0).then_some((Board::from_bits(bits), length))
}

/// A bit for each of the first 48 bytes that lacks bit 4, as a space, CR or LF does and no
/// digit. The 16 bits above are set too, so that there is a gap for every hour.
#[inline]
fn gaps(window: &[u8; WINDOW]) -> u64 {
    let gather = |word: [u8; 8]| {
        let flags = (u64::from_le_bytes(word) >> 4) & 0x0101_0101_0101_0101;
        flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    !window.as_chunks().0[..6].iter().rfold(0, |digits, &word| (digits << 8) | gather(word))
}
