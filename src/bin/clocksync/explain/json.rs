//! A case explained for a program: one JSON object on a line.

use clocksync::{Board, press_vector, witness};

/// Appends a case's line. No number here is over 30, so none needs the formatting machinery.
pub fn write(out: &mut Vec<u8>, board: Board) {
    out.extend(br#"{"board":"#);
    write_list(out, board.hours());
    if let Some(presses) = press_vector(board) {
        out.extend(br#","presses":"#);
        let (text, length) = with_comma(presses.iter().sum());
        out.extend(&text[..length]);
        out.extend(br#""switches":"#);
        write_list(out, presses);
        out.extend(br#","witness":null"#);
    } else {
        out.extend(br#","presses":null,"switches":null,"witness":"#);
        write_list(out, witness(board).expect("a board with no solution has one").weights());
    }
    out.extend(b"}\n");
}

/// Each number's four bytes run over into where the next one goes.
#[inline(always)]
fn write_list<const N: usize>(out: &mut Vec<u8>, numbers: [u8; N]) {
    let (mut list, mut length) = ([b'['; 64], 1);
    for number in numbers {
        let (text, used) = with_comma(number);
        list[length..length + 4].copy_from_slice(&text);
        length += used;
    }
    list[length - 1] = b']';
    out.extend(&list[..length]);
}

/// Four bytes that start with a number of under 100 and a comma, and the length of those two.
#[inline(always)]
fn with_comma(number: u8) -> ([u8; 4], usize) {
    let two_digits = u32::from_le_bytes([b'0' + number / 10, b'0' + number % 10, b',', 0]);
    let unused = usize::from(number < 10);
    ((two_digits >> (8 * unused)).to_le_bytes(), 3 - unused)
}
