//! One run of the program under test.
//!
//! Each of its two pipes has a thread, so that neither can fill and block the other. No thread is
//! joined: a process that escaped could hold its pipe open for ever.

use std::ffi::OsString;
use std::io::Seek;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::judge::{self, Ending};
use super::program::Program;
use super::signals::Signals;
use super::stderr::StderrTail;
use super::stopwatch::Stopwatch;
use super::suite::Case;
use crate::format::Format;
use crate::{cases, output, progress};

const POLL: Duration = Duration::from_millis(2);

/// How long the output may be silent and open once the program is gone.
const GRACE: Duration = Duration::from_secs(2);

pub struct Run {
    pub right_answers: usize,
    /// `None` if the output stayed open.
    pub ending: Option<Ending>,
    /// `None` if the program had to be stopped.
    pub status: Option<ExitStatus>,
    pub time: Duration,
    /// A program that maps its input, or opens it again, also leaves it so.
    pub left_input_unread: bool,
    pub stderr: StderrTail,
}

pub struct Runner<'a> {
    pub command: &'a [OsString],
    pub limit: Duration,
    pub signals: &'a Signals,
}

impl Runner<'_> {
    pub fn run(&self, cases: &[Case], bar: &ProgressBar) -> Result<Run> {
        let boards = Vec::from_iter(cases.iter().map(|case| case.board));
        // The judge gives a regular file, so a solution may ask for its size, or map it.
        let mut input = tempfile::tempfile().context("cannot make a file for the cases")?;
        output::buffered(&input, |out| {
            cases::write(out, Format::Text, boards.len() as u64, boards.iter().copied())
        })?;
        input.rewind()?;
        let (mut program, [output, stderr_pipe]) =
            Program::start(self.command, input.try_clone()?)?;

        let (right_answers, stderr) = (Arc::new(AtomicUsize::new(0)), Arc::new(Mutex::default()));
        // The judge gets a copy of the pipe. Were it closed at a wrong answer, the program would
        // complain of that.
        let (count, copy, lines) =
            (Arc::clone(&right_answers), output.try_clone()?, Arc::clone(&stderr));
        let judged =
            in_background(move || judge::read(copy, &boards, || _ = count.fetch_add(1, Relaxed)))?;
        let stderr_ended = in_background(move || StderrTail::read(stderr_pipe, &lines))?;

        let (mut stopwatch, earlier) = (Stopwatch::start(), bar.position());
        let (mut ending, mut status, mut time, mut latest) =
            (None, None, Duration::ZERO, Duration::ZERO);
        while !self.signals.have_come() {
            thread::sleep(POLL);
            let now = stopwatch.read();
            let answers = earlier + right_answers.load(Relaxed) as u64 - bar.position();
            progress::advance(bar, answers);
            if status.is_none() {
                (status, time, latest) = (program.status()?, now, now);
            } else if answers > 0 {
                latest = now;
            }
            ending = ending.or_else(|| judged.try_recv().ok());
            let is_over = match (&ending, status) {
                (Some(Ending::Unexpected(_) | Ending::Flooded(_)), _) | (Some(_), Some(_)) => true,
                // A child, such as `tee`, may still be passing the answers on.
                (None, Some(_)) => now - latest > GRACE || now > self.limit.saturating_add(GRACE),
                (_, None) => time > self.limit,
            };
            if is_over {
                break;
            }
        }
        drop(program);
        if self.signals.have_come() {
            bar.finish_and_clear();
            self.signals.obey()?;
        }

        let ending = ending.or_else(|| judged.recv_timeout(GRACE).ok());
        let _ = stderr_ended.recv_timeout(GRACE);
        let stderr = stderr.lock().expect("adding a line does not panic").clone();
        let (right_answers, left_input_unread) =
            (right_answers.load(Relaxed), input.stream_position()? == 0);
        Ok(Run { right_answers, ending, status, time, left_input_unread, stderr })
    }
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<mpsc::Receiver<T>> {
    let (sender, result) = mpsc::channel();
    let thread = thread::Builder::new().spawn(move || _ = sender.send(work()));
    thread.map(|_| result).context("cannot start a thread to read the program's output")
}
