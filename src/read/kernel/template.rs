//! The last pass of both kernels. By then every case has the same length, with each hour in a fixed
//! place, so one template fits them all.
//!
//! Give each case a lane, and go through it 16 bytes at a time. Compare its fixed bits with the
//! template's, and shuffle its hours into clock order. One lookup checks these and makes quarter
//! turns of them, which are packed into a board.

use super::vector::{Lane, NOTHING, Vector};
use crate::board::Board;
use crate::rules::CLOCKS;

/// The most text that a kernel works on at once. It stays in the L1 cache with what is made of it.
pub const SPAN: usize = 8192;

/// The longest template. JSON indented by four spaces needs 189 bytes.
pub const LONGEST: usize = 192;

/// What a span is reduced to. The spare bytes let the blocks of its last cases run past the end.
pub type Reduced = [u8; SPAN + 2 * LONGEST];

/// Room for a span's boards. No case is shorter than 32 bytes.
pub type Boards = [Board; SPAN / 32];

pub struct Template {
    /// The distance from one case to the next.
    pub period: usize,
    /// How many of the `blocks` are in use.
    length: usize,
    blocks: [Block; LONGEST / 16],
    /// XORed with the byte that it finds here by its low four bits, an hour gives its quarter turns.
    /// Any other byte gives more than 3.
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
    /// For each clock, where its hour is in this block, or [`NOTHING`].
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
        let empty = Block { bytes: [0; 16], fixed_bits: [0; 16], hours: [NOTHING; 16] };
        let mut blocks = [empty; LONGEST / 16];
        for (at, expected) in expected.iter().enumerate() {
            let block = blocks.get_mut(at / 16)?;
            (block.bytes[at % 16], block.fixed_bits[at % 16]) =
                (expected.byte, expected.fixed_bits);
        }
        for (clock, at) in hours.into_iter().enumerate() {
            blocks[at / 16].hours[clock] = (at % 16) as u8;
        }
        Some(Self { period, length: expected.len().div_ceil(16), blocks, turns })
    }

    /// Fills `boards` from the cases at the start of `bytes`, and returns how many of the first
    /// `most` match.
    #[inline(always)]
    pub fn read<V: Vector>(
        &self,
        proof: V::Proof,
        bytes: &[u8],
        most: usize,
        boards: &mut Boards,
    ) -> usize {
        let room = &mut boards[..most.next_multiple_of(V::LANES).min(SPAN / 32)];
        // With a fixed number of blocks, the template stays in registers.
        let cases = match self.length {
            ..=2 => self.read_blocks::<V, 2>(proof, bytes, room),
            3 => self.read_blocks::<V, 3>(proof, bytes, room),
            4 => self.read_blocks::<V, 4>(proof, bytes, room),
            _ => self.read_blocks::<V, { LONGEST / 16 }>(proof, bytes, room),
        };
        cases.min(most)
    }

    #[inline(always)]
    fn read_blocks<V: Vector, const BLOCKS: usize>(
        &self,
        proof: V::Proof,
        bytes: &[u8],
        boards: &mut [Board],
    ) -> usize {
        let (zero, turns_of) = (V::splat(proof, 0), V::repeat(proof, &self.turns));
        let above_three = V::splat(proof, !3);
        let (period, mut cases) = (self.period.min(16 * BLOCKS), 0);
        let blocks = *self.blocks.first_chunk::<BLOCKS>().expect("no template has more");
        for boards in boards.chunks_exact_mut(V::LANES) {
            let both = &bytes[cases * period..][..32 * BLOCKS];
            let (first, second) = (both.as_chunks().0, both[period..][..16 * BLOCKS].as_chunks().0);
            let (mut wrong, mut hours) = (zero, zero);
            for (nth, block) in blocks.iter().enumerate() {
                let bytes = V::from_lanes(proof, &first[nth], &second[nth]);
                let differences = bytes.xor(V::repeat(proof, &block.bytes));
                wrong = wrong.or(differences.and(V::repeat(proof, &block.fixed_bits)));
                hours = hours.or(bytes.look_up(V::repeat(proof, &block.hours)));
            }
            let turns = turns_of.look_up(hours).xor(hours);
            boards.copy_from_slice(&turns.pack().map(Board::from_bits)[..V::LANES]);
            let wrong = wrong.or(turns.and(above_three));
            if wrong.has_any() {
                let right_lanes = wrong.empty_bytes().trailing_ones() as usize / 16;
                return cases + right_lanes;
            }
            cases += V::LANES;
        }
        cases
    }
}
