//! Makes the tables: enumerate every press vector, check the result, emit each layout.

use std::path::PathBuf;
use std::{env, fs};

#[path = "src/explain/derive.rs"]
mod derive;
#[expect(dead_code, reason = "the library uses the rest")]
#[path = "src/table/entry.rs"]
mod entry;
#[path = "src/forced.rs"]
mod forced;
#[path = "src/rules.rs"]
mod rules;

use rules::{PRESS_VECTORS, SWITCHES};

fn main() {
    // Cargo also reruns this script when one of its modules changes.
    println!("cargo::rerun-if-changed=build.rs");

    let answers = enumerate();
    emit("flat.bin", flat_layout(&answers));
    #[cfg(feature = "phf")]
    emit("map.rs", phf_layout(&answers));
    emit("witnesses.rs", format!("// Made by build.rs.\n{:?}\n", derive::witnesses()));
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
fn flat_layout(answers: &[(u32, u8)]) -> Vec<u8> {
    assert_eq!(answers.len(), 1_048_576, "the enumeration has the wrong size");
    let mut entries = vec![[0; 2]; PRESS_VECTORS];
    let mut taken = vec![false; PRESS_VECTORS];
    for &(board, presses) in answers {
        let slot = entry::slot(board);
        assert!(!taken[slot], "board {board:#010x} comes twice or shares its slot");
        taken[slot] = true;
        let entry = entry::encode(board, presses);
        assert_eq!(entry::answer(board, entry), Some(presses), "the entry loses its count");
        entries[slot] = entry.to_le_bytes();
    }
    entries.into_flattened()
}

#[cfg(feature = "phf")]
fn phf_layout(answers: &[(u32, u8)]) -> String {
    let mut map = phf_codegen::Map::new();
    for &(board, presses) in answers {
        map.entry(board, presses.to_string());
    }
    format!("// Made by build.rs with phf_codegen.\n{}\n", map.build())
}

fn emit(name: &str, contents: impl AsRef<[u8]>) {
    let path = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join(name);
    fs::write(&path, contents).unwrap_or_else(|why| panic!("{}: {why}", path.display()));
}
