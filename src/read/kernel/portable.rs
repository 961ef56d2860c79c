//! The kernel for any processor: a table step for each hour, with no branch on its value.

use crate::board::Board;

/// The longest common line has 50 bytes.
const WINDOW: usize = 64;

/// What an hour must look like, given its first byte.
#[derive(Clone, Copy)]
struct Hour {
    /// The hour and the space after it, as a little-endian word.
    spelling: u32,
    /// The bytes of a word that `spelling` covers.
    mask: u32,
    turns: u32,
}

static HOURS: [Hour; 256] = {
    const fn hour(spelling: &[u8; 4], mask: u32, turns: u32) -> Hour {
        Hour { spelling: u32::from_le_bytes(*spelling), mask, turns }
    }
    let matches_nothing = Hour { spelling: 1, mask: 0, turns: 0 };
    let mut hours = [matches_nothing; 256];
    hours[b'1' as usize] = hour(b"12 \0", 0xFF_FFFF, 0);
    hours[b'3' as usize] = hour(b"3 \0\0", 0xFFFF, 1);
    hours[b'6' as usize] = hour(b"6 \0\0", 0xFFFF, 2);
    hours[b'9' as usize] = hour(b"9 \0\0", 0xFFFF, 3);
    hours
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
    let (mut at, mut bits, mut wrong) = (0, 0, 0);
    for clock in 0..16 {
        let word = u32::from_le_bytes(*window[at..].first_chunk()?);
        let hour = HOURS[usize::from(word as u8)];
        // The last hour has the line's end in place of a space.
        let mask = if clock < 15 { hour.mask } else { hour.mask >> 8 };
        let spelling = if clock < 15 { hour.spelling } else { hour.spelling & (mask | 1) };
        wrong |= (word & mask) ^ spelling;
        bits |= hour.turns << (2 * clock);
        at += 2 + usize::from(word as u8 == b'1');
    }
    let length = match window[at - 1..] {
        [b'\n', ..] => at,
        [b'\r' | b' ', b'\n', ..] => at + 1,
        [b' ', b'\r', b'\n', ..] => at + 2,
        _ => return None,
    };
    (wrong == 0).then_some((Board::from_bits(bits), length))
}
