//! The check passes the real tables, and finds each kind of fault in others.

use clocksync::{Board, Fault, Layout, Table, verify};

const ONE_PRESS: Board = Board::from_bits(0b11_11_11);
const UNSOLVABLE: Board = Board::from_bits(0b11);

/// The flat table, with faults added.
#[derive(Default)]
struct Faulty {
    extra_entry: Option<(Board, u8)>,
    wrong_lookups: Vec<(Board, Option<u8>)>,
}

impl Table for Faulty {
    fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
        Layout::Flat.entries().chain(self.extra_entry)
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
    assert_eq!(verify(&Layout::default()), Ok(()));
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

#[cfg(feature = "std")]
#[test]
fn only_the_exhaustive_check_sees_a_lookup_that_invents_answers() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    // A second thread reaches the later board first.
    let [first, later] = [(2 << 20) - 1, 2 << 20].map(Board::from_bits);
    let wrong_lookups = vec![(later, Some(7)), (first, Some(7))];
    let (table, checked) = (Faulty { wrong_lookups, ..Faulty::default() }, AtomicU64::new(0));
    assert_eq!(verify(&table), Ok(()));
    let outcome =
        clocksync::verify_exhaustive(&table, |boards| _ = checked.fetch_add(boards, Relaxed));
    assert_eq!(outcome, wrong(first, Some(7), None));
    assert!((2 << 20..1 << 32).contains(&checked.into_inner()));
}
