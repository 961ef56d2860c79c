//! What `solve` does while its inputs are read: it shows the progress, and widens a busy pipe.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressDrawTarget};

use crate::{input, progress};

/// A wider pipe stalls less often, but counts against the user's quota, so only an input of this
/// many bytes gets one.
const WIDE_PIPE: u64 = 1 << 20;

pub struct Reading {
    bar: Option<ProgressBar>,
    input: Mutex<Input>,
}

/// The input that is being read.
#[derive(Default)]
struct Input {
    /// Until it has been widened.
    file: Option<File>,
    bytes_read: u64,
    is_typed: bool,
}

impl Reading {
    /// There is no bar where it would mix with the `output`.
    pub fn new(inputs: &input::Args, output: &File) -> Self {
        let bar =
            (io::stderr().is_terminal() && !output.is_terminal()).then(|| match inputs.length() {
                length @ Some(_) => {
                    progress::bar(length, "{wide_bar} {bytes} of {total_bytes}, {eta} left")
                }
                None => progress::bar(None, "{spinner} {bytes} read, {bytes_per_sec}"),
            });
        Self { bar, input: Mutex::default() }
    }

    pub fn start(&self, file: &File) {
        let input =
            Input { file: file.try_clone().ok(), bytes_read: 0, is_typed: file.is_terminal() };
        if let Some(bar) = self.bar.as_ref().filter(|_| input.is_typed) {
            // Nor is there one while cases are typed.
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        *self.input.lock().expect("nothing panics with the lock") = input;
    }

    pub fn advance(&self, bytes: u64) {
        let mut input = self.input.lock().expect("nothing panics with the lock");
        input.bytes_read += bytes;
        if input.bytes_read > WIDE_PIPE
            && let Some(file) = input.file.take()
        {
            widen(&file);
        }
        if let Some(bar) = self.bar.as_ref().filter(|_| !input.is_typed) {
            progress::advance(bar, bytes);
        }
    }

    pub fn clear(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Where this fails, as on a regular file, nothing is lost.
fn widen(_pipe: &File) {
    #[cfg(target_os = "linux")]
    let _ = nix::fcntl::fcntl(_pipe, nix::fcntl::F_SETPIPE_SZ(WIDE_PIPE as i32));
}
