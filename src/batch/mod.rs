//! Answers a reader into a writer.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod answers;
mod relay;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::num::NonZeroUsize;

use answers::Answers;

use crate::format::Format;
use crate::read::{Kernel, Parser, Source, StreamError, Summary};
use crate::table::Layout;

/// An input up to this many bytes is answered before threads would pay for their start.
const SMALL_INPUT: u64 = 1 << 20;

/// Answers streams of cases, of any length, in constant memory.
///
/// By default it reads and writes text, uses the default [`Layout`], and spreads a large
/// input over every core.
///
/// ```
/// use clocksync::{Layout, Solver};
///
/// let cases = "2
/// 12 6 6 6 6 6 12 12 12 12 12 12 12 12 12 12
/// 12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6";
/// let mut answers = Vec::new();
/// let summary = Solver::new().table(Layout::Flat).solve(cases.as_bytes(), &mut answers)?;
/// assert_eq!(answers, b"2\n9\n");
/// assert_eq!(summary.cases, 2);
/// # Ok::<(), clocksync::StreamError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Solver {
    layout: Layout,
    input: Format,
    output: Format,
    threads: Option<NonZeroUsize>,
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the table to answer from.
    pub fn table(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Chooses the format of the cases.
    pub fn input(self, input: Format) -> Self {
        Self { input, ..self }
    }

    /// Chooses the format of the answers.
    pub fn output(self, output: Format) -> Self {
        Self { output, ..self }
    }

    /// Limits the threads for a large input, counting the caller's.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Writes the answer to every case of `input`, in order.
    ///
    /// Neither side needs a buffer. The output is flushed as soon as the cases that have
    /// arrived are answered.
    ///
    /// # Errors
    ///
    /// Bad input, or a failed read or write. Every answer before the fault has been written,
    /// and none after it.
    pub fn solve(
        &self,
        input: impl Read + Send,
        output: impl Write + Send,
    ) -> Result<Summary, StreamError> {
        self.solve_reporting(input, output, |_| {})
    }

    /// As [`solve`](Self::solve), and shows `on_error` the error as soon as it is known.
    ///
    /// The call cannot return while one of its threads is blocked in a read. If the program
    /// at the other end may be waiting for an answer, use `on_error` to tell it, or to exit.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn solve_reporting(
        &self,
        input: impl Read + Send,
        output: impl Write + Send,
        on_error: impl Fn(&StreamError) + Sync,
    ) -> Result<Summary, StreamError> {
        match self.input {
            Format::Text => {
                let source = Source::text(input, Some(Kernel::detect()));
                self.run(source, output, SMALL_INPUT, &on_error)
            }
            Format::Packed => self.run(Source::packed(input), output, SMALL_INPUT, &on_error),
        }
    }

    fn run(
        &self,
        mut source: Source<impl Read + Send, impl Parser>,
        mut output: impl Write + Send,
        small_input: u64,
        on_error: &(dyn Fn(&StreamError) + Sync),
    ) -> Result<Summary, StreamError> {
        let mut answers = Answers::new(self.layout, self.output);
        let is_large = source
            .read_past(small_input, |boards| answers.look_up(boards).write_to(&mut output))
            .inspect_err(on_error)?;
        if !is_large {
            return source.parser.finish().inspect_err(on_error);
        }
        relay::run(source, output, self.threads, &answers, on_error)
    }
}
