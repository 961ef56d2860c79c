//! Where cases come from: files, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clocksync::{StreamError, Summary};
use indicatif::ProgressBar;
use same_file::Handle;

use crate::exit::say;
use crate::format::Format;
use crate::{mistyped, output, progress};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The cases; each file has its own count or header [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The format of the cases: text, or a little-endian u32 each
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub input_format: Format,
}

impl Args {
    /// Opens each input in turn for `read`, and names it in any error.
    pub fn for_each(
        &self,
        output: &File,
        mut read: impl FnMut(Input) -> Result<Summary, StreamError>,
    ) -> Result<()> {
        let expected = match self.input_format {
            Format::Text => "cases: 16 hours (12, 3, 6 or 9) a line",
            Format::Packed => "packed boards",
        };
        let standard_input = [PathBuf::from("-")];
        let paths = if self.files.is_empty() { &standard_input[..] } else { &self.files };
        refuse_to_read_back(paths, output)?;
        for path in paths {
            let input = Input::open(path, expected).map_err(|error| {
                match mistyped::hours(&self.files) {
                    Some(hint) => anyhow!("{error:#}{hint}"),
                    None => error,
                }
            })?;
            let name = input.name.clone();
            read(input).map_err(|error| name.blame(error))?;
        }
        Ok(())
    }
}

/// Answers that go into an input would be read back as cases, or have wiped it out already.
fn refuse_to_read_back(inputs: &[PathBuf], output: &File) -> Result<()> {
    if length_of(output).is_none() {
        return Ok(());
    }
    let output = Handle::from_file(output.try_clone()?)?;
    // Opening anything but a regular file could block.
    for path in inputs.iter().filter(|&path| path == Path::new("-") || path.is_file()) {
        let input = if path == Path::new("-") { Handle::stdin() } else { Handle::from_path(path) };
        ensure!(
            !input.is_ok_and(|input| input == output),
            "the input {path:?} is the same file as the output, which `>` empties and `>>` grows; \
             write to another file, or give `solve` the flag `-o FILE`"
        );
    }
    Ok(())
}

/// The length of a regular file.
fn length_of(file: &File) -> Option<u64> {
    file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
}

/// What messages call an input. Standard input needs no name.
#[derive(Clone)]
pub struct Name(pub Option<String>);

impl Name {
    /// The name to put before an error, unless the fault is the output's.
    pub fn for_error(&self, error: &StreamError) -> Option<&str> {
        self.0.as_deref().filter(|_| !matches!(error, StreamError::Write(_)))
    }

    fn blame(&self, error: StreamError) -> anyhow::Error {
        match self.for_error(&error) {
            Some(name) => anyhow::Error::new(error).context(name.to_owned()),
            None => error.into(),
        }
    }
}

pub struct Input {
    pub name: Name,
    pub file: File,
    /// What a regular file had when it was opened.
    pub length: Option<u64>,
    /// It is advanced by each read.
    pub bar: Option<ProgressBar>,
    bytes_read: u64,
}

impl Input {
    /// Opens a file, or standard input for `-`. A person at a terminal is told what is `expected`.
    pub fn open(path: &Path, expected: &str) -> Result<Self> {
        let name = Name((path != Path::new("-")).then(|| format!("{path:?}")));
        let file = match &name.0 {
            Some(name) => File::open(path).with_context(|| format!("cannot open {name}"))?,
            None => output::as_file(io::stdin()).context("cannot open standard input")?,
        };
        if file.is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
            say(format!("waiting for {expected}. {end} ends; --help says more."));
        }
        Ok(Self { name, length: length_of(&file), file, bar: None, bytes_read: 0 })
    }

    /// There is no bar where it would mix with the `output`, or with cases being typed.
    pub fn progress(&self, output: &File) -> Option<ProgressBar> {
        let wanted =
            io::stderr().is_terminal() && !output.is_terminal() && !self.file.is_terminal();
        wanted.then(|| match self.length {
            Some(_) => {
                progress::bar(self.length, "{wide_bar} {bytes} of {total_bytes}, {eta} left")
            }
            None => progress::bar(None, "{spinner} {bytes} read, {bytes_per_sec}"),
        })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        if let (0, Some(expected)) = (length, self.length.filter(|_| !buffer.is_empty()))
            && self.file.stream_position()? < expected
        {
            return Err(io::Error::other("the file was cut short while it was read"));
        }
        let read_now = self.bytes_read..self.bytes_read + length as u64;
        self.bytes_read = read_now.end;
        self.bar.iter().for_each(|bar| progress::advance(bar, length as u64));
        // A wider pipe stalls less often, but counts against the user's quota, so only a large
        // input gets one. Where this fails, as on a file, nothing is lost.
        #[cfg(target_os = "linux")]
        if read_now.contains(&(1 << 20)) {
            let _ = nix::fcntl::fcntl(&self.file, nix::fcntl::F_SETPIPE_SZ(1 << 20));
        }
        Ok(length)
    }
}
