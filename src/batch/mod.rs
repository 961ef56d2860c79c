//! Answers a reader, or files in turn, into a writer.

mod answers;
mod append;
mod chunks;
mod job;
mod joining;
#[cfg(unix)]
mod ranges;
mod relay;
mod run;
mod spell;
mod writer;

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

pub(crate) use run::Run;

use crate::format::Format;
use crate::read::{BatchError, Kernel, StreamError, Summary, Watched, in_turn};
use crate::table::Layout;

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
    keeps_presses: bool,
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

    /// Chooses whether [`append`](Self::append) may replace the cells of a column called `presses`,
    /// as it does by default. If not, such a table is an error before any of it is written. That suits
    /// an output that will take the input's place.
    pub fn replace(self, replaces: bool) -> Self {
        Self { keeps_presses: !replaces, ..self }
    }

    /// Limits the threads for a large input, counting the caller's. At most 256 are used, and fewer
    /// under a tight limit on address space.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Writes the answer to every case of `input`, in order. In text, a board whose clocks are all
    /// missing gets `NaN`.
    ///
    /// Neither side needs a buffer. The output is flushed as soon as the cases that have
    /// arrived are answered.
    ///
    /// # Errors
    ///
    /// Bad input, or a failed read or write. The answers to all the rows above the line that the
    /// error names have been written, and no others. Those are the user's boards in order, unless the
    /// fault shows only later: a line that is lost from grids with no gap between them, or from under a
    /// count, shifts the answers after it until the error is found.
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
        mut input: impl Read + Send,
        mut output: impl Write + Send,
        on_error: impl Fn(&StreamError) + Sync,
    ) -> Result<Summary, StreamError> {
        let on_error = |fault: &BatchError| on_error(&fault.error);
        let mut run = Run::new(self, Kernel::detect(), &mut output, &on_error);
        run.answer(&mut input, None).and_then(|()| run.finish()).map_err(|fault| fault.error)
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
        let mut run = Run::new(self, Kernel::detect(), &mut output, &|_| {});
        let answered = run.answer_file(Watched::new(input, &progress));
        answered.and_then(|()| run.finish()).map_err(|fault| fault.error)
    }

    /// As [`solve_file`](Self::solve_file), for files that are one batch. Each is taken from `files`
    /// only when the one before has been closed.
    ///
    /// Each file has its own header or count. Empty rows at the end of one are missing boards if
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
        let on_error = |fault: &BatchError| on_error(fault.input, &fault.error);
        let mut run = Run::new(self, Kernel::detect(), &mut output, &on_error);
        in_turn(files, |file| run.answer_file(Watched::new(file, &progress)))?;
        run.finish()
    }
}
