//! The kernels and the relay against the general reader.

#![no_main]

use std::num::NonZeroUsize;

use clocksync::{Board, assert_readers_agree};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [piece, data @ ..] = data else { return };
    // Random bytes rarely spell a case, so a marker and four bytes stand for one.
    let (mut text, mut rest) = (Vec::new(), data);
    while let [byte, after @ ..] = rest {
        rest = after;
        if let (0xF8.., Some((bits, after))) = (byte, after.split_first_chunk()) {
            let board = Board::from_bits(u32::from_le_bytes(*bits));
            let end = ["\n", "\r\n", " \n", " \r\n", "\r", " ", "", "\n"][usize::from(byte % 8)];
            text.extend(format!("{board}{end}").bytes());
            rest = after;
        } else {
            text.push(*byte);
        }
    }
    let piece = NonZeroUsize::MIN.saturating_add(usize::from(*piece).pow(2) / 8);
    assert_readers_agree(&text, piece, NonZeroUsize::MIN);
    assert_readers_agree(data, piece, NonZeroUsize::MIN);
});
