//! Format 1, against bytes built here from its specification.

use std::sync::LazyLock;

use clocksync::{Board, Fault, Table, TableFile, TableFileError, verify};

use crate::solvers;

static WORDS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut words = vec![0; 1 << 20];
    for bits in solvers::solvable() {
        let (rotated, presses) = (bits.rotate_left(2), solvers::forced_order(bits).unwrap());
        words[rotated as usize & 0xF_FFFF] = (rotated & 0xFFF0_0000) | u32::from(presses);
    }
    words
});

/// The board that one press of switch 0 solves, and its slot.
const BOARD: Board = Board::from_bits(0b11_11_11);
const SLOT: usize = 0b11_11_11_00;

/// A file with a correct checksum, and these bits of one entry flipped.
fn file(flipped: u32) -> Vec<u8> {
    let mut words = WORDS.clone();
    words[SLOT] ^= flipped;
    let body = Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes));
    [b"CLOCKTB1\0\0\x10\0", &crc32fast::hash(&body).to_le_bytes()[..], &body].concat()
}

fn refusal(bytes: &[u8]) -> TableFileError {
    TableFile::read(bytes).unwrap_err()
}

#[test]
fn format_1_is_written_and_read() {
    let mut written = Vec::new();
    TableFile::built_in().write(&mut written).unwrap();
    assert!(written == file(0));
    let table = TableFile::read(&written[..]).unwrap();
    assert!(table.words() == *WORDS);
    assert_eq!(verify(&table), Ok(()));
    assert_eq!(table.min_presses(Board::from_bits(BOARD.bits() | 1 << 20)), None);
}

#[test]
fn a_wrong_count_or_tag_under_a_right_checksum_fails_to_verify() {
    let fault = |flipped| verify(&TableFile::read(&file(flipped)[..]).unwrap()).unwrap_err();
    assert_eq!(fault(0b10), Fault::WrongAnswer { board: BOARD, found: Some(3), expected: Some(1) });
    let board = Board::from_bits(BOARD.bits() | 1 << 18);
    assert_eq!(fault(1 << 20), Fault::WrongAnswer { board, found: Some(1), expected: None });
}

#[test]
fn unused_bits_must_be_zero() {
    for bit in [5, 19] {
        assert!(matches!(refusal(&file(1 << bit)), TableFileError::StrayBits { board: BOARD }));
    }
}

#[test]
fn a_file_must_be_whole() {
    let file = file(0);
    for length in (7..24).chain([file.len() - 4, file.len() - 1]) {
        assert!(
            matches!(refusal(&file[..length]), TableFileError::Cut { bytes } if bytes == length)
        );
    }
    assert!(matches!(refusal(&[&file[..], b"\n"].concat()), TableFileError::TrailingBytes));
}

#[test]
fn damage_is_named() {
    let with = |at: usize, byte| {
        let mut file = file(0);
        file[at] = byte;
        refusal(&file)
    };
    assert!(matches!(with(0, b'X'), TableFileError::NotATable));
    assert!(matches!(with(7, b'2'), TableFileError::UnknownVersion { version: b'2' }));
    assert!(matches!(with(11, 0xFF), TableFileError::WrongSize { entries: 0xFF10_0000 }));
    assert!(matches!(with(12, 0), TableFileError::WrongChecksum));
    assert!(matches!(with(16, 1), TableFileError::WrongChecksum));
    assert!(matches!(refusal(b""), TableFileError::NotATable));
}

#[test]
fn an_endless_input_is_refused() {
    assert!(matches!(TableFile::read(std::io::repeat(0)), Err(TableFileError::NotATable)));
}
