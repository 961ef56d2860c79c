//! Seeded property tests: neither the kernel, nor the borders, nor the threads change a result.

use std::num::NonZeroUsize;

use fastrand::Rng;

use super::agreement::{assert_readers_agree, boards_and_outcome};
use super::batch;
use super::shapes::{self, JUDGE};

pub fn agree(input: &[u8], piece: usize, threads: usize) {
    let [piece, threads] = [piece, threads].map(|number| NonZeroUsize::new(number).unwrap());
    assert_readers_agree(input, piece, threads);
}

/// One shape or two, perhaps under a count that is right or wrong, and perhaps with pasted answers.
fn mixed_batch(random: &mut Rng) -> Vec<u8> {
    let sizes = [random.usize(..100), random.usize(..3) / 2 * random.usize(..50)];
    let mut text = match random.u8(..6) {
        0 => format!("{}\n", random.usize(..sizes[0] + 3)),
        1 => format!("Cases\n{}\n", sizes[0] + sizes[1]),
        _ => String::new(),
    };
    for cases in sizes.into_iter().filter(|&cases| cases > 0) {
        text += &batch(&random.choice(shapes::all()).unwrap(), cases, random);
    }
    (text + ["", "", "2\n9", "9\n3\n"][random.usize(..4)]).into_bytes()
}

fn damage(random: &mut Rng, text: &mut Vec<u8>) {
    let at = random.usize(..=text.len());
    let byte = random.choice(*b"0123469 \t\r\n#,;.\"[]x\0\xff").unwrap();
    let end = text.len().min(at + random.usize(..3));
    text.splice(at..end, random.bool().then_some(byte));
}

#[test]
fn readers_agree_on_random_batches() {
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let mut text = mixed_batch(&mut random);
        for _ in 0..seed % 3 {
            damage(&mut random, &mut text);
        }
        let scale = random.u32(3..14);
        agree(&text, random.usize(1..1 << scale), random.usize(1..=5));
    }
}

#[test]
fn readers_agree_wherever_the_borders_fall() {
    for shape in shapes::all() {
        // The error shows that lines were counted rightly.
        let text = batch(&shape, 16, &mut Rng::with_seed(1)) + "x";
        for piece in (1..40).chain(400..440) {
            agree(text.as_bytes(), piece, 1 + piece % 3);
        }
    }
}

#[test]
fn readers_agree_across_full_chunks_and_lookup_blocks() {
    let mut text = batch(&JUDGE, 60_000, &mut Rng::with_seed(1)).into_bytes();
    agree(&text, usize::MAX, 3);
    let late = text.len() - 1000;
    text[late] = b'x';
    agree(&text, usize::MAX, 3);
}

#[test]
fn the_kernel_leaves_decimal_commas_to_the_reader() {
    for between in [",", ", "] {
        let row = |second| vec![format!("12{between}{second}"); 8].join(";") + "\n";
        let text = row(3).repeat(20) + &row(0).replace(' ', "").repeat(20);
        agree(text.as_bytes(), usize::MAX, 1);
    }
}

#[test]
fn a_list_of_two_hours_is_no_decimal_on_any_route() {
    let text = "[3,6],\n".repeat(16) + &"[0,0],\n".repeat(8) + &"[3,6],\n".repeat(96);
    assert_eq!(boards_and_outcome(text.as_bytes(), None).0.len(), 15);
    agree(text.as_bytes(), 7, 1);
    agree(text.replace(['[', ']'], "").replace(",\n", "\n").as_bytes(), 4, 1);
}

/// The kernel counts no lines, and sees no rule. Each of these would show it if that mattered.
#[test]
fn the_kernel_takes_only_cases_that_the_reader_would_treat_alike() {
    let line = "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6";
    let like = |case: &str| case.replace('A', line).repeat(30);
    let grid = "3 6 9 12\n".repeat(4);
    for text in [
        // An LF that ends a blank line, or a CRLF.
        like("\nA\r"),
        like("\nA\n") + &format!("{line}\r") + &like("\nA\n"),
        like("A\r") + &format!("{line}\n") + &like("\nA\r") + &format!("{line}\n") + &like("\nA\r"),
        like("A\r") + &like("A\r\n"),
        // The kernel takes cases in pairs, so that it meets the CRLF after an odd number.
        like("A\r") + &format!("{line}\n{line}\r") + &like("A\r") + &like("A\r\n"),
        // A line that has begun is not blank, and the input may end on it.
        format!("99\n{}{line}\n{}", like("[A]"), like("[A]")),
        like(",,,,,,,,,,,,,,,\nA\n"),
        // Brackets that never close, and an empty list that spans two cases' text.
        like("[[A]\n") + &"]".repeat(29),
        like("[A]\n") + &format!("{line} [\n") + &like("] A\n"),
        // What may follow the last counted case depends on the length of its rows.
        format!("61\n{}{grid}{}3 3 3 3\n{}", like("A\n"), like("A\n"), "x\n".repeat(200)),
    ] {
        for end in ["", "x"] {
            agree((text.clone() + end).as_bytes(), 1000, 2);
        }
    }
}
