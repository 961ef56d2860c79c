use crate::run::{NINE, NONE, TWO, run};

#[test]
fn a_person_gets_the_board_and_the_presses() {
    let expected = "\
Case 1: 9 presses

  clocks 0-3      ↑ 12  ←  9  →  3  ↑ 12
  clocks 4-7      ↓  6  ↓  6  ←  9  →  3
  clocks 8-11     ↑ 12  ←  9  ↑ 12  ←  9
  clocks 12-15    ↑ 12  ↑ 12  ↓  6  ↓  6

  Press switch 0 once: it moves clocks 0, 1 and 2.
  Press switch 1 once: it moves clocks 3, 7, 9 and 11.
  Press switch 3 once: it moves clocks 0, 4, 5, 6 and 7.
  Press switch 5 twice: it moves clocks 0, 2, 14 and 15.
  Press switch 6 three times: it moves clocks 3, 14 and 15.
  Press switch 7 once: it moves clocks 4, 5, 7, 14 and 15.

Case 2: 0 presses
";
    let found = run("explain", [NINE, &"12 ".repeat(16)].concat()).text();
    assert!(found.starts_with(expected), "{found}");
    assert!(found.ends_with("  Every clock shows 12 already.\n"), "{found}");
}

#[test]
fn each_kind_of_proof_is_put_in_words() {
    let proof = |clock: usize| {
        let text =
            run("explain --input-format packed", (1_u32 << (2 * clock)).to_le_bytes()).text();
        assert!(text.starts_with("Case 1: no solution (-1)\n"), "{text}");
        text.rsplit("\n\n").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(proof(8), "Clocks 8 and 12 always move together, and here they show 3 and 12.");
    assert_eq!(
        proof(9),
        "Count each clock in quarter turns past 12. No switch changes, mod 4, the sum \
         clock 11 + clock 13 - clock 9 It must end at 0, but here it is 0 + 0 - 1 = 3 (mod 4)."
    );
    assert_eq!(
        proof(0),
        "Every switch moves an even number of clocks 0, 2, 5, 6, 7 and 9, so the number of them \
         that show 3 or 9 stays odd or stays even. Here it is 1, so it can never be 0."
    );
}

#[test]
fn json_is_an_object_a_line() {
    let expected = concat!(
        r#"{"board":[12,6,6,6,6,6,12,12,12,12,12,12,12,12,12,12],"presses":2,"#,
        r#""switches":[0,0,0,0,0,0,0,0,2,0],"witness":null}"#,
        "\n",
        r#"{"board":[12,12,12,12,12,12,12,12,3,12,12,12,12,12,12,12],"presses":null,"#,
        r#""switches":null,"witness":[0,0,0,0,0,0,0,0,1,0,0,0,3,0,0,0]}"#,
        "\n",
    );
    assert_eq!(run("explain --json", [TWO, NONE].concat()).text(), expected);
}

#[test]
fn errors_are_those_of_solve() {
    for input in [format!("{TWO}3 3\n"), format!("2\n{TWO}")] {
        let (solved, explained) = (run("solve", &*input), run("explain --json", input));
        let lines = explained.says(solved.status, &solved.stderr);
        assert_eq!((solved.stderr.lines().count(), lines), (1, run("explain --json", TWO).bytes()));
    }
}
