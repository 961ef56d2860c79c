//! The second pass, which closes the gaps: the codes that the masks keep move together, in order.
//!
//! ```text
//! codes    a b c d e f
//! mask     1 0 1 1 0 1
//! closed   a c d f
//! places   0 2 3 5
//! ```
//!
//! This is not a part of the first pass, because some processors hold a load until every earlier
//! store has its address, and here those addresses come from the masks.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

use super::lanes::load;
use super::template::{AT_ONCE, LONGEST};
use super::{SPAN, WINDOWS, Window, shuffles};

/// The spare room lets the loads for the last cases run past the end.
const ROOM: usize = SPAN + 2 * AT_ONCE * LONGEST;

/// The two ways to close the gaps. Both run at any level, and give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    /// The library's `compress`, which is one instruction on AVX-512 and slow elsewhere.
    Compress,
    /// A [shuffle](shuffles) and a store for each lane.
    Shuffle,
}

impl Closing {
    pub fn fastest<S: Simd>(_: S) -> Self {
        if S::u8s::LEN == size_of::<Window>() { Self::Compress } else { Self::Shuffle }
    }
}

/// What is asked of the pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Codes,
    /// The masks drop bytes only at odd places, which is quicker.
    CodesWithOddGaps,
    CodesAndPlaces,
}

#[repr(C, align(64))]
pub struct Closed {
    pub codes: [u8; ROOM],
    /// Where each code stands in the text, if that was asked for.
    pub places: [u16; ROOM],
    /// How many codes come before each window, and before the end.
    pub before: [u16; WINDOWS + 1],
}

impl Default for Closed {
    fn default() -> Self {
        Self { codes: [0; _], places: [0; _], before: [0; _] }
    }
}

impl Closed {
    /// Keeps what each mask keeps of its window.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        how: (Closing, Task),
        windows: &[Window],
        masks: &[u64],
    ) {
        use {Closing::*, Task::*};
        // Each choice gets a copy of the loop.
        match how {
            (Compress, CodesAndPlaces) => {
                self.run_loop(simd, (Compress, CodesAndPlaces), windows, masks)
            }
            (Compress, _) => self.run_loop(simd, (Compress, Codes), windows, masks),
            (Shuffle, CodesAndPlaces) => {
                self.run_loop(simd, (Shuffle, CodesAndPlaces), windows, masks)
            }
            (Shuffle, CodesWithOddGaps) => {
                self.run_loop(simd, (Shuffle, CodesWithOddGaps), windows, masks)
            }
            (Shuffle, Codes) => self.run_loop(simd, (Shuffle, Codes), windows, masks),
        }
    }

    #[inline(always)]
    fn run_loop<S: Simd>(
        &mut self,
        simd: S,
        (closing, task): (Closing, Task),
        windows: &[Window],
        masks: &[u64],
    ) {
        let mut length = 0;
        for ((nth, window), &mask) in (0..WINDOWS).zip(windows).zip(masks) {
            // Inside a long cell, there is nothing to keep.
            if mask != 0 || task == Task::CodesWithOddGaps {
                // The `%` changes nothing, but spares the stores their bounds checks.
                let (start, first_place) = (length % SPAN, 64 * nth as u16);
                match closing {
                    Closing::Compress => {
                        self.compress(load(simd, window), mask, start, first_place, task)
                    }
                    Closing::Shuffle => {
                        self.shuffle(load(simd, window), mask, start, first_place, task)
                    }
                }
                length += mask.count_ones() as usize;
            }
            self.before[nth + 1] = length as u16;
        }
    }

    /// Stores a window's kept codes from `start` on. What follows them is overwritten with anything.
    #[inline(always)]
    fn compress<S: Simd>(
        &mut self,
        window: u8x64<S>,
        mask: u64,
        start: usize,
        first_place: u16,
        task: Task,
    ) {
        let mask = mask8x64::from_bitmask(window.simd, mask);
        window.compress(mask).store_slice(&mut self.codes[start..][..64]);
        if task == Task::CodesAndPlaces {
            let (low, high) =
                u8x64::from_fn(window.simd, |place| place as u8).compress(mask).widen();
            (low + first_place).store_slice(&mut self.places[start..][..32]);
            (high + first_place).store_slice(&mut self.places[start + 32..][..32]);
        }
    }

    /// The same, a lane at a time. Each store runs over into what the next one writes.
    #[inline(always)]
    fn shuffle<S: Simd>(
        &mut self,
        window: u8x64<S>,
        mask: u64,
        start: usize,
        first_place: u16,
        task: Task,
    ) {
        // Every load comes before the first store.
        let mut shuffles = [u8x16::splat(window.simd, 0); 4];
        for (lane, shuffle) in shuffles.iter_mut().enumerate() {
            *shuffle = match task {
                Task::CodesWithOddGaps => shuffles::of_odd_gaps(window.simd, mask, lane),
                _ => shuffles::of_any_mask(window.simd, mask, lane),
            };
        }
        for (lane, shuffle) in shuffles.into_iter().enumerate() {
            let start = start + (mask & ((1 << (16 * lane)) - 1)).count_ones() as usize;
            let codes = u8x16::from_slice(window.simd, &window.as_slice()[16 * lane..][..16]);
            codes.swizzle_dyn_within_blocks(shuffle).store_slice(&mut self.codes[start..][..16]);
            if task == Task::CodesAndPlaces {
                let (offsets, _) = shuffle.combine(shuffle).widen();
                let places = offsets + (first_place + 16 * lane as u16);
                places.store_slice(&mut self.places[start..][..16]);
            }
        }
    }
}
