//! The pattern kernel, which reads cases that differ only in their hours.
//!
//! Such cases differ in length only because 12 has two digits. What is left with one of them, the
//! *skeleton*, has the same length for every case, and each hour has a fixed place in it:
//!
//! ```text
//! text       [12,3,6,12][9,0,3,12]
//! skeleton   [2,3,6,1][9,0,3,1]
//! pattern    [_,_,_,_][_,_,_,_]
//! ```
//!
//! In aligned columns, a space before a lone digit stands where a `1` would, and counts as one.
//! Every byte is checked: a dropped one against its neighbour, and a kept one against the pattern.

mod classify;

use super::lanes::{Lane, decoder};
use super::template::{Expected, LONGEST, Template};
use crate::rules::CLOCKS;

/// Gives the quarter turns of the digit that is kept of an hour.
const TURNS: Lane = decoder(&[(b'0', 0), (b'1', 0), (b'2', 0), (b'3', 1), (b'6', 2), (b'9', 3)]);

/// A case's skeleton with its hours blanked out.
pub struct Pattern {
    /// The skeleton, with `0` for every hour.
    skeleton: Vec<u8>,
    pub(super) template: Template,
    /// Whether a space before an hour of one digit counts as a part of it, as a `1` does.
    pub(super) is_aligned: bool,
}

impl Pattern {
    /// Learns from the text of one case. Each hour must be spelled
    /// 12, 0, 3, 6 or 9, perhaps with a point and zeros after it.
    /// `order` says which of the case's values each clock is.
    pub fn learn(case: &[u8], is_aligned: bool, order: [usize; CLOCKS]) -> Option<Self> {
        // Or the last value would run into the next case's first.
        case.last().filter(|&&last| !is_in_value(last) && last != b' ')?;
        let (mut skeleton, mut hours) = (Vec::with_capacity(LONGEST), Vec::with_capacity(CLOCKS));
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
        let hours: [usize; CLOCKS] = hours.try_into().ok()?;
        let literal = |&byte| Expected { byte, fixed_bits: u8::MAX };
        let mut expected = Vec::from_iter(skeleton.iter().map(literal));
        hours.iter().for_each(|&at| expected[at].fixed_bits = 0);
        let template =
            Template::new(&expected, order.map(|nth| hours[nth]), skeleton.len(), TURNS)?;
        Some(Self { skeleton, template, is_aligned })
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
