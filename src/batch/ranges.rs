//! A regular file, of which each thread reads its own ranges, all at once.
//!
//! Mapping the file would be a little faster, but crashes if the file shrinks.

use std::io::{self, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use super::chunks::{Chunk, Chunks};
use crate::read::{Watched, read_some};

pub struct Ranges<'a> {
    input: Watched<'a>,
    /// Where the file's position stood when the first range was claimed.
    start: OnceLock<Result<u64, io::ErrorKind>>,
    claimed: AtomicUsize,
    /// Where the first range to come up short ends. So does the input, even if the file grows.
    end: Mutex<u64>,
}

impl<'a> Ranges<'a> {
    /// Takes any regular file that can be read at a given place.
    pub fn of(mut input: Watched<'a>) -> Option<Self> {
        input.length.and_then(|_| input.file.stream_position().ok())?;
        let (start, claimed, end) = (OnceLock::new(), AtomicUsize::new(0), Mutex::new(u64::MAX));
        Some(Self { input, start, claimed, end })
    }

    /// Moves the file's position past the ranges, as reading in order would have.
    pub fn catch_up(mut self) -> io::Result<()> {
        match self.end.into_inner().expect("nothing panics with the lock") {
            u64::MAX => Ok(()),
            end => self.input.file.seek(SeekFrom::Start(end)).map(drop),
        }
    }

    /// Reads range `number`, and counts its bytes in `length` even if that fails.
    fn read(&self, number: u64, buffer: &mut [u8], length: &mut usize) -> io::Result<()> {
        let position = || { self.input.file }.stream_position().map_err(|error| error.kind());
        let start = (*self.start.get_or_init(position))? + number * buffer.len() as u64;
        while *length < buffer.len() {
            let at = start + *length as u64;
            let more = read_some(|| self.input.file.read_at(&mut buffer[*length..], at))?;
            if more == 0 {
                let mut end = self.end.lock().expect("nothing panics with the lock");
                *end = at.min(*end);
                return self.input.check_end(at);
            }
            *length += more;
        }
        Ok(())
    }
}

impl Chunks for Ranges<'_> {
    fn next(&self, buffer: &mut [u8]) -> Chunk {
        let (number, mut length) = (self.claimed.fetch_add(1, Ordering::Relaxed) as u64, 0);
        let outcome = self.read(number, buffer, &mut length);
        (self.input.progress)(length as u64);
        Chunk { number, length, end: (length < buffer.len()).then_some(outcome) }
    }
}
