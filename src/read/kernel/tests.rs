//! Each kernel, tested directly. Inputs fill their allocation, so valgrind sees any overrun.

use fastrand::Rng;

use super::Kernel;
use crate::board::Board;

const ENDS: [&str; 4] = ["\n", "\r\n", " \n", " \r\n"];
const LINE: &str = "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6\n";

fn kernels() -> [Kernel; 2] {
    [Kernel::Portable, Kernel::detect()]
}

/// Returns how many lines the kernel takes, having checked that it read each rightly.
fn lines_taken(kernel: Kernel, text: &[u8]) -> usize {
    let (text, mut boards) = (Box::<[u8]>::from(text), Vec::new());
    let mut taken = &text[..text.len() - kernel.parse(&text, &mut boards).len()];
    for board in &boards {
        let after = |end| taken.strip_prefix(format!("{board}{end}").as_bytes());
        let misread = || panic!("{kernel:?} read {board} in \"{}\"", text.escape_ascii());
        taken = ENDS.into_iter().find_map(after).unwrap_or_else(misread);
    }
    assert!(taken.is_empty(), "{kernel:?} skipped part of \"{}\"", text.escape_ascii());
    boards.len()
}

#[test]
fn common_lines_take_the_fast_path() {
    let mut random = Rng::with_seed(1);
    // The longest lines, the shortest, and all between.
    for (and, or) in [(0, 0), (0, u32::MAX), (u32::MAX, 0)] {
        let mut text = String::new();
        for lines in 1..200 {
            let board = Board::from_bits(random.u32(..) & and | or);
            text += &format!("{board}{}", random.choice(ENDS).unwrap());
            for kernel in kernels() {
                assert!(lines_taken(kernel, text.as_bytes()) + 2 >= lines, "{kernel:?}");
            }
        }
    }
}

#[test]
fn text_may_end_anywhere() {
    let text = LINE.repeat(70);
    for kernel in kernels() {
        for end in 0..text.len() {
            assert!(lines_taken(kernel, &text.as_bytes()[..end]) + 2 >= end / LINE.len());
        }
    }
}

#[test]
fn no_byte_added_changed_or_dropped_is_misread() {
    let text = LINE.repeat(5).into_bytes();
    for kernel in kernels() {
        for at in 0..2 * LINE.len() {
            lines_taken(kernel, &[&text[..at], &text[at + 1..]].concat());
            for byte in 0..=u8::MAX {
                lines_taken(kernel, &[&text[..at], &[byte], &text[at..]].concat());
                lines_taken(kernel, &[&text[..at], &[byte], &text[at + 1..]].concat());
            }
        }
    }
}

#[test]
fn of_all_pairs_of_bytes_only_twelve_is_an_hour() {
    let mut text = LINE.repeat(4).into_bytes();
    for kernel in kernels() {
        let mut is_taken = |pair: &[u8; 2]| {
            text[..2].copy_from_slice(pair);
            lines_taken(kernel, &text) > 0
        };
        let taken = Vec::from_iter((0..=u16::MAX).map(u16::to_le_bytes).filter(&mut is_taken));
        assert_eq!(taken, [*b"12"], "{kernel:?}");
    }
}

#[test]
fn only_rows_of_sixteen_are_taken() {
    for kernel in kernels() {
        for (hour, end) in ["3", "12"].into_iter().flat_map(|hour| ENDS.map(|end| (hour, end))) {
            for length in 0..300 {
                let text = vec![hour; length].join(" ") + end + &LINE.repeat(4);
                assert_eq!(lines_taken(kernel, text.as_bytes()) > 0, length == 16, "{text:?}");
            }
        }
    }
}

#[test]
fn no_run_of_digits_passes_for_an_hour() {
    for kernel in kernels() {
        for (at, _) in LINE.match_indices([' ', '\n']) {
            for digits in 1..70 {
                let text = [&LINE[..at], &"6".repeat(digits), &LINE[at..], LINE, LINE].concat();
                assert_eq!(lines_taken(kernel, text.as_bytes()), 0, "{text:?}");
            }
        }
    }
}
