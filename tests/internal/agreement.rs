//! The check that the property tests and the fuzzer share.

use std::io::{self, Read};
use std::num::NonZeroUsize;

use crate::batch::{Encoding, Output};
use crate::read::{Kernel, Purpose, Source};
use crate::{Board, Format, Solver, StreamError, Summary};

/// Panics unless every way to read `input` gives what the lexer does alone, with no vector code,
/// errors included. The others get the input `piece` bytes at a time.
pub fn assert_readers_agree(input: &[u8], piece: NonZeroUsize, threads: NonZeroUsize) {
    for (purpose, form) in [
        (Purpose::Answers, Output::Answers(Format::Packed)),
        (Purpose::Append, Output::Appended(Encoding::default())),
    ] {
        let solve = |piece, kernel, small_input| {
            let source = Source::text(Pieces { rest: input, piece }, kernel, purpose);
            let (solver, mut output) = (Solver::new().threads(threads), Vec::new());
            let outcome = solver.run(source, small_input, None, form, &mut output, &|_| {});
            (describe(outcome), output)
        };
        let (kernel, expected) = (Kernel::detect(), solve(usize::MAX, None, u64::MAX));
        // In the last route, the threads start once a few cases have shown the shape.
        let [whole, piece, early] = [usize::MAX, piece.get(), input.len() / 8];
        for (piece, small_input) in [(whole, whole), (piece, whole), (piece, early)] {
            let found = solve(piece, kernel, small_input as u64);
            let route = (purpose == Purpose::Append, piece, small_input, threads);
            assert!(
                found == expected,
                "{route:?}: {}, not {}: \"{}\"",
                found.0,
                expected.0,
                input.escape_ascii()
            );
        }
    }
    // Nearly all wrong boards have the same answer.
    let pieces = Pieces { rest: input, piece: piece.get() };
    let is_same = boards_and_outcome(pieces, Kernel::detect()) == boards_and_outcome(input, None);
    assert!(is_same, "{piece} bytes a read of \"{}\"", input.escape_ascii());
}

pub fn boards_and_outcome(input: impl Read, kernel: Option<Kernel>) -> (Vec<Board>, String) {
    let mut boards = Vec::new();
    let outcome = Source::text(input, kernel, Purpose::Answers).read_all(|more| {
        boards.extend_from_slice(more);
        Ok(())
    });
    (boards, describe(outcome))
}

/// All that a user can see of an outcome.
fn describe(outcome: Result<Summary, StreamError>) -> String {
    format!("{:?}", outcome.map(|it| (it.cases, it.warnings())))
}

struct Pieces<'a> {
    rest: &'a [u8],
    piece: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.rest).take(self.piece as u64).read(buffer)
    }
}
