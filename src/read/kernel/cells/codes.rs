//! Gives each byte the code of a cell that would start there. The loads at the next few offsets
//! bring that cell's bytes into the same place of several vectors.
//!
//! A code's low three bits are 4 less the cell's quarter turns, or 0 if it is no hour. So the codes
//! start as 0, and each spelling ORs in the hours that it finds.

use super::super::tables::LONE_TURNS;
use super::super::vector::{Lane, Vector};

/// A flag: the byte is an LF.
pub const LINE_END: u8 = 8;

/// A flag: the cell is empty.
pub const EMPTY: u8 = 16;

/// XORed with the byte that it finds here, an hour's code gives its quarter turns, and others give more.
pub const TURNS: Lane = {
    let (mut table, mut turns) = ([0x80; 16], 0);
    while turns < 4 {
        let code = 4 - turns;
        table[code as usize] = code ^ turns;
        table[(code | LINE_END) as usize] = (code | LINE_END) ^ turns;
        turns += 1;
    }
    table
};

/// A prefix or a suffix is shorter than this.
const AFFIX: usize = 16;

/// The most bytes past its own that a code depends on.
pub const LOOK_AHEAD: usize = 2 * AFFIX + 2;

/// So many vectors share each turn of the loops over an affix.
const TILE: usize = 4;

/// A multiple of the bytes in any back end's tile.
pub const LARGEST_TILE: usize = 128;

/// What may stand around the digits 12, 0, 3, 6 or 9 in a cell: quotes, spaces, or `.0`.
pub struct Spelling {
    prefix: Vec<Lane>,
    suffix: Vec<Lane>,
}

impl Spelling {
    pub const LONGEST_AFFIX: usize = AFFIX - 1;

    /// Fails if the prefix or the suffix is too long.
    pub fn new(prefix: &[u8], suffix: &[u8]) -> Option<Self> {
        let lanes = |affix: &[u8]| {
            (affix.len() < AFFIX).then(|| affix.iter().map(|&byte| [byte; 16]).collect())
        };
        Some(Self { prefix: lanes(prefix)?, suffix: lanes(suffix)? })
    }

    /// Adds the hours that are spelled so to the codes of some text.
    #[inline(always)]
    pub(super) fn add_hours<V: Vector>(
        &self,
        proof: V::Proof,
        text: &[u8],
        endings: V,
        codes: &mut [u8],
    ) {
        // The usual lengths get a copy of the loop each, in which those over the affixes are unrolled.
        match (&self.prefix[..], &self.suffix[..]) {
            ([], []) => add_hours(proof, text, (&[], &[]), endings, codes),
            ([], &[a, b]) => add_hours(proof, text, (&[], &[a, b]), endings, codes),
            (&[a], &[b]) => add_hours(proof, text, (&[a], &[b]), endings, codes),
            affixes => add_hours(proof, text, affixes, endings, codes),
        }
    }
}

#[inline(always)]
fn add_hours<V: Vector>(
    proof: V::Proof,
    text: &[u8],
    (prefix, suffix): (&[Lane], &[Lane]),
    endings: V,
    codes: &mut [u8],
) {
    // This shows the compiler that no load needs a bounds check.
    assert!(prefix.len() < AFFIX && suffix.len() < AFFIX);
    let (zero, tile) = (V::splat(proof, 0), TILE * V::BYTES);
    for (nth, codes) in codes.chunks_exact_mut(tile).enumerate() {
        let text = &text[nth * tile..][..tile + LOOK_AHEAD];
        let digits = &text[prefix.len()..][..tile + AFFIX + 2];
        let (mut hours, mut is_twelve) = ([zero; TILE], [zero; TILE]);
        for nth in 0..TILE {
            (hours[nth], is_twelve[nth]) = read_digits::<V>(proof, &digits[nth * V::BYTES..]);
            let after_suffix = &digits[nth * V::BYTES + suffix.len()..];
            let ending = after_digits(proof, after_suffix, is_twelve[nth]);
            hours[nth] = hours[nth].and(ending.is_member(endings));
        }
        for (at, lane) in (0..AFFIX).zip(prefix) {
            for (nth, hours) in hours.iter_mut().enumerate() {
                let bytes = V::load(proof, &text[nth * V::BYTES + at..]);
                *hours = hours.and(bytes.equals(V::repeat(proof, lane)));
            }
        }
        for (at, lane) in (0..AFFIX).zip(suffix) {
            for (nth, hours) in hours.iter_mut().enumerate() {
                let bytes = after_digits(proof, &digits[nth * V::BYTES + at..], is_twelve[nth]);
                *hours = hours.and(bytes.equals(V::repeat(proof, lane)));
            }
        }
        for (codes, hours) in codes.chunks_exact_mut(V::BYTES).zip(hours) {
            V::load(proof, codes).or(hours).store(codes);
        }
    }
}

/// For each place, the code of the digits that start there, and whether those are `12`.
#[inline(always)]
fn read_digits<V: Vector>(proof: V::Proof, text: &[u8]) -> (V, V) {
    let (first, second) = (V::load(proof, text), V::load(proof, &text[1..]));
    let is_twelve = first.equals(V::splat(proof, b'1')).and(second.equals(V::splat(proof, b'2')));
    let lone_turns = V::repeat(proof, &LONE_TURNS).look_up(first).xor(first);
    let turns = is_twelve.select(V::splat(proof, 0), lone_turns);
    (V::splat(proof, 4).saturating_sub(turns), is_twelve)
}

/// For each place, the byte that comes one later, or two later for a `12`.
#[inline(always)]
fn after_digits<V: Vector>(proof: V::Proof, text: &[u8], is_twelve: V) -> V {
    is_twelve.select(V::load(proof, &text[2..]), V::load(proof, &text[1..]))
}

/// Starts the codes of a window afresh, with only their flags for line ends.
#[inline(always)]
pub fn start<V: Vector>(proof: V::Proof, text: &[u8; 64], codes: &mut [u8; 64]) {
    for at in (0..64).step_by(V::BYTES) {
        let is_line_end = V::load(proof, &text[at..]).equals(V::splat(proof, b'\n'));
        is_line_end.and(V::splat(proof, LINE_END)).store(&mut codes[at..]);
    }
}

/// Adds the flags for empty cells to the codes of some text.
#[inline(always)]
pub fn add_empty<V: Vector>(proof: V::Proof, text: &[u8], endings: V, codes: &mut [u8]) {
    for (text, codes) in text.chunks_exact(V::BYTES).zip(codes.chunks_exact_mut(V::BYTES)) {
        let flags = V::load(proof, text).is_member(endings).and(V::splat(proof, EMPTY));
        V::load(proof, codes).or(flags).store(codes);
    }
}
