//! Gives each byte the code of a cell that would start there. The loads at the next few offsets
//! bring that cell's bytes into the same place of several vectors.
//!
//! A code's low three bits are 4 less the cell's quarter turns, or 0 if it is no hour. So the codes
//! start as 0, and each spelling ORs in the hours that it finds.

use super::super::byte_set::Window;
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

/// The text that the codes of a window depend on.
pub type Text = [u8; 64 + LOOK_AHEAD];

/// A prefix and a suffix, with each byte repeated through a lane.
pub type Affixes<'a> = (&'a [Lane], &'a [Lane]);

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

    #[inline(always)]
    pub(super) fn affixes(&self) -> Affixes<'_> {
        (&self.prefix, &self.suffix)
    }
}

/// The codes of a window, with only their flags for line ends.
#[inline(always)]
pub fn line_ends<V: Vector>(proof: V::Proof, text: &Window) -> Window {
    let mut codes = [0; 64];
    for start in (0..64).step_by(V::BYTES) {
        let is_line_end = V::load(proof, &text[start..]).equals(V::splat(proof, b'\n'));
        is_line_end.and(V::splat(proof, LINE_END)).store(&mut codes[start..]);
    }
    codes
}

/// Adds the flags for empty cells.
#[inline(always)]
pub fn add_empty<V: Vector>(proof: V::Proof, text: &Text, endings: V, codes: &mut Window) {
    for start in (0..64).step_by(V::BYTES) {
        let flags = V::load(proof, &text[start..]).is_member(endings).and(V::splat(proof, EMPTY));
        V::load(proof, &codes[start..]).or(flags).store(&mut codes[start..]);
    }
}

/// Adds the hours that have these affixes.
#[inline(always)]
pub fn add_hours<V: Vector>(
    proof: V::Proof,
    text: &Text,
    (prefix, suffix): Affixes,
    endings: V,
    codes: &mut Window,
) {
    // These two lines show the compiler that no load needs a bounds check.
    assert!(prefix.len() < AFFIX && suffix.len() < AFFIX);
    let digits = &text[prefix.len()..][..64 + AFFIX + 2];
    // A window's vectors, which are four at most, share each turn of the loops over the affixes.
    let starts = || (0..64).step_by(V::BYTES).enumerate();
    let (mut hours, mut is_twelve) = ([V::splat(proof, 0); 4], [V::splat(proof, 0); 4]);
    for (nth, start) in starts() {
        (hours[nth], is_twelve[nth]) = read_digits::<V>(proof, &digits[start..]);
        let ending = after_digits(proof, &digits[start + suffix.len()..], is_twelve[nth]);
        hours[nth] = hours[nth].and(ending.is_member(endings));
    }
    for (at, lane) in (0..AFFIX).zip(prefix) {
        for (nth, start) in starts() {
            let bytes = V::load(proof, &text[start + at..]);
            hours[nth] = hours[nth].and(bytes.equals(V::repeat(proof, lane)));
        }
    }
    for (at, lane) in (0..AFFIX).zip(suffix) {
        for (nth, start) in starts() {
            let bytes = after_digits(proof, &digits[start + at..], is_twelve[nth]);
            hours[nth] = hours[nth].and(bytes.equals(V::repeat(proof, lane)));
        }
    }
    for (nth, start) in starts() {
        V::load(proof, &codes[start..]).or(hours[nth]).store(&mut codes[start..]);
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
