//! Where cases come from: a file, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clocksync::Summary;

use crate::exit::say;
use crate::format::Format;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The cases [default: standard input]
    file: Option<PathBuf>,
    /// The format of the cases: the judge's text, or a little-endian u32 each
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub input: Format,
}

pub struct Input {
    pub reader: Box<dyn Read + Send>,
    /// The length, if it is known.
    pub bytes: Option<u64>,
    pub is_terminal: bool,
}

impl Args {
    pub fn open(&self) -> Result<Input> {
        let expected = match self.input {
            Format::Text => "cases: 16 hours (12, 3, 6 or 9) a line",
            Format::Packed => "packed boards",
        };
        open(self.file.as_deref(), expected)
    }
}

/// Opens the file, or standard input if there is none or it is `-`.
/// A person at a terminal is told what is `expected`.
pub fn open(path: Option<&Path>, expected: &str) -> Result<Input> {
    if let Some(path) = path.filter(|path| *path != Path::new("-")) {
        let file = File::open(path).with_context(|| format!("cannot open {path:?}"))?;
        let bytes = file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        return Ok(Input { bytes, is_terminal: file.is_terminal(), reader: Box::new(file) });
    }
    // A wider pipe stalls less often. Where this fails, as on a file, nothing is lost.
    #[cfg(target_os = "linux")]
    let _ = nix::fcntl::fcntl(io::stdin(), nix::fcntl::F_SETPIPE_SZ(1 << 20));
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
        say(format!("waiting for {expected}. {end} ends; --help says more."));
    }
    Ok(Input { reader: Box::new(io::stdin()), bytes: None, is_terminal })
}

pub fn warn_of_ignored_text(summary: Summary) {
    if let Some(line) = summary.ignored_from_line {
        say(format!("warning: line {line}: ignored the text after the counted cases"));
    }
}
