//! One run of the program under test.
//!
//! Each of its three pipes has a thread, so that none can fill and block another. No thread is
//! joined: a process that escaped could hold its pipe open for ever.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::judge::{self, Ending};
use super::suite::Case;
use crate::format::Format;
use crate::{cases, progress};

const POLL: Duration = Duration::from_millis(2);

/// How long a pipe may take to drain once the program is gone.
const GRACE: Duration = Duration::from_secs(2);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Run {
    pub right_answers: usize,
    /// `None` if the output stayed open.
    pub ending: Option<Ending>,
    /// `None` if the program had to be stopped.
    pub status: Option<ExitStatus>,
    pub left_input_unread: bool,
    /// The last bytes of its standard error.
    pub errors: Vec<u8>,
}

/// The program is in a process group of its own, where Ctrl-C does not reach it.
pub fn note_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed))?)
}

pub fn run(
    command: &[OsString],
    cases: &[Case],
    limit: Duration,
    bar: &ProgressBar,
) -> Result<Run> {
    let boards = Vec::from_iter(cases.iter().map(|case| case.board));
    let mut input = Vec::new();
    cases::write(&mut input, Format::Text, boards.len() as u64, boards.iter().copied())?;
    let (input_length, (mut unread, mut feed)) = (input.len() as u64, io::pipe()?);
    let mut program = Program::start(command, unread.try_clone()?)?;
    let start = Instant::now();

    let pipes = program.0.stdout.take().zip(program.0.stderr.take());
    let (output, errors) = pipes.expect("both are piped");
    let right_answers = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&right_answers);
    thread::spawn(move || feed.write_all(&input));
    let judged =
        in_background(move || judge::read(output, &boards, || _ = count.fetch_add(1, Relaxed)));
    let errors = in_background(move || tail(errors));

    let (mut ending, mut status, earlier) = (None, None, bar.position());
    let is_wrong = |ending: &_| matches!(ending, Some(Ending::Unexpected(_) | Ending::Flooded(_)));
    while status.is_none() && !is_wrong(&ending) && start.elapsed() < limit {
        thread::sleep(POLL);
        ensure!(!IS_INTERRUPTED.load(Relaxed), "interrupted");
        (ending, status) = (ending.or_else(|| judged.try_recv().ok()), program.0.try_wait()?);
        progress::advance(bar, earlier + right_answers.load(Relaxed) as u64 - bar.position());
    }
    drop(program);

    let ending = ending.or_else(|| judged.recv_timeout(GRACE).ok());
    let unread = in_background(move || io::copy(&mut unread, &mut io::sink()).ok());
    Ok(Run {
        right_answers: right_answers.load(Relaxed),
        ending,
        status,
        left_input_unread: unread.recv_timeout(GRACE) == Ok(Some(input_length)),
        errors: errors.recv_timeout(GRACE).unwrap_or_default(),
    })
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> mpsc::Receiver<T> {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || _ = sender.send(work()));
    result
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let (mut tail, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        tail.extend_from_slice(&buffer[..length]);
        tail.drain(..tail.len().saturating_sub(buffer.len()));
    }
    tail
}

/// Dropping it ends the program and, on Unix, whatever that has started.
struct Program(Child);

impl Program {
    fn start(words: &[OsString], input: PipeReader) -> Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self).with_context(|| format!("cannot run {:?}", words[0]))
    }
}

impl Drop for Program {
    /// These fail only where there is nothing left to end.
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.0.id().cast_signed()),
            nix::sys::signal::SIGKILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
