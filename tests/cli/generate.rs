use std::collections::HashSet;

use clocksync::{Board, min_presses, press_vector};

use crate::run::run;

fn boards(args: &str) -> Vec<Board> {
    let packed = run(&format!("generate --output-format packed {args}"), "").bytes();
    packed.as_chunks().0.iter().map(|&bytes| Board::from_bits(u32::from_le_bytes(bytes))).collect()
}

#[test]
fn a_seed_gives_the_same_cases_in_every_release() {
    let bits = |args| Vec::from_iter(boards(args).into_iter().map(Board::bits));
    assert_eq!(bits("3"), [0xfe52_f476, 0xa727_c97b, 0x0505_c951]);
    assert_eq!(
        bits("4 --seed 7 --unsolvable 0.5"),
        [0xa5e1_86d2, 0xee55_052d, 0x0424_688a, 0x0a09_cd24]
    );
}

#[test]
fn text_holds_the_count_and_the_same_cases() {
    let lines = boards("500 --unsolvable 0.5").into_iter().map(|board| format!("{board}\n"));
    let expected = format!("500\n{}", String::from_iter(lines));
    assert_eq!(run("generate 500 --unsolvable 0.5", "").text(), expected);
    assert_eq!(run("generate 0", "").text(), "0\n");
}

#[test]
fn cases_are_solvable_and_even_one_presses_every_switch() {
    assert!(boards("5000").into_iter().all(|board| min_presses(board).is_some()));
    for seed in 0..10 {
        assert!(!press_vector(boards(&format!("1 --seed {seed}"))[0]).unwrap().contains(&0));
    }
}

#[test]
fn the_unsolvable_share_has_near_misses() {
    let unsolvable = |args| boards(args).into_iter().filter(|&board| min_presses(board).is_none());
    assert_eq!(unsolvable("20000 --unsolvable 1").count(), 20_000);
    assert!((900..1100).contains(&unsolvable("4000 --unsolvable 0.25").count()));
    let is_near_miss = |board: &Board| {
        let turned = |nth: u32| Board::from_bits(board.bits() ^ (1 + nth % 3) << (nth / 3 * 2));
        (0..48).any(|nth| min_presses(turned(nth)).is_some())
    };
    assert!((450..570).contains(&unsolvable("1000 --unsolvable 1").filter(is_near_miss).count()));
}

#[test]
fn all_lists_each_solvable_board_once() {
    let all = boards("--all");
    assert!(all.iter().all(|&board| min_presses(board).is_some()));
    assert_eq!((all.len(), HashSet::<Board>::from_iter(all).len()), (1_048_576, 1_048_576));
}

#[test]
fn presses_fixes_the_answer() {
    for (presses, different) in [(0, 1), (1, 10), (2, 55), (29, 10), (30, 1)] {
        let boards = HashSet::<Board>::from_iter(boards(&format!("2000 --presses {presses}")));
        assert!(boards.iter().all(|&board| min_presses(board) == Some(presses)));
        assert_eq!(boards.len(), different);
    }
    assert_ne!(boards("3 --presses 15"), boards("3 --presses 15 --seed 1"));
}
