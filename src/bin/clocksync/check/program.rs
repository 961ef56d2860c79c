//! The program under test, and whatever that starts: a process group on Unix, and a job on Windows.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader};
use std::process::ExitStatus;

use anyhow::{Result, anyhow};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::mistyped;

/// Dropping it ends them all.
pub struct Program(Box<dyn ChildWrapper>);

impl Program {
    /// Also gives its standard output and standard error.
    pub fn start(words: &[OsString], input: File) -> Result<(Self, [PipeReader; 2])> {
        let ((output, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?);
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command.args(&words[1..]).stdin(input).stdout(stdout).stderr(stderr);
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn().map_err(|error| {
            let hint = mistyped::program(words).unwrap_or_default();
            anyhow!("cannot run {:?}: {error}{hint}", words[0])
        })?;
        Ok((Self(child), [output, errors]))
    }

    /// How the program itself has ended, even if what it started goes on.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Program {
    /// These fail only where there is nothing left to end.
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        // The program may have left its group.
        let _ = self.0.inner_mut().kill();
    }
}
