//! The check passes the real tables, and finds each kind of fault in others.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use clocksync::{Board, Fault, Layout, Table, min_presses_flat, verify};

use crate::solvers;

const ONE_PRESS: Board = Board::from_bits(0b11_11_11);
const UNSOLVABLE: Board = Board::from_bits(0b11);

/// The flat table, with faults added.
#[derive(Default)]
struct Faulty {
    lost_entries: usize,
    extra_entry: Option<(Board, u8)>,
    wrong_lookups: Vec<(Board, Option<u8>)>,
}

impl Table for Faulty {
    fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
        Layout::Flat.entries().skip(self.lost_entries).chain(self.extra_entry)
    }

    fn min_presses(&self, board: Board) -> Option<u8> {
        let wrong = self.wrong_lookups.iter().find(|&&(at, _)| at == board);
        wrong.map_or(Layout::Flat.min_presses(board), |&(_, answer)| answer)
    }
}

fn wrong(board: Board, found: Option<u8>, expected: Option<u8>) -> Result<(), Fault> {
    Err(Fault::WrongAnswer { board, found, expected })
}

#[test]
fn a_right_table_passes() {
    // The stack is the size that the docs give.
    let small = std::thread::Builder::new().stack_size(32 << 10);
    assert_eq!(small.spawn(|| verify(&Layout::default())).unwrap().join().unwrap(), Ok(()));
    assert_eq!(verify(&Faulty::default()), Ok(()));
}

#[test]
fn a_missing_board_is_named() {
    let table = Faulty { wrong_lookups: vec![(ONE_PRESS, None)], ..Faulty::default() };
    assert_eq!(verify(&table), wrong(ONE_PRESS, None, Some(1)));
}

#[test]
fn an_entry_too_many_is_found() {
    let with = |entry| verify(&Faulty { extra_entry: Some(entry), ..Faulty::default() });
    assert_eq!(with((UNSOLVABLE, 4)), wrong(UNSOLVABLE, Some(4), None));
    assert_eq!(with((ONE_PRESS, 5)), wrong(ONE_PRESS, Some(5), Some(1)));
    assert_eq!(with((ONE_PRESS, 1)), Err(Fault::WrongSize { entries: 1_048_577 }));
}

#[test]
fn an_entry_that_stands_in_for_another_is_found() {
    for (board, presses) in
        [Layout::Flat.entries().nth(1), Layout::Flat.entries().last()].map(Option::unwrap)
    {
        let table =
            Faulty { lost_entries: 1, extra_entry: Some((board, presses)), ..Faulty::default() };
        assert_eq!(verify(&table), Err(Fault::RepeatedEntry { board }));
    }
}

/// The flat table's entries, with another lookup.
struct LooksUp<F>(F);

impl<F: Fn(Board) -> Option<u8>> Table for LooksUp<F> {
    fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
        Layout::Flat.entries()
    }

    fn min_presses(&self, board: Board) -> Option<u8> {
        self.0(board)
    }
}

#[track_caller]
fn assert_invents_answers(look_up: impl Fn(Board) -> Option<u8>) {
    let outcome = verify(&LooksUp(look_up));
    assert!(matches!(outcome, Err(Fault::WrongAnswer { found: Some(_), expected: None, .. })));
}

#[test]
fn answers_for_unsolvable_boards_are_found() {
    assert_invents_answers(|board| min_presses_flat(board).or(Some(7)));
    for tag_bit in 18..30 {
        let twin = |board: Board| Board::from_bits(board.bits() ^ (1 << tag_bit));
        assert_invents_answers(|board| min_presses_flat(board).or(min_presses_flat(twin(board))));
    }
}

#[test]
fn every_unsolvable_class_is_looked_up_on_64_boards() {
    let classes = RefCell::new(HashMap::<u32, HashSet<Board>>::new());
    let note_class = |board: Board| {
        let answer = min_presses_flat(board);
        if answer.is_none() {
            classes.borrow_mut().entry(solvers::class(board.bits())).or_default().insert(board);
        }
        answer
    };
    assert_eq!(verify(&LooksUp(note_class)), Ok(()));
    let classes = classes.into_inner();
    assert!(classes.len() == 4095 && classes.values().all(|boards| boards.len() == 64));
}

#[test]
fn a_wrong_batch_call_is_found() {
    struct Lazy;
    impl Table for Lazy {
        fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
            Layout::Flat.entries()
        }
        fn min_presses(&self, board: Board) -> Option<u8> {
            Layout::Flat.min_presses(board)
        }
        fn min_presses_batch(&self, _: &[Board], answers: &mut [Option<u8>]) {
            answers.fill(None);
        }
    }
    assert_eq!(verify(&Lazy), wrong(Board::default(), None, Some(0)));
}
