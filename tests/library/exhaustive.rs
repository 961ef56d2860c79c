//! The proof over all 2^32 boards passes the flat table, and finds what no other check can.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clocksync::{Board, Fault, Layout, Table, min_presses_flat, verify, verify_exhaustive};

/// The outcome, and how many boards were checked.
fn prove(table: &(impl Table + Sync)) -> (Result<(), Fault>, u64) {
    let checked = AtomicU64::new(0);
    let outcome = verify_exhaustive(table, |boards| _ = checked.fetch_add(boards, Relaxed));
    (outcome, checked.into_inner())
}

#[test]
fn the_flat_table_is_right_on_every_board() {
    assert_eq!(prove(&Layout::Flat), (Ok(()), 1 << 32));
}

/// The flat table, with these answers in any batch of consecutive boards. `verify` asks for none such.
struct Faulty<'a>(&'a [(u32, Option<u8>)]);

impl Table for Faulty<'_> {
    fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
        Layout::Flat.entries()
    }

    fn min_presses(&self, board: Board) -> Option<u8> {
        min_presses_flat(board)
    }

    fn min_presses_batch(&self, boards: &[Board], answers: &mut [Option<u8>]) {
        Layout::Flat.min_presses_batch(boards, answers);
        if boards.windows(2).all(|pair| pair[0].bits() + 1 == pair[1].bits()) {
            for &(bits, answer) in self.0 {
                if let Some(place) = answers.get_mut(bits.wrapping_sub(boards[0].bits()) as usize) {
                    *place = answer;
                }
            }
        }
    }
}

#[test]
fn the_lowest_answer_that_is_invented_lost_or_changed_is_named() {
    const ONE_PRESS: u32 = 0b11_11_11;
    let (lost, invented) = ((ONE_PRESS, None), (ONE_PRESS + 1, Some(1)));
    for faults in [
        &[invented][..],
        &[lost],
        &[(ONE_PRESS, Some(5))],
        // The number of answers is right.
        &[lost, invented],
        // A second thread reaches the later board first.
        &[((2 << 20) - 1, Some(7)), ((2 << 20) + 1, Some(7))],
    ] {
        let (table, board, found) = (Faulty(faults), Board::from_bits(faults[0].0), faults[0].1);
        assert_eq!(verify(&table), Ok(()));
        let (outcome, checked) = prove(&table);
        assert_eq!(
            outcome,
            Err(Fault::WrongAnswer { board, found, expected: min_presses_flat(board) })
        );
        assert!(checked < 1 << 32);
    }
}
