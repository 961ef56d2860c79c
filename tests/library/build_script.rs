//! What the build makes of a small map, and of the text that a later phf might write for it.

#[path = "../../src/build/arrays.rs"]
mod arrays;
#[path = "../../src/build/proof.rs"]
mod proof;
#[path = "../../src/table/stages.rs"]
mod stages;

use arrays::move_out;
use proof::proven_arrays;

/// Some answers, and their map's source.
fn small_map() -> (Vec<(u32, u8)>, String) {
    let answers = Vec::from_iter((0..3000).map(|nth| (nth * 63, (nth % 31) as u8)));
    let entries = answers.iter().map(|&(key, presses)| (key, presses.to_string()));
    let source = phf_codegen::Map::from_iter(entries).build().to_string();
    (answers, source)
}

#[test]
fn the_batch_is_proved_only_if_it_finds_every_key() {
    let (answers, source) = small_map();
    let is_proved = |source: &str| proven_arrays(&move_out(source), &answers).is_some();
    assert!(is_proved(&source) && !move_out(&source).has_literals_left);

    // Under another formula, an entry would stand elsewhere.
    let swapped = source.replace("(63, 1)", "@").replace("(126, 2)", "(63, 1)");
    assert!(!is_proved(&swapped.replace('@', "(126, 2)")));
    assert!(!is_proved(&source.replace("(63, 1)", "(63, 2)")));

    let mut moved = move_out(&source);
    let arrays::Array::Words(remap) = &mut moved.arrays[1] else { panic!("no remap") };
    remap.fill(3000);
    assert_eq!(proven_arrays(&moved, &answers), None, "an index is out of bounds");
}

#[test]
fn an_array_in_an_unknown_form_is_left_as_it_is() {
    for literals in
        ["63u32,", "0x07, 1,", "(63u32, 1),", "(1, 2, 3),", "(1, 2), 3,", "[1, 2],", "0; 9", "-1,"]
    {
        let source = format!("Map {{ a: &[{literals}], b: &[7, 0,] }}");
        let moved = move_out(&source);
        assert_eq!(moved.map, format!("Map {{ a: &[{literals}], b: &ARRAY_0 }}"));
        assert!(moved.has_literals_left);
    }
    let (answers, source) = small_map();
    assert_eq!(proven_arrays(&move_out(&source.replace("(63,", "(63u32,")), &answers), None);
}

#[test]
fn pairs_are_written_in_the_targets_byte_order() {
    for (literals, little, big) in [
        ("(258, 3),", [2, 1, 0, 0, 3, 0, 0, 0], [0, 0, 1, 2, 3, 0, 0, 0]),
        ("(3, 258),", [3, 0, 0, 0, 2, 1, 0, 0], [0, 0, 0, 3, 0, 0, 1, 2]),
    ] {
        let moved = move_out(&format!("&[{literals}]"));
        assert_eq!(
            [false, true].map(|is_big| moved.arrays[0].write(0, "", is_big).1),
            [little, big]
        );
    }
}
