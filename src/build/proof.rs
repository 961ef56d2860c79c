//! The batch lookup restates phf's formula, which a later phf may change. So the build gives it the
//! map's arrays only once it has found every key in them.

use super::arrays::{Array, Moved, name};
use super::stages::Arrays;

/// The source of the [`Arrays`] in which the batch finds each of the `answers`, if there are any.
///
/// The parts of the map are told apart by their types, as the names of its fields are private.
pub fn proven_arrays(moved: &Moved, answers: &[(u32, u8)]) -> Option<String> {
    let [Array::Bytes(pilots), Array::Words(remap), Array::Entries(entries)] = &moved.arrays[..]
    else {
        return None;
    };
    let seed = moved.map.split([' ', ',']).find_map(|word| word.parse().ok())?;
    // With these, no key at all leads out of bounds, and the map has no entry but the answers.
    let is_sound = !pilots.is_empty()
        && remap.iter().all(|&index| (index as usize) < entries.len())
        && entries.len() == answers.len();
    is_sound.then_some(())?;

    let mut found = vec![None; answers.len()];
    let arrays = Arrays { seed, pilots, remap, entries };
    arrays.look_up(answers, |(key, _)| key, &mut found, |value| value, |_, _| {});
    let [pilots, remap, entries] = [0, 1, 2].map(name);
    found.into_iter().eq(answers.iter().map(|&(_, presses)| Some(presses))).then(|| {
        format!(
            "Arrays {{ seed: {seed}, pilots: &{pilots}, remap: &{remap}, entries: &{entries} }}"
        )
    })
}
