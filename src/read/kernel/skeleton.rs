//! The pattern kernel, which reads cases that differ only in their hours.
//!
//! Such cases differ in length only because 12 has two digits. Without the `1`s, what is left, the
//! *skeleton*, has the same length for every case, and each hour has a fixed place in it. So a
//! span of text takes three passes. Here they are on two cases of four clocks:
//!
//! ```text
//! text       [1  2,  3,  6,  12  ][  9,  0,  3,  12  ]    drawn as pairs of bytes
//! filled     [2  2,  3,  6,  22  ][  9,  0,  3,  22  ]    each 1 is replaced by the next byte
//! whole       0   1   1   1   0   1   1   1   1   0       the pairs that had no 1
//! closed     [   2,  3,  6,  2   ][  9,  0,  3,  2   ]    the others lose their second byte
//!
//! skeleton   [2,3,6,2]  [9,0,3,2]
//! pattern    [_,_,_,_]  [_,_,_,_]
//! turns       0 1 2 0    3 0 1 0
//! ```
//!
//! 1. **Fill.** A `1` must come before a `2`, and a `2` after a `1`, or the pass stops. Once it is
//!    filled, a pair can lose its second byte wherever in it the `1` was. In aligned columns, a
//!    space before a lone digit stands where a `1` would, and is treated as one.
//! 2. **Close the gaps.** A lane's eight pairs give eight bits, which look up its shuffle.
//! 3. **Match** each case against the pattern's [`template`](super::template).
//!
//! Every byte is checked: a dropped one against its neighbour, and a kept one against the pattern.

use super::pattern::Pattern;
use super::tables::{LONE_DIGITS, shuffle};
use super::template::{Reduced, SPAN};
use super::vector::Vector;
use crate::board::Board;

/// Spans start at this length and double, so that little is wasted if the next case differs.
const FIRST_SPAN: usize = 512;

/// See [`Kernel::parse`](super::Kernel::parse).
#[inline(always)]
pub fn parse<V: Vector>(
    proof: V::Proof,
    pattern: &Pattern,
    text: &[u8],
    mut most: usize,
    boards: &mut Vec<Board>,
) -> usize {
    let mut skeleton = Skeleton {
        bytes: [0; size_of::<Reduced>()],
        length: 0,
        whole_pairs: [0; SPAN / 16],
        lanes: 0,
    };
    let mut found = [Board::default(); SPAN / 32];
    let (period, mut taken, mut span) = (pattern.template.period, 0, FIRST_SPAN);
    loop {
        // The extra byte is only looked at, as the neighbour of the last.
        let text = &text[taken..text.len().min(taken + span + 1)];
        if pattern.is_aligned {
            skeleton.fill::<V, true>(proof, text);
        } else {
            skeleton.fill::<V, false>(proof, text);
        }
        skeleton.close_gaps::<V>(proof);
        let whole_cases = most.min(skeleton.length / period);
        let cases = pattern.template.read::<V>(proof, &skeleton.bytes, whole_cases, &mut found);
        if cases == 0 {
            return taken;
        }
        boards.extend_from_slice(&found[..cases]);
        taken += skeleton.place_in_text(cases * period - 1) + 1;
        if cases < whole_cases {
            // The next case differs.
            return taken;
        }
        (most, span) = (most - cases, SPAN.min(2 * span));
    }
}

/// The skeleton of the latest span.
#[repr(C, align(64))]
struct Skeleton {
    bytes: Reduced,
    length: usize,
    /// For each of the text's `lanes`, a bit for each pair that keeps both its bytes.
    whole_pairs: [u8; SPAN / 16],
    lanes: usize,
}

impl Skeleton {
    /// Copies the text and fills it, two vectors at a time, up to those with a stray `1` or `2`.
    #[inline(always)]
    fn fill<V: Vector, const IS_ALIGNED: bool>(&mut self, proof: V::Proof, text: &[u8]) {
        // No vector sees the first byte as a next one, so it must be checked here.
        let nexts = match text {
            [] | [b'2', ..] => &[],
            [_, nexts @ ..] => nexts,
        };
        let inputs = text.chunks_exact(2 * V::BYTES).zip(nexts.chunks_exact(2 * V::BYTES));
        let masks = self.whole_pairs.chunks_exact_mut(2 * V::LANES);
        let outputs = self.bytes.chunks_exact_mut(2 * V::BYTES).zip(masks);
        let mut lanes = 0;
        for ((text, nexts), (filled, whole_pairs)) in inputs.zip(outputs) {
            let first = Marked::<V>::new::<IS_ALIGNED>(proof, text, nexts);
            let second = Marked::new::<IS_ALIGNED>(proof, &text[V::BYTES..], &nexts[V::BYTES..]);
            if first.strays.or(second.strays).has_any() {
                break;
            }
            first.filled.store(filled);
            second.filled.store(&mut filled[V::BYTES..]);
            let masks = first.dropped.empty_pairs(second.dropped).to_le_bytes();
            whole_pairs.copy_from_slice(&masks[..2 * V::LANES]);
            lanes += 2 * V::LANES;
        }
        // `close_gaps` takes four lanes at a time.
        self.lanes = lanes / 4 * 4;
    }

    /// Works in place. This is a loop of its own, with its loads first, because some processors
    /// hold a load until every earlier store has its address.
    #[inline(always)]
    fn close_gaps<V: Vector>(&mut self, proof: V::Proof) {
        let mut length = 0;
        for (nth, &masks) in self.whole_pairs[..self.lanes].as_chunks::<4>().0.iter().enumerate() {
            let (filled, mut closed) = (&self.bytes[64 * nth..][..64], [0; 64]);
            for lane in (0..4).step_by(V::LANES) {
                let (first, last) = (shuffle(masks[lane]), shuffle(masks[lane + V::LANES - 1]));
                let bytes = V::load(proof, &filled[16 * lane..]);
                bytes.look_up(V::from_lanes(proof, first, last)).store(&mut closed[16 * lane..]);
            }
            let (room, masks) = (&mut self.bytes[length..][..64], u32::from_le_bytes(masks));
            for (lane, bytes) in closed.as_chunks::<16>().0.iter().enumerate() {
                let start = 8 * lane + (masks & ((1 << (8 * lane)) - 1)).count_ones() as usize;
                room[start..start + 16].copy_from_slice(bytes);
            }
            length += 32 + masks.count_ones() as usize;
        }
        self.length = length;
    }

    /// Where a separator of the skeleton stands in the text.
    #[inline(always)]
    fn place_in_text(&self, place: usize) -> usize {
        let (mut lane, mut start) = (self.lanes, self.length);
        while start > place {
            lane -= 1;
            start -= 8 + self.whole_pairs[lane].count_ones() as usize;
        }
        16 * lane + usize::from(shuffle(self.whole_pairs[lane])[place - start])
    }
}

/// A vector of text, compared byte by byte with the bytes that come next.
struct Marked<V> {
    /// The text, in which each dropped byte has been replaced by the next.
    filled: V,
    dropped: V,
    strays: V,
}

impl<V: Vector> Marked<V> {
    #[inline(always)]
    fn new<const IS_ALIGNED: bool>(proof: V::Proof, text: &[u8], nexts: &[u8]) -> Self {
        let (current, next) = (V::load(proof, text), V::load(proof, nexts));
        let mut dropped = current.equals(V::splat(proof, b'1'));
        let strays = dropped.xor(next.equals(V::splat(proof, b'2')));
        if IS_ALIGNED {
            let before_digit = next.is_member(V::repeat(proof, &LONE_DIGITS));
            dropped = dropped.or(before_digit.and(current.equals(V::splat(proof, b' '))));
        }
        Self { filled: dropped.select(next, current), dropped, strays }
    }
}
