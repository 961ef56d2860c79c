//! Moves the arrays out of the map's source, into statics that the batch lookup can share. They are
//! read from files, as rustc needs 3 GB for a million literal tuples.
//!
//! ```text
//! before   Map { a: 5, b: &[(7, 0), (0, 3),], c: &[(63, 1), (21, 3),] }
//!
//! after    Map { a: 5, b: &DISPLACEMENTS.0, c: &ENTRIES.0 }
//!          pairs!(ENTRIES, u8, "ENTRIES.bin", (21, 3));
//! ```
//!
//! The parts are told apart by their order, as the names of the map's fields are private.

use super::stages::Arrays;

/// Under that feature the map has other fields, and rustc prints the line that has this comment.
const ADVICE: &str = "clocksync needs phf's stable layout: turn off phf's `ptrhash` feature";

pub struct Moved {
    /// The map's source, which now names its arrays.
    pub map: String,
    pub seed: u64,
    pub displacements: Vec<(u32, u32)>,
    pub entries: Vec<(u32, u8)>,
}

/// Takes a map apart, if the batch lookup then finds each of the `answers` in it, and there is no other.
pub fn move_out(source: &str, answers: &[(u32, u8)]) -> Option<Moved> {
    let (start, rest) = source.split_once("&[")?;
    let (displacements, rest) = rest.split_once(']')?;
    let (middle, rest) = rest.split_once("&[")?;
    let (entries, end) = rest.split_once(']')?;
    let seed = start.split([' ', ',']).find_map(|word| word.parse().ok())?;
    let (displacements, entries) = (parse_pairs(displacements)?, parse_pairs(entries)?);

    let mut found = vec![None; answers.len()];
    let arrays = Arrays { seed, displacements: &displacements, entries: &entries };
    arrays.look_up(answers, |(key, _)| key, &mut found, |value| value);
    let finds_all = found.into_iter().eq(answers.iter().map(|&(_, presses)| Some(presses)));
    let map = format!("{start}&DISPLACEMENTS.0 /* {ADVICE} */{middle}&ENTRIES.0{end}");
    (finds_all && entries.len() == answers.len()).then_some(Moved {
        map,
        seed,
        displacements,
        entries,
    })
}

/// Reads pairs of plain decimal numbers, with a comma after each.
fn parse_pairs<T: std::str::FromStr>(literals: &str) -> Option<Vec<(u32, T)>> {
    let pair = |text: &str| {
        let (first, second) = text.trim_ascii_start().strip_prefix('(')?.split_once(", ")?;
        first.parse().ok().zip(second.parse().ok())
    };
    literals.trim_ascii().split_terminator("),").map(pair).collect()
}

/// The source of a static of `pairs`, and the contents of the file `name.bin` that it reads.
pub fn write<T: Copy + Into<u32>>(
    name: &str,
    pairs: &[(u32, T)],
    is_big_endian: bool,
) -> (String, Vec<u8>) {
    let mut bytes = Vec::with_capacity(8 * pairs.len());
    for &(first, second) in pairs {
        // A narrow value stands at the start of its four bytes.
        let shift = if is_big_endian { 32 - 8 * size_of::<T>() } else { 0 };
        let to_bytes = if is_big_endian { u32::to_be_bytes } else { u32::to_le_bytes };
        bytes.extend_from_slice(&to_bytes(first));
        bytes.extend_from_slice(&to_bytes(second.into() << shift));
    }
    let ((first, second), bits) = (pairs[pairs.len() - 1], 8 * size_of::<T>());
    (format!("pairs!({name}, u{bits}, \"{name}.bin\", ({first}, {}));\n", second.into()), bytes)
}
