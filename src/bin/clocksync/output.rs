//! Standard output.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
#[cfg(not(windows))]
use std::os::fd::AsFd as Handle;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Handle;

use anyhow::{Context, Result, ensure};

/// A standard stream as a file. The streams of `std::io` hide that one is open the wrong way round.
pub fn as_file(stream: impl Handle) -> io::Result<File> {
    #[cfg(not(windows))]
    let handle = stream.as_fd();
    #[cfg(windows)]
    let handle = stream.as_handle();
    handle.try_clone_to_owned().map(File::from)
}

pub fn stdout_file() -> Result<File> {
    as_file(io::stdout()).context("cannot write the output")
}

#[cfg(not(windows))]
pub use stdout_file as stdout;

/// A console shows `explain`'s arrows only through this stream.
#[cfg(windows)]
pub fn stdout() -> Result<io::Stdout> {
    Ok(io::stdout())
}

pub fn refuse_binary_on_terminal(is_binary: bool, output: &impl IsTerminal) -> Result<()> {
    ensure!(
        !(is_binary && output.is_terminal()),
        "will not write binary output to a terminal; send it to a file or a pipe"
    );
    Ok(())
}

/// Runs `write` on a buffer over `output`, and flushes it.
pub fn buffered<W: Write>(
    output: W,
    write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> Result<()> {
    let mut output = BufWriter::with_capacity(64 << 10, output);
    write(&mut output).and_then(|()| output.flush()).context("cannot write the output")
}

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    buffered(stdout()?, |out| out.write_all(text.as_ref()))
}
