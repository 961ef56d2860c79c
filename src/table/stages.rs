//! Lookups in the arrays of a `ptrhash` map, a block at a time. `build.rs` shares this file, and
//! shows with it that every key is found.
//!
//! A lookup is one long chain: a hash, a pilot, a slot, an entry, a comparison. Here each link runs
//! over a whole block before the next starts. So the arithmetic is vectorised, and the loops that
//! read memory are so short that their cache misses overlap.

use core::hint::select_unpredictable;

use phf_shared::ptrhash::{fast_reduct32, hash, hash_pilot};

/// The keys in a block, whose working arrays take about 2 KiB of stack.
pub const BLOCK: usize = 256;

/// What `phf_shared::ptrhash::get_index` needs, and the entries that it leads to.
pub struct Arrays<'a> {
    pub seed: u64,
    pub pilots: &'a [u8],
    pub remap: &'a [u32],
    pub entries: &'a [(u32, u8)],
}

impl Arrays<'_> {
    /// Stores what `convert` makes of each key's value. It is inlined so that the seed and the
    /// lengths are constants, and so that the caller chooses the instruction set.
    #[inline(always)]
    pub fn look_up<K: Copy, A>(
        &self,
        keys: &[K],
        bits: impl Fn(K) -> u32,
        answers: &mut [A],
        convert: impl Fn(Option<u8>) -> A,
        prefetch: impl Fn(&[(u32, u8)], usize),
    ) {
        let Self { seed, pilots, remap, entries } = *self;
        // Each key's bucket, then its slot, and at last the key that is stored there.
        let (mut links, mut high_halves) = ([0; BLOCK], [0; BLOCK]);
        // Each key's pilot, and then the value in its slot.
        let mut bytes = [0; BLOCK];
        for (keys, answers) in keys.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
            let links = &mut links[..keys.len()];
            for ((&key, bucket), high) in keys.iter().zip(&mut *links).zip(&mut high_halves) {
                let hash = hash(&bits(key), &seed);
                *bucket = fast_reduct32(hash as u32, pilots.len() as u32);
                *high = (hash >> 32) as u32;
            }
            for (&bucket, pilot) in links.iter().zip(&mut bytes) {
                *pilot = pilots[bucket as usize];
            }
            for ((slot, &high), &pilot) in links.iter_mut().zip(&high_halves).zip(&bytes) {
                let pilot = hash_pilot(seed, pilot);
                let mixed = high ^ (pilot >> 32) as u32 ^ pilot as u32;
                *slot = fast_reduct32(mixed, (entries.len() + remap.len()) as u32);
                prefetch(entries, *slot as usize);
            }
            for (link, value) in links.iter_mut().zip(&mut bytes) {
                let slot = *link as usize;
                let remapped = || &entries[remap[slot - entries.len()] as usize];
                (*link, *value) = *entries.get(slot).unwrap_or_else(remapped);
            }
            for (((&key, &stored), &value), answer) in
                keys.iter().zip(&*links).zip(&bytes).zip(answers)
            {
                *answer = convert(select_unpredictable(bits(key) == stored, Some(value), None));
            }
        }
    }
}
