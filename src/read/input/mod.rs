//! Reads inputs on one thread, and hands their bytes to a [`Reader`] as they arrive.
//!
//! ```text
//! for each file:    open, decode, read_past(its end), finish, close
//! ```

mod buffer;
mod watched;

use std::fs::File;
use std::io::{self, Read};

pub use buffer::Buffer;
pub use watched::Watched;

use super::{BatchError, Found, Kernel, Reader, StreamError, Summary};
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
    mut input: impl Read,
    format: Format,
    mut each: impl FnMut(&[Board]) -> io::Result<()>,
) -> Result<Summary, StreamError> {
    let mut reader = Reader::new(format, Kernel::detect());
    read_boards(&mut input, format, &mut reader, &mut each).map_err(|fault| fault.error)?;
    Ok(reader.summary())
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
    let mut reader = Reader::new(format, Kernel::detect());
    in_turn(files, |file| {
        read_boards(&mut Watched::new(file, &|_| {}), format, &mut reader, &mut each)
    })?;
    Ok(reader.summary())
}

/// Opens each file, reads it and closes it.
pub fn in_turn(
    files: impl IntoIterator<Item = io::Result<File>>,
    mut read: impl FnMut(&File) -> Result<(), BatchError>,
) -> Result<(), BatchError> {
    files.into_iter().enumerate().try_for_each(|(input, file)| {
        read(&file.map_err(|error| StreamError::Open(error).in_input(input))?)
    })
}

/// Reads one input to its end.
fn read_boards(
    input: &mut dyn Read,
    format: Format,
    reader: &mut Reader,
    each: &mut dyn FnMut(&[Board]) -> io::Result<()>,
) -> Result<(), BatchError> {
    let (_, mut input) =
        Encoding::decode(input, format, false).map_err(|it| reader.failed_read(it))?;
    let (mut found, number) = (Found::default(), reader.stream.input());
    let mut hand_over = |found: &mut Found, outcome: Result<(), BatchError>| {
        let outcome = found.refuse_gaps().and(outcome);
        let handed =
            each(&found.boards).map_err(|error| StreamError::Write(error).in_input(number));
        found.clear();
        handed.and(outcome)
    };
    read_past(u64::MAX, &mut input, |chunk| {
        let outcome = reader.read(chunk, &mut found);
        hand_over(&mut found, outcome)
    })?;
    let outcome = reader.finish(&mut found);
    reader.start_next_input();
    hand_over(&mut found, outcome)
}

/// Gives `each` the outcome of each read, until more than `limit` bytes have come. Returns whether they did.
pub fn read_past(
    limit: u64,
    input: &mut dyn Read,
    mut each: impl FnMut(io::Result<&[u8]>) -> Result<(), BatchError>,
) -> Result<bool, BatchError> {
    let room = limit.clamp(SHORT_READ, CHUNK as u64) as usize;
    let (mut buffer, mut bytes) = (Buffer::new(room), 0);
    while bytes <= limit {
        match read_some(|| input.read(&mut buffer)) {
            Ok(0) => return Ok(false),
            outcome => {
                bytes += *outcome.as_ref().unwrap_or(&0) as u64;
                each(outcome.map(|length| &buffer[..length]))?;
            }
        }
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
