//! Cuts an input into chunks of whole lines, or of whole packed boards.

use std::io::{self, Read};

use super::error::MAX_LINE;

/// The most bytes asked of one read. They are still in the cache when they are parsed.
const READ_SIZE: usize = 512 << 10;

/// Room for a chunk. Only the pages that a chunk reaches are ever touched.
pub struct Buffer(Vec<u8>);

impl Default for Buffer {
    fn default() -> Self {
        Self(vec![0; MAX_LINE + READ_SIZE])
    }
}

pub struct Chunks<R> {
    input: R,
    by_lines: bool,
    /// The start of a line or board whose end has not been read yet.
    unfinished: Vec<u8>,
    /// The last chunk ended in CR, so an LF that comes next is part of that line end.
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Chunks<R> {
    pub fn new(input: R, by_lines: bool) -> Self {
        Self { input, by_lines, unfinished: Vec::new(), after_cr: false, ended: false }
    }

    /// Waits for no more than one line or board, so that a co-process gets its answer.
    ///
    /// Only the last chunk can end anywhere else: where the input does, or inside a line
    /// that is already too long.
    pub fn next<'a>(&mut self, buffer: &'a mut Buffer) -> io::Result<Option<&'a [u8]>> {
        if self.ended {
            return Ok(None);
        }
        let buffer = &mut buffer.0[..];
        let mut filled = self.unfinished.len();
        buffer[..filled].copy_from_slice(&self.unfinished);
        let mut start = 0;
        let end = loop {
            let fresh = filled;
            filled += self.read(&mut buffer[fresh..][..READ_SIZE])?;
            if std::mem::take(&mut self.after_cr) && buffer[..filled].starts_with(b"\n") {
                start = 1;
            }
            if let Some(end) = self.last_border(&buffer[..filled], fresh) {
                break end;
            }
            if filled == fresh || filled > MAX_LINE {
                self.ended = true;
                break filled;
            }
        };
        self.after_cr = self.by_lines && end == filled && buffer[..end].ends_with(b"\r");
        buffer[end..filled].clone_into(&mut self.unfinished);
        Ok(Some(&buffer[start..end]))
    }

    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.input.read(space) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect_err(|_| self.ended = true),
            }
        }
    }

    /// Where the last whole line or board ends. None ends before `fresh`.
    fn last_border(&self, bytes: &[u8], fresh: usize) -> Option<usize> {
        if self.by_lines {
            memchr::memrchr2(b'\n', b'\r', &bytes[fresh..]).map(|at| fresh + at + 1)
        } else {
            Some(bytes.len() / 4 * 4).filter(|&end| end > 0)
        }
    }
}
