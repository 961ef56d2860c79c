//! Seeded property tests: neither the kernel, nor the borders, nor the threads change a result.

use std::num::NonZeroUsize;

use fastrand::Rng;

use super::agreement::assert_readers_agree;
use crate::board::Board;

fn agree(input: &[u8], piece: usize, threads: usize) {
    let [piece, threads] = [piece, threads].map(|number| NonZeroUsize::new(number).unwrap());
    assert_readers_agree(input, piece, threads);
}

/// A solvable case, so that an answer out of place shows.
fn case(random: &mut Rng) -> String {
    Board::solved_by(std::array::from_fn(|_| random.u8(..4))).to_string()
}

/// Valid text: mostly common lines, and the grammar's other forms among them.
fn batch(random: &mut Rng, rows: usize) -> Vec<u8> {
    let ends = ["\n", "\r\n", " \n", " \r\n", "\r", "\n\n", " # note\n"];
    let usual_end = ends[random.usize(..4)];
    let (mut text, mut cases) = (String::new(), rows);
    for _ in 0..rows {
        let (row, end) = (case(random), random.choice(ends).unwrap());
        text += &match random.u8(..40) {
            0 => row.replace(' ', ","),
            1 => row.replace("12", "0"),
            2 => row.replacen(' ', end, random.usize(..16)),
            3 => {
                cases += 1;
                format!("{row}\u{a0}{}", case(random))
            }
            _ => row,
        };
        text += if random.u8(..10) == 0 { end } else { usual_end };
    }
    let count = match random.u8(..6) {
        0 => String::new(),
        1 => format!("{}\n", random.usize(..cases + 3)),
        _ => format!("{cases}\n"),
    };
    let (title, tail) =
        (["", "Cases\n"][random.usize(..2)], ["", "", "2\n9", "9\n3\n"][random.usize(..4)]);
    format!("{title}{count}{text}{tail}").into_bytes()
}

fn damage(random: &mut Rng, text: &mut Vec<u8>) {
    let at = random.usize(..=text.len());
    let byte = random.choice(*b"0123469 \t\r\n#,x\0\xff").unwrap();
    let end = text.len().min(at + random.usize(..3));
    text.splice(at..end, random.bool().then_some(byte));
}

#[test]
fn readers_agree_on_random_batches() {
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let rows = random.usize(..150);
        let mut text = batch(&mut random, rows);
        for _ in 0..seed % 3 {
            damage(&mut random, &mut text);
        }
        let scale = random.u32(3..14);
        agree(&text, random.usize(1..1 << scale), random.usize(1..=5));
    }
}

#[test]
fn readers_agree_wherever_the_borders_fall() {
    for seed in 0..4 {
        let text = batch(&mut Rng::with_seed(seed), 12);
        for piece in 1..=text.len() {
            agree(&text, piece, 1 + piece % 3);
        }
    }
}

#[test]
fn readers_agree_across_full_chunks_and_lookup_blocks() {
    let mut random = Rng::with_seed(1);
    let mut text = batch(&mut random, 40_000);
    agree(&text, usize::MAX, 3);
    let late = text.len() - 1000;
    text[late] = b'x';
    agree(&text, usize::MAX, 3);
}
