//! Finds the bytes whose codes are kept, 64 at a time, up to the first *stray*: a byte that only the
//! lexer can read. That is a NUL, a CR that ends no line, an LF in quotes, or a quote that opens no cell.
//!
//! ```text
//! text         "a,b",12,3\n
//! quotes       10001000000
//! quoted       11110000000    the XOR of all quotes so far
//! separators   00000100101    delimiters and LFs that are not quoted
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::read::kernel::lanes::{Lane, are_members, find, members, repeat};
use crate::read::kernel::span::Masks;

/// Most windows have none of these, and need no other mask than that of their endings.
const UNUSUAL: Lane = members(b"\0\"\r");

/// The first byte of a byte-order mark. The lexer skips a mark, so it must not pass for a cell.
const BOM: u8 = 0xEF;

/// What a window needs to know of the bytes before it. Each field is a mask of that window: after
/// one that ends in `,`, bit 0 of `starts_cell` is set.
pub struct Separators {
    /// The byte after a separator.
    starts_cell: u64,
    /// The byte after a separator or a quote.
    may_open: u64,
    /// Every byte, if a quote is open.
    quoted: u64,
    /// The bytes that come one after a CR, and two after one.
    after_cr: [u64; 2],
}

/// The parts of a layout that change what is looked for.
#[derive(Clone, Copy)]
pub struct Parting {
    pub is_spaced: bool,
    pub has_two_crs: bool,
}

impl Separators {
    /// For text that starts with an LF, which counts as having any CRs that it needs before it.
    #[inline(always)]
    pub fn new(has_two_crs: bool) -> Self {
        Self { starts_cell: 0, may_open: 0, quoted: 0, after_cr: [has_two_crs.into(); 2] }
    }

    // After a change to the logic on these masks, run the benchmark. LLVM may do that logic on vectors
    // of 64 bits instead, built a bit at a time, which makes the kernel three times as slow.
    #[inline(always)]
    pub fn next<S: Simd>(
        &mut self,
        window: u8x64<S>,
        endings: u8x64<S>,
        Parting { is_spaced, has_two_crs }: Parting,
    ) -> Masks {
        let mut separators = are_members(endings, window).to_bitmask();
        let unusual = are_members(repeat(window.simd, &UNUSUAL), window).to_bitmask();
        let lfs = find(b'\n', window);
        let (mut crs, mut quotes, mut strays) = (0, 0, 0);
        // Even with no CR here, one may have ended the last window, or each LF may need two before it.
        let must_check_crs = self.after_cr[0] | u64::from(has_two_crs);
        if unusual | self.quoted | must_check_crs != 0 {
            quotes = find(b'"', window);
            if unusual != quotes || must_check_crs != 0 {
                // Of the unusual bytes, only a CR ends a cell, and the others are NULs.
                crs = unusual & separators;
                separators ^= crs;
                strays = (unusual ^ crs ^ quotes) | self.stray_crs(crs, lfs, has_two_crs);
            }
            let quoted = prefix_xor(quotes) ^ self.quoted;
            separators &= !quoted;
            let may_open = ((separators | quotes) << 1) | self.may_open;
            strays |= quoted & (lfs | (quotes & !may_open));
            self.quoted = (quoted >> 63).wrapping_neg();
        }
        let mut kept = separators;
        if is_spaced {
            kept = lfs | (((separators << 1) | self.starts_cell) & !(separators | crs));
            strays |= kept & find(BOM, window);
        }
        (self.starts_cell, self.may_open) = (separators >> 63, (separators | quotes) >> 63);
        Masks { kept, strays }
    }

    /// Marks a byte in or straight after each line end that is not as expected.
    #[inline(always)]
    fn stray_crs(&mut self, crs: u64, lfs: u64, has_two_crs: bool) -> u64 {
        let (after_one, after_two) = ((crs << 1) | self.after_cr[0], (crs << 2) | self.after_cr[1]);
        self.after_cr = [crs >> 63, crs >> 62];
        if has_two_crs {
            ((after_one & after_two) ^ lfs) | (after_one & !(crs | lfs))
        } else {
            after_one & !lfs
        }
    }
}

/// Each bit is the XOR of all the bits up to it.
#[inline(always)]
fn prefix_xor(bits: u64) -> u64 {
    (0..6).fold(bits, |bits, step| bits ^ (bits << (1 << step)))
}
