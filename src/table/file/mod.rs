//! The exported table, format 1, as `docs/embedding.md` specifies it.

mod error;

use std::fmt;
use std::io::{self, Read, Write};

pub use error::TableFileError;

use super::{Table, checksum, entry, flat, vectorised};
use crate::board::Board;
use crate::rules::PRESS_VECTORS;

const MAGIC: &[u8; 7] = b"CLOCKTB";
const VERSION: u8 = b'1';
const FILE_BYTES: usize = 16 + 4 * PRESS_VECTORS;

const TAG_SHIFT: u32 = 20;
const PRESSES: u32 = 0x1F;
const UNUSED: u32 = (1 << TAG_SHIFT) - 1 - PRESSES;

/// A table in the form that `clocksync export --format bin` writes.
///
/// ```
/// use clocksync::{Board, Table, TableFile};
///
/// let mut bytes = Vec::new();
/// TableFile::built_in().write(&mut bytes)?;
/// let table = TableFile::read(&bytes[..])?;
/// assert_eq!(table.min_presses(Board::from_bits(0b11_11_11)), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct TableFile(Box<[u32; PRESS_VECTORS]>);

impl TableFile {
    /// This crate's own table.
    pub fn built_in() -> Self {
        Self::of(flat::entries().map(|(board, presses)| checksum::word(board.bits(), presses)))
    }

    /// Reads a table, and checks its form and checksum. [`verify`](crate::verify()) checks more.
    ///
    /// # Errors
    ///
    /// A failed read, or bytes that are not one whole, undamaged table of a known version.
    pub fn read(input: impl Read) -> Result<Self, TableFileError> {
        let mut bytes = Vec::new();
        input.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(TableFileError::Read)?;
        let cut = TableFileError::Cut { bytes: bytes.len() };
        match bytes.strip_prefix(MAGIC) {
            None => return Err(TableFileError::NotATable),
            Some(&[version, ..]) if version != VERSION => {
                return Err(TableFileError::UnknownVersion { version });
            }
            Some(_) => {}
        }
        let [_, _, count, checksum, words @ ..] = bytes.as_chunks().0 else { return Err(cut) };
        let [entries, checksum] = [*count, *checksum].map(u32::from_le_bytes);
        if entries != PRESS_VECTORS as u32 {
            Err(TableFileError::WrongSize { entries })
        } else if bytes.len() < FILE_BYTES {
            Err(cut)
        } else if bytes.len() > FILE_BYTES {
            Err(TableFileError::TrailingBytes)
        } else if checksum != crc32fast::hash(words.as_flattened()) {
            Err(TableFileError::WrongChecksum)
        } else {
            Self::of(words.iter().copied().map(u32::from_le_bytes)).without_stray_bits()
        }
    }

    fn of(words: impl Iterator<Item = u32>) -> Self {
        Self(Vec::from_iter(words).try_into().expect("there is a word for each slot"))
    }

    fn without_stray_bits(self) -> Result<Self, TableFileError> {
        match self.0.iter().position(|word| word & UNUSED != 0) {
            Some(slot) => Err(TableFileError::StrayBits { board: decode(slot, self.0[slot]).0 }),
            None => Ok(self),
        }
    }

    /// Writes the table.
    ///
    /// # Errors
    ///
    /// A failed write.
    pub fn write(&self, mut output: impl Write) -> io::Result<()> {
        let body: Vec<u8> = self.0.iter().flat_map(|word| word.to_le_bytes()).collect();
        let [count, checksum] = [self.0.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        output.write_all(&[&MAGIC[..], &[VERSION], &count, &checksum].concat())?;
        output.write_all(&body)
    }

    /// The 1,048,576 entries as the file stores them, for writing in another language's syntax.
    pub fn words(&self) -> &[u32] {
        &self.0[..]
    }
}

fn decode(slot: usize, word: u32) -> (Board, u8) {
    (Board::from_bits(entry::board(slot, (word >> TAG_SHIFT) as u16)), (word & PRESSES) as u8)
}

/// The answer for a board, given the word in its slot.
#[inline(always)]
fn answer(board: Board, word: u32) -> Option<u8> {
    (word >> TAG_SHIFT == entry::tag(board.bits()).into()).then_some((word & PRESSES) as u8)
}

impl Table for TableFile {
    fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
        self.0.iter().enumerate().map(|(slot, &word)| decode(slot, word))
    }

    #[inline]
    fn min_presses(&self, board: Board) -> Option<u8> {
        answer(board, self.0[entry::slot(board.bits())])
    }

    fn min_presses_batch(&self, boards: &[Board], answers: &mut [Option<u8>]) {
        assert_eq!(boards.len(), answers.len(), "each board needs one answer");
        vectorised(
            #[inline(always)]
            || flat::look_up_in(|slot| self.0[slot], boards, answers, answer),
        );
    }
}

/// Leaves out the million entries.
impl fmt::Debug for TableFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableFile").finish_non_exhaustive()
    }
}
