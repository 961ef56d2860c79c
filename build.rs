//! Makes the tables: enumerate every press vector, check the result, emit each layout.

use std::path::PathBuf;
use std::{env, fs};

#[cfg(feature = "phf")]
#[path = "src/build/arrays.rs"]
mod arrays;
#[path = "src/table/checksum.rs"]
mod checksum;
#[expect(dead_code, reason = "the library uses the rest")]
#[path = "src/table/entry.rs"]
mod entry;
#[path = "src/forced.rs"]
mod forced;
#[path = "src/rules.rs"]
mod rules;
#[cfg(feature = "phf")]
#[path = "src/table/stages.rs"]
mod stages;
#[path = "src/build/witnesses.rs"]
mod witnesses;

use rules::{PRESS_VECTORS, SWITCHES};

#[cfg(feature = "phf")]
const WHY_NO_BATCH: &str = "clocksync's batch lookup does not find every key in the map that \
    phf_codegen wrote: it needs phf's stable layout, so turn off phf's `ptrhash` feature and any \
    patch to phf, or else clocksync's `phf` feature";

fn main() {
    // Cargo also reruns this script when one of its modules changes.
    println!("cargo::rerun-if-changed=build.rs");

    let answers = enumerate();
    emit("flat.bin", flat_layout(&in_slot_order(&answers)));
    #[cfg(feature = "phf")]
    emit_map(&answers);
    emit("witnesses.rs", format!("// Made by build.rs.\n{:?}\n", witnesses::derive()));
}

/// For each press vector, the board that it solves and its number of presses.
fn enumerate() -> Vec<(u32, u8)> {
    let mut answers = vec![(0, 0)];
    for switch in 0..SWITCHES.len() {
        for earlier in 0..answers.len() {
            let (board, presses) = answers[earlier];
            for times in 1..4 {
                answers.push((rules::unpress(board, switch, times), presses + times));
            }
        }
    }
    answers
}

/// Also checks the enumeration. Boards in different slots are different boards,
/// so each has one press vector, whose count is therefore the minimum.
fn in_slot_order(answers: &[(u32, u8)]) -> Vec<(u32, u8)> {
    let mut sorted = answers.to_vec();
    sorted.sort_unstable_by_key(|&(board, _)| entry::slot(board));
    assert!(checksum::of(sorted.iter().copied()) == checksum::KNOWN, "{}", rules::WHY_FIXED);
    let slots = sorted.iter().map(|&(board, _)| entry::slot(board));
    assert!(slots.eq(0..PRESS_VECTORS), "each slot must have exactly one board");
    sorted
}

fn flat_layout(answers: &[(u32, u8)]) -> Vec<u8> {
    let encode = |&(board, presses): &(u32, u8)| {
        let entry = entry::encode(board, presses);
        assert_eq!(entry::answer(board, entry), Some(presses), "an entry must keep its count");
        entry.to_le_bytes()
    };
    answers.iter().flat_map(encode).collect()
}

#[cfg(feature = "phf")]
fn phf_layout(answers: &[(u32, u8)]) -> String {
    let mut map = phf_codegen::Map::new();
    for &(board, presses) in answers {
        map.entry(board, presses.to_string());
    }
    format!("// Made by build.rs with phf_codegen.\n{}\n", map.build())
}

#[cfg(feature = "phf")]
fn emit_map(answers: &[(u32, u8)]) {
    let is_big_endian = env::var("CARGO_CFG_TARGET_ENDIAN").is_ok_and(|order| order == "big");
    let arrays::Moved { map, seed, displacements, entries } =
        arrays::move_out(&phf_layout(answers), answers).expect(WHY_NO_BATCH);
    let (first, contents) = arrays::write("DISPLACEMENTS", &displacements, is_big_endian);
    emit("DISPLACEMENTS.bin", contents);
    let (second, contents) = arrays::write("ENTRIES", &entries, is_big_endian);
    emit("ENTRIES.bin", contents);
    let arrays =
        format!("Arrays {{ seed: {seed}, displacements: &DISPLACEMENTS.0, entries: &ENTRIES.0 }}");
    emit(
        "arrays.rs",
        format!("// Made by build.rs.\n{first}{second}pub const ARRAYS: Arrays = {arrays};\n"),
    );
    emit("map.rs", map);
}

fn emit(name: &str, contents: impl AsRef<[u8]>) {
    let path = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join(name);
    fs::write(&path, contents).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
}
