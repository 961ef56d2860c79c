//! Finds the bytes whose codes are kept, 64 at a time, up to the first *stray*: a byte that only the
//! lexer can read. That is a NUL, a CR that ends no line, an LF in quotes, or a quote that opens no cell.
//!
//! ```text
//! text         "a,b",12,3\n
//! quotes       10001000000
//! quoted       11110000000    the XOR of all quotes so far
//! separators   00000100101    delimiters and LFs that are not quoted
//! ```

use super::super::byte_set::Window;
use super::super::tables::members;
use super::super::vector::{Lane, Vector};
use super::Layout;

/// Most windows have none of these, and need no other mask than that of their endings.
const UNUSUAL: Lane = members(b"\0\"\r");

/// The first byte of a byte-order mark. The lexer skips a mark, so it must not pass for a cell.
const BOM: u8 = 0xEF;

/// The masks of the window before, whose last bits matter to the next.
pub struct Separators {
    separators: u64,
    quotes: u64,
    quoted: u64,
    crs: u64,
    has_two_crs: bool,
    is_spaced: bool,
}

/// A window's masks.
pub struct Masks {
    pub kept: u64,
    pub strays: u64,
}

impl Separators {
    /// For text that starts with an LF, which counts as having any CRs that it needs before it.
    #[inline(always)]
    pub fn new(layout: &Layout, is_spaced: bool) -> Self {
        let has_two_crs = layout.has_two_crs;
        let crs = if has_two_crs { 0b11 << 62 } else { 0 };
        Self { separators: 0, quotes: 0, quoted: 0, crs, has_two_crs, is_spaced }
    }

    #[inline(always)]
    pub fn next<V: Vector>(&mut self, proof: V::Proof, window: &Window, endings: V) -> Masks {
        let mut separators = find_members(proof, window, endings);
        let unusual = find_members(proof, window, V::repeat(proof, &UNUSUAL));
        let (mut crs, mut quotes, mut quoted, mut strays) = (0, 0, 0, 0);
        let lfs = find::<V>(proof, window, b'\n');
        if unusual | self.quotes | self.quoted | self.crs != 0 || self.has_two_crs {
            (crs, quotes) = (find::<V>(proof, window, b'\r'), find::<V>(proof, window, b'"'));
            let nuls = unusual & !(crs | quotes);
            quoted = prefix_xor(quotes ^ (self.quoted >> 63));
            separators &= !(quoted | crs);
            // A quote opens at the start of a cell, or straight after a closing one.
            let may_open = after(separators | quotes, self.separators | self.quotes, 1);
            strays = nuls | (quoted & (lfs | (quotes & !may_open))) | self.stray_crs(crs, lfs);
        }
        let mut kept = separators;
        if self.is_spaced {
            kept = lfs | (after(separators, self.separators, 1) & !(separators | crs));
            strays |= kept & find::<V>(proof, window, BOM);
        }
        *self = Self { separators, quotes, quoted, crs, ..*self };
        Masks { kept, strays }
    }

    /// Marks a byte at or soon after each line end that is not as the layout has it.
    #[inline(always)]
    fn stray_crs(&self, crs: u64, lfs: u64) -> u64 {
        let after_cr = after(crs, self.crs, 1);
        if self.has_two_crs {
            let after_two = after_cr & after(crs, self.crs, 2);
            (after_two ^ lfs) | (after_cr & !(crs | lfs))
        } else {
            after_cr & !lfs
        }
    }
}

/// The bytes that come so far after those of a mask, given the same mask of the window before.
#[inline(always)]
fn after(mask: u64, earlier: u64, distance: u32) -> u64 {
    (mask << distance) | (earlier >> (64 - distance))
}

#[inline(always)]
fn prefix_xor(bits: u64) -> u64 {
    (0..6).fold(bits, |bits, step| bits ^ (bits << (1 << step)))
}

#[inline(always)]
fn find<V: Vector>(proof: V::Proof, window: &Window, byte: u8) -> u64 {
    let mut mask = 0;
    for start in (0..window.len()).step_by(V::BYTES) {
        let differences = V::load(proof, &window[start..]).xor(V::splat(proof, byte));
        mask |= u64::from(differences.empty_bytes()) << start;
    }
    mask
}

#[inline(always)]
fn find_members<V: Vector>(proof: V::Proof, window: &Window, members: V) -> u64 {
    let mut mask = 0;
    for start in (0..window.len()).step_by(V::BYTES) {
        let bytes = V::load(proof, &window[start..]);
        mask |= u64::from(members.look_up(bytes).xor(bytes).empty_bytes()) << start;
    }
    mask
}
