//! The check that the property tests and the fuzzer share.

use std::io::{self, Read};
use std::num::NonZeroUsize;

use super::Solver;
use crate::board::Board;
use crate::format::Format;
use crate::read::{Kernel, Source};
use crate::table::min_presses;

/// Panics unless every way to read `input` gives what the general reader does alone,
/// errors included. The others get the input `piece` bytes at a time.
pub fn assert_readers_agree(input: &[u8], piece: NonZeroUsize, threads: NonZeroUsize) {
    let context = || format!("{piece} bytes a read of \"{}\"", input.escape_ascii());
    let pieces = || Pieces { rest: input, piece };
    let expected = boards_and_outcome(input, None);
    for kernel in [None, Some(Kernel::Portable), Some(Kernel::detect())] {
        assert_eq!(boards_and_outcome(pieces(), kernel), expected, "{kernel:?}, {}", context());
    }

    let mut answers = Vec::new();
    let solver = Solver::new().threads(threads).output(Format::Packed);
    let outcome =
        solver.run(Source::text(pieces(), Some(Kernel::detect())), &mut answers, 0, &|_| {});
    let expected_answers = expected.0.iter().map(|&board| min_presses(board).unwrap_or(u8::MAX));
    assert_eq!(
        (answers, format!("{outcome:?}")),
        (expected_answers.collect(), expected.1),
        "{threads} threads, {}",
        context()
    );
}

fn boards_and_outcome(input: impl Read, kernel: Option<Kernel>) -> (Vec<Board>, String) {
    let mut boards = Vec::new();
    let outcome = Source::text(input, kernel).read_all(|more| {
        boards.extend_from_slice(more);
        Ok(())
    });
    (boards, format!("{outcome:?}"))
}

struct Pieces<'a> {
    rest: &'a [u8],
    piece: NonZeroUsize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.rest).take(self.piece.get() as u64).read(buffer)
    }
}
