//! Messages on standard error, and the exit status that goes with them.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Chain;
use clocksync::{StreamError, TextProblem};

/// Unlike `eprintln!`, this does not panic when standard error is closed or full.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "clocksync: {message}");
}

/// Says what went wrong, and returns the exit status. A closed pipe is not a failure.
pub fn report(error: &(dyn Error + 'static)) -> u8 {
    let mut io_errors = Chain::new(error).filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    say(Chain::new(error).map(ToString::to_string).collect::<Vec<_>>().join(": "));
    if let Some(StreamError::Text { problem: TextProblem::NotText, .. }) = error.downcast_ref() {
        say("save a spreadsheet as CSV first; read packed boards with --input packed");
    }
    1
}
