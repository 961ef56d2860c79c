//! Lookups in the arrays of a `phf` map, a block at a time. `build.rs` shares this file, and
//! shows with it that every key is found.
//!
//! A lookup is one long chain: a hash, a displacement, a slot, an entry, a comparison. Here each link
//! runs over many keys before the next starts. So the hash is vectorised, and the two cache misses of
//! each key pass while later keys are hashed:
//!
//! ```text
//! hash, and ask for the displacement     group 0   group 1   group 2   group 3   ...
//! find the slot, and ask for the entry                       group 0   group 1   ...
//! read the entry, and compare                                                    the whole block
//! ```

use core::hint::select_unpredictable;

use phf_shared::{displace, hash};

/// The keys in a block, whose working arrays take about 3 KiB of stack.
pub const BLOCK: usize = 256;

/// The keys that are hashed at a time.
const GROUP: usize = 16;

/// The keys that are hashed while a displacement is fetched.
const LAG: usize = 2 * GROUP;

/// What `phf_shared::get_index` needs, and the entries that it leads to.
pub struct Arrays<'a> {
    pub seed: u64,
    pub displacements: &'a [(u32, u32)],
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
    ) {
        let Self { seed, displacements, entries } = *self;
        // Each key's bucket, then its slot, and at last the key that is stored there.
        let mut links = [0; BLOCK];
        let (mut factors, mut offsets, mut values) = ([0; BLOCK], [0; BLOCK], [0; BLOCK]);
        for (keys, answers) in keys.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
            let links = &mut links[..keys.len()];
            let group = |start: usize| start.min(keys.len())..keys.len().min(start + GROUP);
            for start in (0..keys.len() + LAG).step_by(GROUP) {
                for nth in group(start) {
                    let hashes = hash(&bits(keys[nth]), &seed);
                    links[nth] = hashes.g % displacements.len() as u32;
                    (factors[nth], offsets[nth]) = (hashes.f1, hashes.f2);
                }
                links[group(start)].iter().for_each(|&it| prefetch(displacements, it as usize));
                for nth in start.checked_sub(LAG).map_or(0..0, group) {
                    let (first, second) = displacements[links[nth] as usize];
                    let slot = displace(factors[nth], offsets[nth], first, second);
                    links[nth] = slot % entries.len() as u32;
                    prefetch(entries, links[nth] as usize);
                }
            }
            for (link, value) in links.iter_mut().zip(&mut values) {
                (*link, *value) = entries[*link as usize];
            }
            for (((&key, &stored), &value), answer) in
                keys.iter().zip(&*links).zip(&values).zip(answers)
            {
                *answer = convert(select_unpredictable(bits(key) == stored, Some(value), None));
            }
        }
    }
}

/// A hint, which a build with no `std` does without.
#[inline(always)]
fn prefetch<T>(_array: &[T], _index: usize) {
    #[cfg(feature = "std")]
    prefetch_index::prefetch_index(_array, _index);
}
