//! The last pass of both kernels. By then every case has the same length, with each hour in a fixed
//! place, so one template fits them all.
//!
//! Give each case a lane, and go through it 16 bytes at a time. Compare its fixed bits with the
//! template's, and shuffle its hours into clock order. One lookup checks these and makes quarter
//! turns of them, which are packed into a board.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};

use super::lanes::{Lane, decode, join, repeat};
use crate::board::Board;
use crate::rules::CLOCKS;

/// The longest template. JSON indented by four spaces needs 189 bytes.
pub const LONGEST: usize = 192;

/// The cases that are matched at once, one in each lane of a vector.
pub const AT_ONCE: usize = 4;

pub struct Template {
    /// The distance from one case to the next.
    pub period: usize,
    /// How many bytes a case shares with the next, as a record does its line end.
    pub overlap: usize,
    blocks: [Block; LONGEST / 16],
    /// The [`decoder`](super::lanes::decoder) that gives an hour's quarter turns.
    turns: Lane,
}

/// One byte of a template.
#[derive(Clone, Copy)]
pub struct Expected {
    pub byte: u8,
    /// The bits in which a case must agree with `byte`.
    pub fixed_bits: u8,
}

/// Sixteen bytes of a template.
#[derive(Clone, Copy)]
struct Block {
    bytes: Lane,
    fixed_bits: Lane,
    /// For each clock, 0xFF if its hour is in this block, and else 0.
    has_hour: Lane,
    /// For each of those clocks, where its hour is.
    hours: Lane,
}

impl Template {
    /// Takes what is expected of each byte, which may reach into the next case, and the place of each hour.
    pub fn new(
        expected: &[Expected],
        hours: [usize; CLOCKS],
        period: usize,
        turns: Lane,
    ) -> Option<Self> {
        let empty =
            Block { bytes: [0; 16], fixed_bits: [0; 16], has_hour: [0; 16], hours: [0; 16] };
        let mut blocks = [empty; LONGEST / 16];
        for (at, expected) in expected.iter().enumerate() {
            let block = blocks.get_mut(at / 16)?;
            block.bytes[at % 16] = expected.byte;
            block.fixed_bits[at % 16] = expected.fixed_bits;
        }
        for (clock, at) in hours.into_iter().enumerate() {
            blocks[at / 16].has_hour[clock] = 0xFF;
            blocks[at / 16].hours[clock] = (at % 16) as u8;
        }
        Some(Self { period, overlap: expected.len() - period, blocks, turns })
    }

    /// Fills `boards` from the cases at the start of `bytes`, and returns how many of those match.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, bytes: &[u8], boards: &mut [[Board; AT_ONCE]]) -> usize {
        // With a fixed number of blocks, the template stays in registers.
        match (self.period + self.overlap).div_ceil(16) {
            ..=2 => self.read_blocks(simd, &self.first_blocks::<2>(), bytes, boards),
            3 => self.read_blocks(simd, &self.first_blocks::<3>(), bytes, boards),
            4 => self.read_blocks(simd, &self.first_blocks::<4>(), bytes, boards),
            length => self.read_blocks(simd, &self.blocks[..length], bytes, boards),
        }
    }

    #[inline(always)]
    fn first_blocks<const N: usize>(&self) -> [Block; N] {
        *self.blocks.first_chunk().expect("no template has more")
    }

    #[inline(always)]
    fn read_blocks<S: Simd>(
        &self,
        simd: S,
        blocks: &[Block],
        bytes: &[u8],
        boards: &mut [[Board; AT_ONCE]],
    ) -> usize {
        let length = 16 * blocks.len();
        // The `min` changes nothing, but shows the compiler that one bounds check covers all loads.
        let period = self.period.min(length);
        let (zero, turns_of) = (u8x64::splat(simd, 0), repeat(simd, &self.turns));
        let mut matched = 0;
        for boards in boards {
            let cases = &bytes[matched * period..][..AT_ONCE * length];
            let case = |nth: usize| &cases[nth * period..].as_chunks().0[..blocks.len()];
            let cases: [&[Lane]; AT_ONCE] = [case(0), case(1), case(2), case(3)];
            let (mut wrong, mut hours) = (zero, zero);
            for (nth, block) in blocks.iter().enumerate() {
                let bytes =
                    join(simd, [&cases[0][nth], &cases[1][nth], &cases[2][nth], &cases[3][nth]]);
                wrong |= (bytes ^ repeat(simd, &block.bytes)) & repeat(simd, &block.fixed_bits);
                let by_clock = bytes.swizzle_dyn_within_blocks(repeat(simd, &block.hours));
                let has_hour = repeat(simd, &block.has_hour).cast_signed().simd_lt(0);
                hours = if nth == 0 { by_clock } else { has_hour.select(by_clock, hours) };
            }
            let turns = decode(turns_of, hours);
            *boards = pack(simd, turns);
            let is_right = (wrong | (turns & !3)).simd_eq(0);
            if !is_right.all_true() {
                return matched + is_right.to_bitmask().trailing_ones() as usize / 16;
            }
            matched += AT_ONCE;
        }
        matched
    }
}

/// Joins each lane's quarter turns into a board.
///
/// Four clocks are a `u32`, with their bits at 0, 8, 16 and 24. The product adds up copies of it that
/// are shifted by 24, 18, 12 and 6, so its top byte has the four side by side.
#[inline(always)]
fn pack<S: Simd>(simd: S, turns: u8x64<S>) -> [Board; AT_ONCE] {
    const TOP_BYTES: Lane = [3, 7, 11, 15, 3, 7, 11, 15, 3, 7, 11, 15, 3, 7, 11, 15];
    let products = turns.bitcast::<u32x16<S>>() * 0x0104_1040;
    let boards = products.swizzle_dyn_within_blocks(repeat(simd, &TOP_BYTES));
    [boards[0], boards[4], boards[8], boards[12]].map(Board::from_bits)
}
