//! Where the threads get their chunks of input.

use std::io::{self, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::read::read_some;

/// An input that threads share.
pub trait Chunks: Sync {
    /// Claims the next chunk, and reads it into `buffer`.
    fn next(&self, buffer: &mut [u8]) -> Chunk;

    /// No more is wanted, so no thread should start to wait for it.
    fn stop(&self) {}
}

pub struct Chunk {
    /// Its place in the input, from 0.
    pub number: u64,
    pub length: usize,
    /// If the input ends after this chunk, how it ends.
    pub end: Option<io::Result<()>>,
}

/// Any reader. Threads take turns at it, and a chunk is whatever has arrived.
pub struct InTurns<R> {
    reader_and_number: Mutex<(R, u64)>,
    is_stopped: AtomicBool,
}

impl<R> InTurns<R> {
    pub fn new(reader: R) -> Self {
        Self { reader_and_number: Mutex::new((reader, 0)), is_stopped: AtomicBool::new(false) }
    }
}

impl<R: Read + Send> Chunks for InTurns<R> {
    fn next(&self, buffer: &mut [u8]) -> Chunk {
        let (reader, next) = &mut *self.reader_and_number.lock().expect("no read has panicked");
        let number = std::mem::replace(next, *next + 1);
        let is_stopped = self.is_stopped.load(Ordering::Relaxed);
        match if is_stopped { Ok(0) } else { read_some(|| reader.read(buffer)) } {
            Ok(length @ 1..) => Chunk { number, length, end: None },
            end => {
                self.stop();
                Chunk { number, length: 0, end: Some(end.map(drop)) }
            }
        }
    }

    fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}
