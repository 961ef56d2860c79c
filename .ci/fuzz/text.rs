//! The kernel and the relay against the lexer alone.

#![no_main]

use std::num::NonZeroUsize;

use clocksync::{Board, assert_readers_agree};

#[path = "../../tests/library/shapes.rs"]
mod shapes;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [piece, data @ ..] = data else { return };
    let piece = NonZeroUsize::MIN.saturating_add(usize::from(*piece).pow(2) / 8);
    assert_readers_agree(&expand(data), piece, NonZeroUsize::MIN);
});

/// Random bytes rarely spell a case, let alone enough like ones for the kernel.
/// So a few bytes that UTF-8 never has stand for edits, and all others for themselves.
fn expand(mut data: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    while text.len() < 1 << 15 {
        data = match *data {
            [0xF8, shape, cases, seed, ref rest @ ..] => {
                let all = shapes::all();
                let shape = all[usize::from(shape) % all.len()];
                let bits =
                    |nth: u8| u32::from_le_bytes([nth, seed, 0, 0]).wrapping_mul(0x9E37_79B9);
                let rows = |nth| shape.rows(Board::from_bits(bits(nth)).hours());
                // A few texts are long enough for a second span of a kernel.
                let cases = if cases > 240 { cases } else { cases % 32 };
                text.extend(shape.write((0..cases).map(rows)).bytes());
                rest
            }
            [0xF9, length, times, ref rest @ ..] => {
                let tail = &text[text.len().saturating_sub(length.into())..];
                text.extend(tail.repeat(usize::from(times % 16)));
                rest
            }
            [0xFA, low, high, lost, byte, ref rest @ ..] => {
                let at = usize::from(u16::from_le_bytes([low, high])) % (text.len() + 1);
                let end = text.len().min(at + usize::from(lost % 4));
                text.splice(at..end, (lost & 4 == 0).then_some(byte));
                rest
            }
            [0xFB, from, to, ref rest @ ..] => {
                text.iter_mut().filter(|byte| **byte == from).for_each(|byte| *byte = to);
                rest
            }
            [byte, ref rest @ ..] => {
                text.push(byte);
                rest
            }
            [] => break,
        };
    }
    text
}
