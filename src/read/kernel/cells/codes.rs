//! Gives each byte the code of a cell that would start there. The loads at the next few offsets
//! bring that cell's bytes into the same place of several vectors.
//!
//! A code's low three bits are 4 less the cell's quarter turns, or 0 if it is no hour. So the codes
//! start as 0, and each spelling ORs in the hours that it finds.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::read::kernel::lanes::{Lane, are_members, decode, decoder, load, repeat};

/// A flag: the byte is an LF.
pub const LINE_END: u8 = 8;

/// A flag: the cell is empty.
pub const EMPTY: u8 = 16;

/// Gives the quarter turns of an hour's code.
pub const TURNS: Lane = decoder(&[
    (4, 0),
    (3, 1),
    (2, 2),
    (1, 3),
    (LINE_END | 4, 0),
    (LINE_END | 3, 1),
    (LINE_END | 2, 2),
    (LINE_END | 1, 3),
]);

/// Gives the quarter turns of an hour of one digit.
const LONE_TURNS: Lane = decoder(&[(b'0', 0), (b'3', 1), (b'6', 2), (b'9', 3)]);

/// A prefix or a suffix is shorter than this.
const AFFIX: usize = 16;

/// The most bytes past its own that a code depends on.
pub const LOOK_AHEAD: usize = 2 * AFFIX + 2;

/// The text that the codes of a window depend on.
pub type CellText = [u8; 64 + LOOK_AHEAD];

/// A prefix and a suffix, with each byte repeated through a lane.
pub type AffixLanes<'a> = (&'a [Lane], &'a [Lane]);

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
    pub(super) fn affixes(&self) -> AffixLanes<'_> {
        (&self.prefix, &self.suffix)
    }
}

/// The flags for line ends.
#[inline(always)]
pub fn line_ends<S: Simd>(window: u8x64<S>) -> u8x64<S> {
    only_where(window.simd_eq(b'\n'), u8x64::splat(window.simd, LINE_END))
}

/// The flags for empty cells.
#[inline(always)]
pub fn empty_cells<S: Simd>(simd: S, text: &CellText, endings: u8x64<S>) -> u8x64<S> {
    only_where(are_members(endings, load(simd, text)), u8x64::splat(simd, EMPTY))
}

/// The codes of the hours that have these affixes.
#[inline(always)]
pub fn hours<S: Simd>(
    simd: S,
    text: &CellText,
    (prefix, suffix): AffixLanes,
    endings: u8x64<S>,
) -> u8x64<S> {
    // These two lines show the compiler that no load needs a bounds check.
    assert!(prefix.len() < AFFIX && suffix.len() < AFFIX);
    let digits = &text[prefix.len()..][..64 + AFFIX + 2];

    let first_digit = load(simd, digits);
    let is_twelve = first_digit.simd_eq(b'1') & load(simd, &digits[1..]).simd_eq(b'2');
    let turns = only_where(!is_twelve, decode(repeat(simd, &LONE_TURNS), first_digit));
    let mut is_spelled = are_members(endings, after_digits(&digits[suffix.len()..], is_twelve));
    for (at, lane) in (0..AFFIX).zip(prefix) {
        is_spelled &= load(simd, &text[at..]).simd_eq(repeat(simd, lane));
    }
    for (at, lane) in (0..AFFIX).zip(suffix) {
        is_spelled &= after_digits(&digits[at..], is_twelve).simd_eq(repeat(simd, lane));
    }
    only_where(is_spelled, u8x64::splat(simd, 4).saturating_sub(turns))
}

/// For each place, the byte that comes one later, or two later for a `12`.
#[inline(always)]
fn after_digits<S: Simd>(text: &[u8], is_twelve: mask8x64<S>) -> u8x64<S> {
    is_twelve.select(load(is_twelve.token(), &text[2..]), load(is_twelve.token(), &text[1..]))
}

/// The bytes where the mask is set, and 0 elsewhere.
#[inline(always)]
fn only_where<S: Simd>(mask: mask8x64<S>, bytes: u8x64<S>) -> u8x64<S> {
    bytes & mask.to_vector().cast_unsigned()
}
