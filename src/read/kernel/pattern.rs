//! What the cases of one shape have in common.

use super::vector::{Lane, NOTHING};
use crate::rules::CLOCKS;

/// The longest skeleton of a case. JSON indented by four spaces needs 189 bytes.
pub const MAX_PERIOD: usize = 192;

/// A case's skeleton with its hours blanked out. [`algorithm`](super::algorithm) has an example.
pub struct Pattern {
    /// The skeleton, with `0` for every hour.
    pub(super) skeleton: Vec<u8>,
    pub(super) blocks: [Block; MAX_PERIOD / 16],
    /// Whether a space before an hour of one digit is dropped, as a `1` is.
    pub(super) is_aligned: bool,
}

/// Sixteen bytes of a pattern.
pub struct Block {
    pub literals: Lane,
    /// 0xFF for each byte that must equal its literal.
    pub is_literal: Lane,
    /// For each clock, where its hour is in this block, or [`NOTHING`].
    pub hours: Lane,
}

impl Pattern {
    /// Learns from the text of one case. Each hour must be spelled
    /// 12, 0, 3, 6 or 9, perhaps with a point and zeros after it.
    pub fn learn(case: &[u8], is_aligned: bool) -> Option<Self> {
        // Or the last value would run into the next case's first.
        case.last().filter(|&&last| !is_in_value(last) && last != b' ')?;
        let (mut skeleton, mut hours) =
            (Vec::with_capacity(MAX_PERIOD), Vec::with_capacity(CLOCKS));
        for run in case.chunk_by(|&a, &b| is_in_value(a) == is_in_value(b)) {
            if !is_in_value(run[0]) {
                skeleton.extend(run);
                continue;
            }
            let fraction = fraction_of_hour(run)?;
            if is_aligned {
                skeleton.pop_if(|last| *last == b' ' && run[0] != b'1');
                // A dropped space must never be all that parts two values: `3 6`, or `3. 0`.
                if skeleton.last().is_some_and(|&last| is_in_value(last)) || fraction.len() > 1 {
                    return None;
                }
            }
            hours.push(skeleton.len());
            skeleton.push(b'0');
            skeleton.extend(fraction);
        }
        if hours.len() != CLOCKS || skeleton.len() > MAX_PERIOD {
            return None;
        }
        let mut literals = skeleton.chunks(16);
        let mut blocks: [Block; MAX_PERIOD / 16] =
            std::array::from_fn(|_| Block::of_literals(literals.next().unwrap_or_default()));
        for (clock, at) in hours.into_iter().enumerate() {
            blocks[at / 16].is_literal[at % 16] = 0;
            blocks[at / 16].hours[clock] = (at % 16) as u8;
        }
        Some(Self { skeleton, blocks, is_aligned })
    }

    /// The same pattern, where each clock is the value at this place in a case.
    pub fn with_clocks_at(mut self, places: [usize; CLOCKS]) -> Self {
        for block in &mut self.blocks {
            block.hours = places.map(|place| block.hours[place]);
        }
        self
    }

    /// A case that matches, with every hour 0 and nothing to drop.
    pub fn barest_case(&self) -> &[u8] {
        &self.skeleton
    }
}

/// A `#` counts, so that no pattern has a comment.
fn is_in_value(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b".+-#".contains(&byte)
}

/// What follows the whole number in a value that the kernel can read.
fn fraction_of_hour(value: &[u8]) -> Option<&[u8]> {
    let ([b'1', b'2', fraction @ ..] | [b'0' | b'3' | b'6' | b'9', fraction @ ..]) = value else {
        return None;
    };
    match fraction {
        [] => Some(fraction),
        [b'.', digits @ ..] if digits.iter().all(|&digit| digit == b'0') => Some(fraction),
        _ => None,
    }
}

impl Block {
    fn of_literals(bytes: &[u8]) -> Self {
        let mut block = Self { literals: [0; 16], is_literal: [0; 16], hours: [NOTHING; 16] };
        block.literals[..bytes.len()].copy_from_slice(bytes);
        block.is_literal[..bytes.len()].fill(0xFF);
        block
    }
}
