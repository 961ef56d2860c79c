//! Messages on standard error, and the exit status that goes with them.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Chain;
use clocksync::{StreamError, TextProblem};

const IF_PACKED: &str = "only if the input was written as packed boards, add --input-format packed: \
                         with that, any file at all gives answers";
const IF_OWN_COLUMN: &str = "the file is unchanged: rename the column to keep it, \
                             or add --replace if it holds old answers";

/// Unlike `eprintln!`, this does not panic when standard error is closed or full.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "clocksync: {message}");
}

/// Says what went wrong, perhaps with an `input`, and returns the exit status.
/// A closed pipe is not a failure.
pub fn report(input: Option<&str>, error: &(dyn Error + 'static)) -> u8 {
    let causes = || Chain::new(error);
    let mut io_errors = causes().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    let parts = input.map(str::to_owned).into_iter().chain(causes().map(ToString::to_string));
    say(Vec::from_iter(parts).join(": "));
    match causes().find_map(|cause| cause.downcast_ref()) {
        Some(StreamError::Text { problem: TextProblem::NotText, .. }) => say(IF_PACKED),
        Some(StreamError::Text { problem: TextProblem::OwnAnswerColumn, .. }) => say(IF_OWN_COLUMN),
        _ => {}
    }
    1
}
