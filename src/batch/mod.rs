//! Answers a reader into a writer.

mod answers;
mod append;
mod chunks;
mod job;
#[cfg(unix)]
mod ranges;
mod relay;
mod spell;
mod watched;

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroUsize;

use answers::Answers;
pub(crate) use answers::Output;
use chunks::{Chunks, Stream};
use job::Committer;
use relay::OnError;
use watched::Watched;

use crate::encoding::Encoding;
use crate::format::Format;
use crate::read::{Kernel, Parser, Purpose, StreamError, Summary, read_past};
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
    appends: bool,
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

    /// Chooses to write a table back, with the answers in the column `presses`.
    ///
    /// The input must have a header that names the clocks. The column is added, or its cells are
    /// replaced, and all else is copied. Both sides are then text, whatever formats are chosen.
    ///
    /// ```
    /// let header = "id c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 c10 c11 c12 c13 c14 c15";
    /// let row = "x7 12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6";
    /// let (table, mut output) = (format!("{header}\n{row}\n"), Vec::new());
    /// clocksync::Solver::new().append(true).solve(table.as_bytes(), &mut output)?;
    /// assert_eq!(output, format!("{header} presses\n{row} 9\n").as_bytes());
    /// # Ok::<(), clocksync::StreamError>(())
    /// ```
    pub fn append(self, appends: bool) -> Self {
        Self { appends, ..self }
    }

    /// Limits the threads for a large input, counting the caller's. At most 256 are used, and fewer
    /// under a tight limit on address space.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Writes the answer to every case of `input`, in order. In text, a board whose clocks are all
    /// missing gets an empty line.
    ///
    /// Neither side needs a buffer. The output is flushed as soon as the cases that have
    /// arrived are answered.
    ///
    /// # Errors
    ///
    /// Bad input, or a failed read or write. Every answer before the fault has been written,
    /// and none after it.
    ///
    /// Another thread may be blocked in a read by then, and the call cannot return before that
    /// read does. If the input may stay open, use [`solve_reporting`](Self::solve_reporting).
    pub fn solve(
        &self,
        input: impl Read + Send,
        output: impl Write + Send,
    ) -> Result<Summary, StreamError> {
        self.solve_reporting(input, output, |_| {})
    }

    /// As [`solve`](Self::solve), and shows `on_error` the error as soon as it is known.
    ///
    /// If the program at the other end may be waiting for an answer, use `on_error` to tell it,
    /// or to exit.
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
        self.solve_sharing(input, None, output, &on_error)
    }

    /// As [`solve`](Self::solve), from a file's current position. It is faster on a regular file
    /// on Unix, where threads read at once. After each read, `progress` is told its length.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), or a regular file that ends before the length it has now.
    pub fn solve_file(
        &self,
        input: &File,
        output: impl Write + Send,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Summary, StreamError> {
        let watched = Watched::new(input, &progress);
        #[cfg(unix)]
        if let Some(ranges) = ranges::Ranges::of(watched) {
            let summary = self.solve_sharing(watched, Some(&ranges), output, &|_| {})?;
            return ranges.catch_up().map(|()| summary).map_err(StreamError::Read);
        }
        self.solve(watched, output)
    }

    fn solve_sharing(
        &self,
        input: impl Read + Send,
        ranges: Option<&dyn Chunks>,
        output: impl Write + Send,
        on_error: OnError,
    ) -> Result<Summary, StreamError> {
        let format = if self.appends { Format::Text } else { self.input };
        let (encoding, input) =
            Encoding::decode(input, format).map_err(StreamError::Read).inspect_err(on_error)?;
        let (purpose, form) = match self.output {
            _ if self.appends => (Purpose::Append, Output::Appended(encoding)),
            Format::Text => (Purpose::Lines, Output::Answers(Format::Text)),
            Format::Packed => (Purpose::Boards, Output::Answers(Format::Packed)),
        };
        let ranges = ranges.filter(|_| !encoding.must_be_read_in_order());
        let source = (input, Parser::new(format, purpose, Kernel::detect()));
        self.run(source, SMALL_INPUT, ranges, form, output, on_error)
    }

    /// Answers the first `small_input` bytes on this thread. Several threads then share the rest:
    /// as `ranges` if there are any, and otherwise in turns.
    pub(crate) fn run(
        &self,
        (mut input, mut parser): (impl Read + Send, Parser),
        small_input: u64,
        ranges: Option<&dyn Chunks>,
        form: Output,
        mut output: impl Write + Send,
        on_error: OnError,
    ) -> Result<Summary, StreamError> {
        let mut answers = Answers::new(self.layout, form);
        let write = |found: &_| answers.look_up(found).write_to(&mut output);
        let is_large =
            read_past(small_input, &mut input, &mut parser, write).inspect_err(on_error)?;
        let mut committer = Committer { parser, answers, output };
        if is_large {
            let stream = Stream::new(input);
            committer = relay::run(ranges.unwrap_or(&stream), committer, self.threads, on_error)?;
        }
        committer.finish().inspect_err(on_error)
    }
}
