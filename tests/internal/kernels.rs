//! The pattern kernel and the masks at every level, against the lexer with no vector code.

use fastrand::Rng;
#[cfg(target_arch = "x86_64")]
use fearless_simd::Level;

use super::agreement::boards_and_outcome;
use super::batch;
use super::levels::kernels;
use super::shapes::{LINES, Shape};
use crate::Board;
use crate::read::{ByteSet, Closing, Kernel, Model, Pattern, Span};

const LINE: &str = "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6\n";
const ALIGNED: &str = "12.  9.  3. 12.  6.  6.  9.  3. 12.  9. 12.  9. 12. 12.  6.  6.\n";

fn learn(case: &str) -> Option<Model> {
    Pattern::learn(case.as_bytes(), case.contains("  "), LINES.order).map(Model::Pattern)
}

/// The boards of up to `most` cases in the first span, and the text that they take.
fn read<'a>(kernel: Kernel, model: &Model, text: &'a [u8], most: usize) -> (Vec<Board>, &'a [u8]) {
    let mut span = Box::<Span>::default();
    kernel.scan(model, text, &mut span);
    let boards = kernel.read(model, &mut span, 0, most).to_vec();
    let last = (boards.len() * model.template().period).checked_sub(1);
    (boards, &text[..last.map_or(0, |last| span.place_of(last) + 1)])
}

/// Returns how many cases each kernel takes, having checked that it read them rightly.
fn cases_taken(model: &Model, text: &[u8]) -> impl Iterator<Item = usize> {
    // The text fills its allocation, so that valgrind sees any overrun.
    let text = Box::<[u8]>::from(text);
    kernels().into_iter().map(move |kernel| {
        let (boards, taken) = read(kernel, model, &text, usize::MAX);
        if !taken.is_empty() {
            let (expected, outcome) = boards_and_outcome(taken, None);
            let is_right = boards == expected && outcome.starts_with("Ok");
            assert!(is_right, "{kernel:?} misread \"{}\"", taken.escape_ascii());
        }
        boards.len()
    })
}

#[test]
fn the_best_level_is_chosen_with_its_quickest_way_to_close_gaps() {
    let chosen = Kernel::detect().map(|kernel| kernel.closing);
    #[cfg(target_arch = "x86_64")]
    match (Level::new().as_avx512(), Level::new().as_avx2()) {
        (Some(_), _) => assert_eq!((chosen, kernels().len()), (Some(Closing::Compress), 4)),
        (_, Some(_)) => assert_eq!((chosen, kernels().len()), (Some(Closing::Shuffle), 2)),
        _ => assert_eq!(chosen, None),
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    assert_eq!((chosen, kernels().len()), (Some(Closing::Shuffle), 2));
}

#[test]
fn a_mask_has_the_bytes_of_its_set() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1000 {
        let members = [random.u128(..), random.u128(..)];
        let has = |nth: usize, byte: u8| byte.is_ascii() && (members[nth] >> byte) & 1 == 1;
        let window = std::array::from_fn(|_| random.u8(..));
        let sets = [0, 1].map(|nth| ByteSet::new(|byte| has(nth, byte)));
        let expected =
            [0, 1].map(|nth| (0..64).map(|at| u64::from(has(nth, window[at])) << at).sum());
        assert_eq!(sets.map(|set| set.find_singly(&window)), expected);
        assert!(kernels().iter().all(|kernel| kernel.find(&sets, &window) == expected));
    }
}

#[test]
fn the_longest_and_the_shortest_lines_are_read() {
    for hours in [["12"; 4], ["0"; 4], ["9"; 4]] {
        let text = batch(&Shape { hours, ..LINES }, 1000, &mut Rng::with_seed(1));
        let in_a_span = 8192 / (text.len() / 1000);
        assert!(cases_taken(&learn(LINE).unwrap(), text.as_bytes()).all(|it| it == in_a_span));
    }
}

#[test]
fn text_may_end_anywhere() {
    let (text, pattern) = (LINE.repeat(20), learn(LINE).unwrap());
    for end in 0..text.len() {
        assert!(cases_taken(&pattern, &text.as_bytes()[..end]).all(|n| n + 3 >= end / LINE.len()));
    }
}

#[test]
fn no_more_cases_are_taken_than_there_is_room_for() {
    let (text, pattern) = (LINE.repeat(100), learn(LINE).unwrap());
    for kernel in kernels() {
        for most in 0..90 {
            let (boards, taken) = read(kernel, &pattern, text.as_bytes(), most);
            assert_eq!((boards.len(), taken.len()), (most, most * LINE.len()));
        }
    }
}

#[test]
fn of_all_bytes_only_four_are_an_hour() {
    for line in [LINE, ALIGNED] {
        let (mut text, pattern) = (line.repeat(4).into_bytes(), learn(line).unwrap());
        for byte in 0..=u8::MAX {
            text[line.find('9').unwrap()] = byte;
            assert!(cases_taken(&pattern, &text).all(|it| (it > 0) == b"0369".contains(&byte)));
        }
    }
}

#[test]
fn no_byte_added_changed_or_dropped_is_misread() {
    for line in [LINE, ALIGNED] {
        let (text, pattern) = (line.repeat(5).into_bytes(), learn(line).unwrap());
        assert!(cases_taken(&pattern, &text).all(|taken| taken >= 2));
        let check = |parts: &[&[u8]]| cases_taken(&pattern, &parts.concat()).count();
        for at in 0..2 * line.len() {
            check(&[&text[..at], &text[at + 1..]]);
            for byte in 0..=u8::MAX {
                check(&[&text[..at], &[byte], &text[at..]]);
                check(&[&text[..at], &[byte], &text[at + 1..]]);
            }
        }
    }
}

#[test]
fn of_all_pairs_of_bytes_only_twelve_is_an_hour() {
    let (mut text, pattern) = (LINE.repeat(4).into_bytes(), learn(LINE).unwrap());
    for pair in (0..=u16::MAX).map(u16::to_le_bytes) {
        text[..2].copy_from_slice(&pair);
        assert!(cases_taken(&pattern, &text).all(|taken| (taken > 0) == (pair == *b"12")));
    }
}

#[test]
fn no_pattern_lets_two_values_run_together() {
    let aligned = |case: &str| Pattern::learn(case.as_bytes(), true, LINES.order);
    assert!(aligned(ALIGNED).is_some());
    assert!(aligned(LINE).is_none() && aligned(&ALIGNED.replace('.', ".0")).is_none());
    assert!(learn(LINE.trim_end()).is_none());
}
