//! The binary among other processes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::run::{NINE, TWO, command};

/// Only keeps a deadlock from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(60);

/// Enough cases for the solver to have started its threads.
const MANY: usize = 60_000;

const EVERY_WRITER: [&str; 8] = [
    "examples/sample.txt",
    "explain examples/sample.txt",
    "explain --json examples/sample.txt",
    "generate 1000000000000",
    "verify",
    "export --format bin",
    "export --format c",
    "completions bash",
];

struct CoProcess {
    child: Child,
    lines: Receiver<String>,
}

impl CoProcess {
    fn start(args: &str) -> Self {
        let mut command = command(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, (sender, lines)) = (command.spawn().unwrap(), channel());
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// Writes `text` and, with the input still open, waits for a line.
    fn ask(&mut self, text: &str) -> Result<String, RecvTimeoutError> {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self.lines.recv_timeout(PATIENCE)
    }

    fn warm_up(&mut self, cases: usize) {
        let mut text = TWO.repeat(cases);
        for _ in 0..cases {
            assert_eq!(self.ask(&std::mem::take(&mut text)).unwrap(), "2");
        }
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    for earlier in [0, MANY] {
        let mut solver = CoProcess::start("--threads 3");
        solver.warm_up(earlier);
        for end in ["\n", "\r\n", "\r", "\n"] {
            assert_eq!(solver.ask(&NINE.replace('\n', end)).unwrap(), "9");
        }
        assert!(solver.child.wait().unwrap().success());
    }
    let mut explainer = CoProcess::start("explain --json");
    assert!(explainer.ask(NINE).unwrap().contains("\"presses\":9"));
    assert!(explainer.child.wait().unwrap().success());
}

#[test]
fn a_bad_line_ends_the_run_while_the_input_is_open() {
    for earlier in [1, MANY] {
        let mut solver = CoProcess::start("--threads 3");
        solver.warm_up(earlier);
        assert_eq!(solver.ask("5\n"), Err(RecvTimeoutError::Disconnected));
        let mut message = String::new();
        solver.child.stderr.take().unwrap().read_to_string(&mut message).unwrap();
        assert!(message.contains(&format!("line {}: found \"5\"", earlier + 1)), "{message}");
        assert_eq!(solver.child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for args in EVERY_WRITER {
        let (_, closed) = io::pipe().unwrap();
        let output = command(args).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for args in EVERY_WRITER {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = command(args).stdout(full).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("cannot write the output: No space left"), "{args}: {message}");
        assert_eq!(output.status.code(), Some(1), "{args}");
    }
}

#[cfg(unix)]
#[test]
fn an_output_that_is_open_only_for_reading_is_an_error() {
    for args in EVERY_WRITER {
        let output = command(args).stdout(io::pipe().unwrap().0).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("cannot write the output: Bad file"), "{args}: {message}");
        assert_eq!(output.status.code(), Some(1), "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_large_input_gets_a_wider_pipe() {
    let mut solver = CoProcess::start("");
    let width = |solver: &CoProcess| {
        nix::fcntl::fcntl(solver.child.stdin.as_ref().unwrap(), nix::fcntl::F_GETPIPE_SZ).unwrap()
    };
    solver.warm_up(100);
    assert!(width(&solver) < 1 << 20);
    solver.warm_up(MANY);
    assert_eq!(width(&solver), 1 << 20);
    assert!(solver.child.wait().unwrap().success());
}
