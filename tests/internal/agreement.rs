//! The check that the property tests and the fuzzer share.

use std::io::{self, Read};
use std::num::NonZeroUsize;

use super::levels::kernels;
use crate::batch::{Output, Run};
use crate::encoding::Encoding;
use crate::read::{Carry, Found, Kernel, Parser, Purpose, read_past};
use crate::{Board, Format, Solver, StreamError};

/// The output and the outcome, where the threads start after `small_input` bytes.
pub fn solve(
    input: Pieces,
    purpose: Purpose,
    kernel: Option<Kernel>,
    small_input: usize,
    threads: NonZeroUsize,
) -> (Vec<u8>, String) {
    let form = match purpose {
        Purpose::Append => Output::Appended(Encoding::default()),
        _ => Output::Answers(Format::Text),
    };
    let (source, mut output) = ((input, Parser::new(Format::Text, purpose, kernel)), Vec::new());
    let solver = Solver::new().threads(threads);
    let outcome =
        Run::new(&solver, &mut output).share(source, small_input as u64, None, form, &|_| {});
    (output, describe(outcome))
}

/// Panics unless every way to read `input` gives what the lexer does alone, with no vector code,
/// errors included. The others get the input `piece` bytes at a time.
pub fn assert_readers_agree(input: &[u8], piece: NonZeroUsize, threads: NonZeroUsize) {
    for purpose in [Purpose::Lines, Purpose::Append] {
        let solve = |piece, kernel, small_input| {
            solve(Pieces { rest: input, piece }, purpose, kernel, small_input, threads)
        };
        let (kernel, expected) = (Kernel::detect(), solve(usize::MAX, None, usize::MAX));
        // In the last route, the threads start once a few cases have shown the shape.
        let [whole, piece, early] = [usize::MAX, piece.get(), input.len() / 8];
        for (piece, small_input) in [(whole, whole), (piece, whole), (piece, early)] {
            let found = solve(piece, kernel, small_input);
            let route = (purpose == Purpose::Append, piece, small_input, threads);
            assert!(
                found == expected,
                "{route:?}: {}, not {}: \"{}\"",
                found.1,
                expected.1,
                input.escape_ascii()
            );
        }
    }
    // Nearly all wrong boards have the same answer.
    let expected = boards_and_outcome(input, None);
    for kernel in kernels() {
        let found = boards_and_outcome(Pieces { rest: input, piece: piece.get() }, Some(kernel));
        assert!(
            found == expected,
            "{kernel:?}, {piece} bytes a read: \"{}\"",
            input.escape_ascii()
        );
    }
}

pub fn boards_and_outcome(mut input: impl Read, kernel: Option<Kernel>) -> (Vec<Board>, String) {
    let mut parser = Parser::new(Format::Text, Purpose::Lines, kernel);
    let (mut boards, mut last) = (Vec::new(), Found::default());
    let outcome = read_past(u64::MAX, &mut input, &mut parser, |found| {
        boards.extend(&found.boards);
        Ok(())
    });
    let outcome = outcome.and_then(|_| parser.finish(&mut last));
    boards.extend(last.boards);
    (boards, describe(outcome))
}

/// All that a user can see of an outcome.
fn describe(outcome: Result<Carry, StreamError>) -> String {
    format!("{:?}", outcome.map(|it| it.summary.cases))
}

pub struct Pieces<'a> {
    pub rest: &'a [u8],
    pub piece: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.rest).take(self.piece as u64).read(buffer)
    }
}
