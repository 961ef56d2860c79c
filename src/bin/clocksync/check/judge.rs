//! Compares a program's output with the table's answers, as it arrives.

use std::io::{BufRead, BufReader, Read};

use clocksync::{Board, min_presses_flat};

/// No answer needs more, however it is padded.
const LONGEST_LINE: u64 = 1024;

/// How the output ended, or why it was not read to its end.
pub enum Ending {
    /// Perhaps in the middle of a line, as after a crash.
    Closed { unfinished: Vec<u8> },
    /// This line is not the next answer, or follows the last.
    Unexpected(Vec<u8>),
    /// With a line that is too long, or too many blank ones.
    Flooded(Vec<u8>),
}

pub fn answer(board: Board) -> String {
    min_presses_flat(board).map_or(-1, i16::from).to_string()
}

/// Calls `on_right` for each right answer. Blank lines are skipped.
pub fn read(output: impl Read, boards: &[Board], mut on_right: impl FnMut()) -> Ending {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    let (mut spare_blanks, mut boards) = (2 * boards.len() + 100, boards.iter());
    loop {
        line.clear();
        // A read that fails ends the output, and is reported as a missing answer.
        let _ = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let (given, is_whole) = (line.trim_ascii(), line.ends_with(b"\n"));
        if spare_blanks == 0 || (!is_whole && line.len() as u64 == LONGEST_LINE) {
            return Ending::Flooded(line);
        }
        let is_right =
            !given.is_empty() && boards.next().is_some_and(|&it| answer(it).as_bytes() == given);
        match (is_right, is_whole) {
            (true, _) => on_right(),
            (false, false) => return Ending::Closed { unfinished: given.to_vec() },
            (false, true) if given.is_empty() => spare_blanks -= 1,
            (false, true) => return Ending::Unexpected(given.to_vec()),
        }
    }
}
