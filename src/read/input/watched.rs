//! A file that reports how much is read from it, and notices if it is cut short.

use std::fs::File;
use std::io::{self, Read, Seek};

use crate::regular_file;

#[derive(Clone, Copy)]
pub struct Watched<'a> {
    pub file: &'a File,
    pub progress: &'a (dyn Fn(u64) + Sync),
    /// What a regular file had at the start.
    pub length: Option<u64>,
}

impl<'a> Watched<'a> {
    pub fn new(file: &'a File, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { file, progress, length: regular_file::length(file) }
    }

    /// Checks that the file may end at this position.
    pub fn check_end(&self, position: u64) -> io::Result<()> {
        let cut = || io::Error::other("the file was cut short while it was read");
        if Some(position) < self.length { Err(cut()) } else { Ok(()) }
    }
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        if length == 0 && !buffer.is_empty() && self.length.is_some() {
            let position = self.file.stream_position()?;
            self.check_end(position)?;
        }
        (self.progress)(length as u64);
        Ok(length)
    }
}
