//! Derives the witnesses from the wiring. Only `build.rs` compiles this file.

use std::collections::HashSet;

use crate::forced;
use crate::rules::{self, CLOCKS};

/// The weighted sums of clocks that no switch changes, shortest first. A sum that earlier ones
/// add up to is left out, because it is 0 on every board on which they are.
pub fn derive() -> Vec<u32> {
    // What forced order leaves on a clock is such a sum, and these generate all the others.
    let left_on = |clock| {
        let weight = |of: usize| u32::from(rules::turns(forced::reduce(1 << (2 * of)).1, clock));
        (0..CLOCKS).map(|of| weight(of) << (2 * of)).sum()
    };
    let mut all = Vec::from_iter((0..CLOCKS).map(left_on).fold(HashSet::from([0]), span));
    all.sort_by_key(|&sum| {
        let clocks = |weight| (0..CLOCKS).filter(|&at| rules::turns(sum, at) == weight).count();
        (CLOCKS - clocks(0), clocks(2), clocks(3), sum.reverse_bits())
    });
    let (mut kept, mut spanned) = (Vec::new(), HashSet::from([0]));
    for sum in all {
        if !spanned.contains(&sum) {
            kept.push(sum);
            spanned = span(spanned, sum);
        }
    }
    kept
}

/// Each of `sums`, plus each multiple of `more`.
fn span(sums: HashSet<u32>, more: u32) -> HashSet<u32> {
    let multiples = |sum| std::iter::successors(Some(sum), move |&sum| Some(rules::add(sum, more)));
    sums.into_iter().flat_map(|sum| multiples(sum).take(4)).collect()
}
