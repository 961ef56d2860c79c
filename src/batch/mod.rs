//! Answers a reader, or files in turn, into a writer.

mod answers;
mod append;
mod chunks;
mod job;
#[cfg(unix)]
mod ranges;
mod relay;
mod spell;

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use answers::Answers;
pub(crate) use answers::Output;
use chunks::{Chunks, Stream};
use job::Committer;
use relay::OnError;

use crate::encoding::Encoding;
use crate::format::Format;
use crate::read::{BatchError, Carry, Found, Kernel, Parser, Purpose, StreamError, Summary};
use crate::read::{Watched, in_turn, read_past};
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
        mut output: impl Write + Send,
        on_error: impl Fn(&StreamError) + Sync,
    ) -> Result<Summary, StreamError> {
        let carry = self.solve_after(Carry::default(), input, None, &mut output, &on_error)?;
        self.finish(&carry, output).inspect_err(on_error)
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
        mut output: impl Write + Send,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Summary, StreamError> {
        let input = Watched::new(input, &progress);
        let carry = self.solve_file_after(Carry::default(), input, &mut output, &|_| {})?;
        self.finish(&carry, output)
    }

    /// As [`solve_file`](Self::solve_file), for files that are one batch. Each is taken from `files`
    /// only when the one before has been closed.
    ///
    /// Each file has its own header or count. Empty rows at the end of one get their empty answers if
    /// a later one has data. With [`append`](Self::append), one table is written: the first file
    /// whole, and then the records of the others.
    ///
    /// `on_error` is as in [`solve_reporting`](Self::solve_reporting), and is also told the number of
    /// the file at fault, from 0. It is not called for a file that cannot be opened, as no thread waits then.
    ///
    /// ```no_run
    /// use std::{fs::File, io};
    ///
    /// let files = ["mon.csv", "tue.csv"].into_iter().map(File::open);
    /// let solver = clocksync::Solver::new().append(true);
    /// solver.solve_files(files, io::stdout(), |_bytes| {}, |_file, _error| {})?;
    /// # Ok::<(), clocksync::BatchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve_file`](Self::solve_file), or a file that cannot be opened, or one that cannot
    /// follow those before it.
    pub fn solve_files(
        &self,
        files: impl IntoIterator<Item = io::Result<File>>,
        mut output: impl Write + Send,
        progress: impl Fn(u64) + Sync,
        on_error: impl Fn(usize, &StreamError) + Sync,
    ) -> Result<Summary, BatchError> {
        let carry = in_turn(files, |file, carry| {
            let on_error = |error: &StreamError| on_error(carry.blame(error), error);
            let input = Watched::new(file, &progress);
            self.solve_file_after(carry.clone(), input, &mut output, &on_error)
        })?;
        let summary = self.finish(&carry, output).inspect_err(|error| on_error(carry.input, error));
        summary.map_err(|error| BatchError { input: carry.input, error })
    }

    fn solve_file_after(
        &self,
        carry: Carry,
        input: Watched,
        output: impl Write + Send,
        on_error: OnError,
    ) -> Result<Carry, StreamError> {
        #[cfg(unix)]
        if let Some(ranges) = ranges::Ranges::of(input) {
            let carry = self.solve_after(carry, input, Some(&ranges), output, on_error)?;
            return ranges.catch_up().map(|()| carry).map_err(StreamError::Read);
        }
        self.solve_after(carry, input, None, output, on_error)
    }

    fn solve_after(
        &self,
        mut carry: Carry,
        input: impl Read + Send,
        ranges: Option<&dyn Chunks>,
        output: impl Write + Send,
        on_error: OnError,
    ) -> Result<Carry, StreamError> {
        let format = if self.appends { Format::Text } else { self.input };
        let decoded = Encoding::decode(input, format, self.appends);
        let (encoding, input) = decoded.map_err(StreamError::Read).inspect_err(on_error)?;
        carry.encoding = encoding;
        let (purpose, form) = self.purpose_and_form(&carry);
        let ranges = ranges.filter(|_| !encoding.must_be_read_in_order());
        let source = (input, Parser::new(format, purpose, Kernel::detect()).after(carry));
        self.run(source, SMALL_INPUT, ranges, form, output, on_error)
    }

    fn purpose_and_form(&self, carry: &Carry) -> (Purpose, Output) {
        match self.output {
            _ if self.appends => (Purpose::Append, Output::Appended(carry.output_encoding())),
            Format::Text => (Purpose::Lines, Output::Answers(Format::Text)),
            Format::Packed => (Purpose::Boards, Output::Answers(Format::Packed)),
        }
    }

    /// Ends a batch, after its last input.
    fn finish(&self, carry: &Carry, mut output: impl Write) -> Result<Summary, StreamError> {
        let ((purpose, form), mut found) = (self.purpose_and_form(carry), Found::default());
        let summary = carry.finish(purpose, &mut found)?;
        let written = Answers::new(self.layout, form).look_up(&found).write_to(&mut output);
        written.map(|()| summary).map_err(StreamError::Write)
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
    ) -> Result<Carry, StreamError> {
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
