//! The check that the property tests and the fuzzer share.

use std::io::{self, Read};
use std::num::NonZeroUsize;

use crate::read::{Kernel, Source};
use crate::{Board, Format, Solver, StreamError, Summary, min_presses};

/// Panics unless every way to read `input` gives what the general reader does alone,
/// errors included. The others get the input `piece` bytes at a time.
pub fn assert_readers_agree(input: &[u8], piece: NonZeroUsize, threads: NonZeroUsize) {
    let context = || format!("{piece} bytes a read of \"{}\"", input.escape_ascii());
    let pieces = || Pieces { rest: input, piece };
    let expected = boards_and_outcome(input, None);
    for kernel in Kernel::available().map(Some).chain([None]) {
        assert!(boards_and_outcome(pieces(), kernel) == expected, "{kernel:?}, {}", context());
    }

    let mut answers = Vec::new();
    let solver = Solver::new().threads(threads).output(Format::Packed);
    let source = Source::text(pieces(), Some(Kernel::fastest()));
    // The threads start once a few cases have shown the shape.
    let outcome = solver.run(source, input.len() as u64 / 8, None, &mut answers, &|_| {});
    let expected_answers = expected.0.iter().map(|&board| min_presses(board).unwrap_or(u8::MAX));
    assert_eq!(describe(outcome), expected.1, "{threads} threads, {}", context());
    assert!(answers.into_iter().eq(expected_answers), "{threads} threads, {}", context());
}

pub fn boards_and_outcome(input: impl Read, kernel: Option<Kernel>) -> (Vec<Board>, String) {
    let mut boards = Vec::new();
    let outcome = Source::text(input, kernel).read_all(|more| {
        boards.extend_from_slice(more);
        Ok(())
    });
    (boards, describe(outcome))
}

/// All that a user can see of an outcome.
fn describe(outcome: Result<Summary, StreamError>) -> String {
    format!("{:?}", outcome.map(|it| (it.cases, it.ignored_from_line, it.only_comments)))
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
