//! Packing and spelling.

use clocksync::{Board, BoardError};

use crate::solvers;

#[test]
fn hours_text_and_bits_say_the_same() {
    let mut random = fastrand::Rng::with_seed(1);
    for bits in (0..1000).map(|_| random.u32(..)) {
        let board = Board::from_bits(bits);
        let from_zero = solvers::unpack(bits).map(|turns| 3 * turns);
        let hours = from_zero.map(|hour| if hour == 0 { 12 } else { hour });
        assert_eq!((board.bits(), board.hours()), (bits, hours));
        assert_eq!([hours, from_zero].map(Board::from_hours), [Ok(board); 2]);
        assert_eq!(board.to_string(), hours.map(|hour| hour.to_string()).join(" "));
        assert_eq!(board.to_string().parse(), Ok(board));
        assert_eq!(format!("{from_zero:02?}").parse(), Ok(board));
    }
}

#[test]
fn any_other_hour_is_refused() {
    for hour in (0..=u8::MAX).filter(|hour| ![0, 3, 6, 9, 12].contains(hour)) {
        let mut hours = [12; 16];
        hours[7] = hour;
        assert_eq!(Board::from_hours(hours), Err(BoardError::BadHour { clock: 7 }));
        assert_eq!(format!("{hours:?}").parse::<Board>(), Err(BoardError::BadHour { clock: 7 }));
    }
}

#[test]
fn any_other_length_is_refused() {
    for found in [0, 15, 17, 32] {
        assert_eq!("3 ".repeat(found).parse::<Board>(), Err(BoardError::WrongLength { found }));
    }
}

#[test]
fn four_presses_are_none() {
    assert_eq!(Board::solved_by([4, 5, 6, 7, 255, 0, 0, 0, 0, 0]), {
        Board::solved_by([0, 1, 2, 3, 3, 0, 0, 0, 0, 0])
    });
}

#[test]
fn any_two_neighbouring_bytes_are_read_as_hours_or_named() {
    for (clock, pair) in (0..15).flat_map(|clock| (0..=u16::MAX).map(move |pair| (clock, pair))) {
        let mut hours = [9; 16];
        hours[clock..clock + 2].copy_from_slice(&pair.to_le_bytes());
        let expected = match hours.iter().position(|hour| ![0, 3, 6, 9, 12].contains(hour)) {
            Some(clock) => Err(BoardError::BadHour { clock }),
            None => Ok(hours.map(|hour| if hour == 0 { 12 } else { hour })),
        };
        assert_eq!(Board::from_hours(hours).map(Board::hours), expected);
    }
}
