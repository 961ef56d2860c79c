//! Runs the binary.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

pub const BINARY: &str = env!("CARGO_BIN_EXE_clocksync");

/// A case whose answer is 2, one whose answer is 9, and one with no solution.
pub const TWO: &str = "12 6 6 6 6 6 12 12 12 12 12 12 12 12 12 12\n";
pub const NINE: &str = "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6\n";
pub const NONE: &str = "12 12 12 12 12 12 12 12 3 12 12 12 12 12 12 12\n";

/// The binary, with the arguments that spaces separate in `args`.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args.split_whitespace()).env("TERM", "xterm");
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

pub struct Run {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

pub fn run(args: &str, input: impl Into<Vec<u8>>) -> Run {
    finish(command(args), input)
}

pub fn finish(mut command: Command, input: impl Into<Vec<u8>>) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    // The binary may rightly end before it has read everything.
    thread::spawn(move || _ = stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    Run { status: output.status.code().unwrap(), stdout: output.stdout, stderr }
}

impl Run {
    /// The output of a run that succeeded in silence.
    #[track_caller]
    pub fn bytes(self) -> Vec<u8> {
        assert_eq!((self.status, &*self.stderr), (0, ""));
        self.stdout
    }

    #[track_caller]
    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    /// The output of a run that ended with this status and message.
    #[track_caller]
    pub fn says(self, status: i32, message: &str) -> Vec<u8> {
        assert!(self.stderr.contains(message), "{:?} lacks {message:?}", self.stderr);
        assert_eq!(self.status, status);
        self.stdout
    }
}
