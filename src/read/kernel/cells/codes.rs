//! Gives each byte the code of the cell that would come next. The loads at the following offsets
//! bring that cell's bytes into the same place of several vectors.

use super::super::tables::LONE_TURNS;
use super::super::vector::{Lane, Vector};

/// In place of quarter turns.
const NO_HOUR: u8 = 4;

/// A flag: the byte is an LF.
pub const LINE_END: u8 = 8;

/// A flag: the cell is empty.
pub const EMPTY: u8 = 16;

/// XORed with the byte that it finds here, a code loses its [`LINE_END`].
pub const TURNS: Lane = {
    let mut table = [LINE_END; 16];
    table.split_at_mut(LINE_END as usize).0.copy_from_slice(&[0; LINE_END as usize]);
    table
};

/// A prefix or a suffix is shorter than this.
const AFFIX: usize = 16;

/// The most bytes past its own that a code depends on.
pub const LOOK_AHEAD: usize = 2 * AFFIX + 2;

/// What may stand around the digits 12, 0, 3, 6 or 9 in a cell: quotes, spaces, or `.0`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spelling {
    prefix: Affix,
    suffix: Affix,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Affix {
    /// Each byte fills a lane, ready to be compared.
    lanes: [Lane; AFFIX],
    length: usize,
}

impl Affix {
    const NONE: Self = Self { lanes: [[0; 16]; AFFIX], length: 0 };

    fn new(bytes: &[u8]) -> Option<Self> {
        let lanes = std::array::from_fn(|nth| [bytes.get(nth).copied().unwrap_or(0); 16]);
        (bytes.len() < AFFIX).then_some(Self { lanes, length: bytes.len() })
    }

    /// The remainder shows the compiler that loads past the affix need no bounds check.
    #[inline(always)]
    fn lanes(&self) -> &[Lane] {
        &self.lanes[..self.length % AFFIX]
    }
}

impl Spelling {
    pub const LONGEST_AFFIX: usize = AFFIX - 1;

    pub(super) const BARE: Self = Self { prefix: Affix::NONE, suffix: Affix::NONE };

    /// Fails if the prefix or the suffix is too long.
    pub fn new(prefix: &[u8], suffix: &[u8]) -> Option<Self> {
        Some(Self { prefix: Affix::new(prefix)?, suffix: Affix::new(suffix)? })
    }

    /// For each place, the quarter turns of a cell that starts there, or more than 3.
    #[inline(always)]
    fn turns<V: Vector>(&self, proof: V::Proof, text: &[u8], endings: V) -> V {
        let mut wrong = V::splat(proof, 0);
        for (at, lane) in self.prefix.lanes().iter().enumerate() {
            wrong = wrong.or(V::load(proof, &text[at..]).xor(V::repeat(proof, lane)));
        }
        let text = &text[self.prefix.lanes().len()..];
        let (first, second) = (V::load(proof, text), V::load(proof, &text[1..]));
        let is_twelve =
            first.equals(V::splat(proof, b'1')).and(second.equals(V::splat(proof, b'2')));
        // The byte after the digits, and then each later one.
        let (mut later, mut next) = (V::load(proof, &text[2..]), second);
        next = is_twelve.select(later, next);
        for (at, lane) in self.suffix.lanes().iter().enumerate() {
            wrong = wrong.or(next.xor(V::repeat(proof, lane)));
            let after_twelve = V::load(proof, &text[at + 3..]);
            (next, later) = (is_twelve.select(after_twelve, later), after_twelve);
        }
        let is_hour = endings.look_up(next).equals(next).and(wrong.equals(V::splat(proof, 0)));
        let lone_turns = V::repeat(proof, &LONE_TURNS).look_up(first).xor(first);
        let turns = is_twelve.select(V::splat(proof, 0), lone_turns);
        is_hour.select(turns, V::splat(proof, NO_HOUR))
    }
}

/// The codes of the first bytes of `text`. Each cell starts `offset` bytes after its code.
#[inline(always)]
pub fn classify<V: Vector>(
    proof: V::Proof,
    text: &[u8],
    offset: usize,
    spellings: &[Spelling],
    endings: V,
) -> V {
    let mut codes = V::splat(proof, NO_HOUR);
    for spelling in spellings {
        codes = codes.min(spelling.turns(proof, &text[offset..], endings));
    }
    let first = V::load(proof, &text[offset..]);
    let is_empty = endings.look_up(first).equals(first);
    let is_line_end = V::load(proof, text).equals(V::splat(proof, b'\n'));
    codes.or(is_empty.and(V::splat(proof, EMPTY))).or(is_line_end.and(V::splat(proof, LINE_END)))
}
