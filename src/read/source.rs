//! Inputs and their parsers, read on one thread.

use std::fs::File;
use std::io::{self, Read};

use super::{
    BatchError, Buffer, Carry, Found, Kernel, Parser, Purpose, StreamError, Summary, Watched,
};
use crate::board::Board;
use crate::encoding::Encoding;
use crate::format::Format;

/// The most bytes asked of one read. A chunk costs some microseconds to start and to commit.
pub const CHUNK: usize = 512 << 10;

/// This holds the opening lines and the first cases of nearly any input.
const SHORT_READ: u64 = 64 << 10;

/// Reads cases, and hands them to `each` in order, as soon as they have arrived.
///
/// # Errors
///
/// Bad input, a missing board or a failed read, once every case before it has been handed over.
/// An error from `each` ends the reading, and comes back as [`StreamError::Write`].
///
/// ```
/// use clocksync::{Board, Format, read_cases};
///
/// let text = "1\n9 9 9 12 12 12 12 12 12 12 12 12 12 12 12 12\n";
/// let mut boards = Vec::new();
/// read_cases(text.as_bytes(), Format::Text, |cases| Ok(boards.extend_from_slice(cases)))?;
/// assert_eq!(boards, [Board::from_bits(0b11_11_11)]);
/// # Ok::<(), clocksync::StreamError>(())
/// ```
pub fn read_cases(
    input: impl Read,
    format: Format,
    mut each: impl FnMut(&[Board]) -> io::Result<()>,
) -> Result<Summary, StreamError> {
    read_after(Carry::default(), input, format, &mut each).map(|carry| carry.summary)
}

/// As [`read_cases`], for files that are one batch, as in [`Solver::solve_files`](crate::Solver::solve_files).
///
/// # Errors
///
/// As for [`read_cases`], or a file that cannot be opened or is cut short while it is read.
pub fn read_files(
    files: impl IntoIterator<Item = io::Result<File>>,
    format: Format,
    mut each: impl FnMut(&[Board]) -> io::Result<()>,
) -> Result<Summary, BatchError> {
    let read =
        |file: &File, carry| read_after(carry, Watched::new(file, &|_| {}), format, &mut each);
    in_turn(files, read).map(|carry| carry.summary)
}

/// Opens each file, reads it and closes it.
pub fn in_turn(
    files: impl IntoIterator<Item = io::Result<File>>,
    mut read: impl FnMut(&File, Carry) -> Result<Carry, StreamError>,
) -> Result<Carry, BatchError> {
    files.into_iter().enumerate().try_fold(Carry::default(), |mut carry, (input, file)| {
        carry.input = input;
        let outcome = file.map_err(StreamError::Open).and_then(|file| read(&file, carry.clone()));
        outcome.map_err(|error| BatchError { input: carry.blame(&error), error })
    })
}

fn read_after(
    carry: Carry,
    input: impl Read,
    format: Format,
    mut each: impl FnMut(&[Board]) -> io::Result<()>,
) -> Result<Carry, StreamError> {
    let (_, mut input) = Encoding::decode(input, format, false).map_err(StreamError::Read)?;
    let mut parser = Parser::new(format, Purpose::Boards, Kernel::detect()).after(carry);
    read_past(u64::MAX, &mut input, &mut parser, |found| each(&found.boards))?;
    let mut found = Found::default();
    let carry = parser.finish(&mut found);
    each(&found.boards).map_err(StreamError::Write).and(carry)
}

/// Reads until more than `limit` bytes have come, and returns whether they did.
pub fn read_past(
    limit: u64,
    input: &mut impl Read,
    parser: &mut Parser,
    mut each: impl FnMut(&Found) -> io::Result<()>,
) -> Result<bool, StreamError> {
    let room = limit.clamp(SHORT_READ, CHUNK as u64) as usize;
    let (mut buffer, mut found, mut bytes) = (Buffer::new(room), Found::default(), 0);
    while bytes <= limit {
        let length =
            read_some(|| input.read(&mut buffer)).map_err(|error| parser.failed_read(error))?;
        if length == 0 {
            return Ok(false);
        }
        found.clear();
        let parsed = parser.parse(&buffer[..length], &mut found);
        each(&found).map_err(StreamError::Write).and(parsed)?;
        bytes += length as u64;
    }
    Ok(true)
}

/// Tries a read again for as long as signals interrupt it.
pub fn read_some(mut read: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match read() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
