//! Standard output.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result, ensure};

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
