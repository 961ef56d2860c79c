//! Where cases come from: files, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clocksync::{BatchError, StreamError};
use same_file::Handle;

use crate::exit::say;
use crate::format::Format;
use crate::{mistyped, output, regular_file};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The cases; each file has its own count or header [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub files: Vec<PathBuf>,
    /// The format of the cases: text, or a little-endian u32 each
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub input_format: Format,
}

impl Args {
    /// Opens each input when it is asked for.
    pub fn open_in_turn(&self) -> impl Iterator<Item = io::Result<File>> {
        let expected = match self.input_format {
            Format::Text => "cases: 16 hours (12, 3, 6 or 9) a line",
            Format::Packed => "packed boards",
        };
        let with_hint = |error| match mistyped::hours(&self.files) {
            Some(hint) => anyhow!("{error:#}{hint}"),
            None => error,
        };
        let open = move |path: &PathBuf| open(path, expected).map_err(with_hint);
        self.files.iter().map(move |path| open(path).map_err(io::Error::other))
    }

    /// The name to put before an error, unless that has it already or the fault is the output's.
    pub fn name_for(&self, input: usize, error: &StreamError) -> Option<String> {
        name(&self.files[input])
            .filter(|_| !matches!(error, StreamError::Open(_) | StreamError::Write(_)))
    }

    pub fn blame(&self, BatchError { input, error, .. }: BatchError) -> anyhow::Error {
        match self.name_for(input, &error) {
            Some(name) => anyhow::Error::new(error).context(name),
            None => error.into(),
        }
    }

    /// Answers that go into an input would be read back as cases, or have wiped it out already.
    pub fn refuse_to_read_back(&self, output: &File) -> Result<()> {
        let Some(input) = self.same_as(output) else { return Ok(()) };
        bail!(
            "the input {input:?} is the same file as the output, which `>` empties and `>>` grows; \
             write to another file, or update a table with `--append FILE -o FILE`"
        )
    }

    /// The first input that is this regular file.
    pub fn same_as(&self, file: &File) -> Option<&Path> {
        regular_file::length(file)?;
        let file = Handle::from_file(file.try_clone().ok()?).ok()?;
        self.files.iter().map(PathBuf::as_path).find(|&path| {
            let input = open_early(path).and_then(|input| Handle::from_file(input).ok());
            input.is_some_and(|input| input == file)
        })
    }

    /// The inputs' length in all, if each is a regular file.
    pub fn length(&self) -> Option<u64> {
        self.files.iter().map(|path| regular_file::length(&open_early(path)?)).sum()
    }
}

/// What messages call an input. Standard input needs no name.
fn name(path: &Path) -> Option<String> {
    (path != Path::new("-")).then(|| format!("{path:?}"))
}

/// Opens a file, or standard input for `-`. A person at a terminal is told what is `expected`.
pub fn open(path: &Path, expected: &str) -> Result<File> {
    let file = match name(path) {
        Some(name) => File::open(path).with_context(|| format!("cannot open {name}"))?,
        None => output::as_file(io::stdin()).context("cannot open standard input")?,
    };
    if file.is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
        say(format!("waiting for {expected}. {end} ends; --help says more."));
    }
    Ok(file)
}

/// Opens an input ahead of its turn, unless that could block, as it could on a named pipe.
fn open_early(path: &Path) -> Option<File> {
    match name(path) {
        Some(_) => path.is_file().then(|| File::open(path).ok())?,
        None => output::as_file(io::stdin()).ok(),
    }
}
