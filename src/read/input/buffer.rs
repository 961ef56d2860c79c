//! Room to read into.

use std::ops::{Deref, DerefMut};

const PAGE: usize = 4096;

/// Starts in the middle of a page. Zen 3 copies five times as slowly to a place that is a few bytes
/// further into its page than the source is, and a large allocation starts just there.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    start: usize,
}

impl Buffer {
    pub fn new(length: usize) -> Self {
        let mut bytes = vec![0; length + PAGE];
        let start = (PAGE / 2).wrapping_sub(bytes.as_ptr().addr()) % PAGE;
        bytes.truncate(start + length);
        Self { bytes, start }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}
