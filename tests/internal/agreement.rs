//! The check that the property tests and the fuzzer share.

use std::io::{self, Read};
use std::num::NonZeroUsize;

use super::levels::kernels;
use crate::batch::Run;
use crate::read::{Found, Kernel, Reader, read_past};
use crate::{BatchError, Board, Format, Solver, Summary};

/// A way to read an input. None may change the result.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// The most bytes that arrive at a time.
    pub piece: usize,
    pub kernel: Option<Kernel>,
    /// The threads start after so many bytes.
    pub small_input: usize,
    pub threads: NonZeroUsize,
}

impl Route {
    /// All at once, on one thread, with no vector code.
    pub const PLAIN: Self = Self {
        piece: usize::MAX,
        kernel: None,
        small_input: usize::MAX,
        threads: NonZeroUsize::MIN,
    };

    /// The output of a batch, and its outcome.
    pub fn solve(self, inputs: &[&[u8]], appends: bool) -> (Vec<u8>, String) {
        let (solver, mut output) =
            (Solver::new().append(appends).threads(self.threads), Vec::new());
        let mut run = Run::new(&solver, self.kernel, &mut output, &|_| {});
        run.small_input = self.small_input as u64;
        let answer = |&rest| run.answer(&mut Pieces { rest, piece: self.piece }, None);
        let outcome = inputs.iter().try_for_each(answer).and_then(|()| run.finish());
        (output, describe(outcome))
    }
}

/// Panics unless every way to read `input` gives what the lexer does alone, with no vector code,
/// errors included. The others get the input `piece` bytes at a time.
pub fn assert_readers_agree(input: &[u8], piece: NonZeroUsize, threads: NonZeroUsize) {
    for appends in [false, true] {
        let expected = Route::PLAIN.solve(&[input], appends);
        // In the last route, the threads start once a few cases have shown the shape.
        let [whole, piece, early] = [usize::MAX, piece.get(), input.len() / 8];
        for (piece, small_input) in [(whole, whole), (piece, whole), (piece, early)] {
            let route = Route { piece, kernel: Kernel::detect(), small_input, threads };
            let (found, text) = (route.solve(&[input], appends), input.escape_ascii());
            assert!(
                found == expected,
                "{route:?}, {appends}: {}, not {}: \"{text}\"",
                found.1,
                expected.1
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
    let (mut reader, mut found) = (Reader::new(Format::Text, kernel), Found::default());
    let outcome = read_past(u64::MAX, &mut input, |bytes| reader.read(bytes, &mut found));
    let outcome = outcome.and_then(|_| reader.finish(&mut found)).map(|()| reader.summary());
    (found.boards, describe(outcome))
}

/// All that a user can see of an outcome.
fn describe(outcome: Result<Summary, BatchError>) -> String {
    format!("{:?}", outcome.map(|it| it.cases).map_err(|it| (it.error, it.input)))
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
