//! Both batch lookups at every level, tested directly against `TABLE.get`.

use fearless_simd::dispatch;

use super::levels::levels;
use crate::table::flat;
use crate::table::map::ARRAYS;
use crate::table::stages::BLOCK;
use crate::{Board, TABLE, solvable_boards};

/// Returns how many of the boards have an answer.
fn assert_versions_match(boards: &[Board]) -> usize {
    let expected = Vec::from_iter(boards.iter().map(|it| TABLE.get(&it.bits()).copied()));
    for level in levels() {
        let [mut from_map, mut from_flat] = [(); 2].map(|()| vec![Some(99); boards.len()]);
        dispatch!(level, _ => ARRAYS.look_up(boards, Board::bits, &mut from_map, |it| it));
        dispatch!(level, _ => flat::look_up(boards, &mut from_flat, |it| it));
        for found in [from_map, from_flat] {
            let wrong = found.iter().zip(&expected).position(|(found, expected)| found != expected);
            assert_eq!(wrong.map(|nth| boards[nth]), None, "{level:?}, {} boards", boards.len());
        }
    }
    expected.iter().flatten().count()
}

#[test]
fn the_batch_has_the_maps_own_entries() {
    let entries = ARRAYS.entries;
    assert_eq!(entries.len(), TABLE.len());
    assert!(std::ptr::eq(&entries[0].0, TABLE.keys().next().unwrap()));
}

#[test]
fn every_solvable_board_is_found() {
    assert_eq!(assert_versions_match(&Vec::from_iter(solvable_boards())), 1_048_576);
}

#[test]
fn no_board_of_any_unsolvable_class_is_found() {
    // Each other setting of clocks 9 to 14 puts a solvable board in another class.
    let classes = |it: Board| (1..4096).map(move |tag| Board::from_bits(it.bits() ^ (tag << 18)));
    let boards = Vec::from_iter(solvable_boards().step_by(69_069).flat_map(classes));
    assert_eq!(assert_versions_match(&boards), 0);
}

#[test]
fn a_batch_may_have_any_length() {
    let mixed = solvable_boards().zip([0, 0, 1].into_iter().cycle()).take(2 * BLOCK + 40);
    let boards = Vec::from_iter(mixed.map(|(board, turn)| Board::from_bits(board.bits() ^ turn)));
    for length in 0..=boards.len() {
        assert_eq!(assert_versions_match(&boards[..length]), length - length / 3);
    }
}

#[test]
fn no_entry_straddles_two_cache_lines() {
    let (key, _) = crate::TABLE.entries().next().unwrap();
    assert_eq!(std::ptr::from_ref(key).addr() % 8, 0);
}
