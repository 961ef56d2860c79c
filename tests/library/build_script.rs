//! What the build makes of a small map.

#[path = "../../src/build/arrays.rs"]
#[expect(dead_code, reason = "the build uses the rest")]
mod arrays;
#[path = "../../src/table/stages.rs"]
mod stages;

#[test]
fn a_map_is_taken_only_if_the_batch_finds_every_key_and_no_other() {
    let answers = Vec::from_iter((0..3000).map(|nth| (nth * 63, (nth % 31) as u8)));
    let entries = answers.iter().map(|&(key, presses)| (key, presses.to_string()));
    let source = phf_codegen::Map::from_iter(entries).build().to_string();
    let is_proved = |source: &str| arrays::move_out(source, &answers).is_some();
    assert!(is_proved(&source));
    assert!(arrays::move_out(&source, &answers[1..]).is_none());

    // Under another formula, an entry would stand elsewhere.
    let swapped = source.replace("(63, 1)", "@").replace("(126, 2)", "(63, 1)");
    assert!(!is_proved(&swapped.replace('@', "(126, 2)")));
    assert!(!is_proved(&source.replace("(63, 1)", "(63, 2)")));
    assert!(!is_proved(&source.replace("(63, 1)", "(63u32, 1)")));
}

#[test]
fn pairs_are_written_in_the_targets_byte_order() {
    let bytes = [false, true].map(|is_big| arrays::write("A", &[(258, 3_u8)], is_big).1);
    assert_eq!(bytes, [[2, 1, 0, 0, 3, 0, 0, 0], [0, 0, 1, 2, 3, 0, 0, 0]]);
    let words = [false, true].map(|is_big| arrays::write("A", &[(3, 258_u32)], is_big).1);
    assert_eq!(words, [[3, 0, 0, 0, 2, 1, 0, 0], [0, 0, 0, 3, 0, 0, 1, 2]]);
}
