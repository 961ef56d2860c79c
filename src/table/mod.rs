//! The tables that `build.rs` made, and lookups in them.

pub mod checksum;
#[expect(dead_code, reason = "only build.rs encodes entries")]
pub mod entry;
#[cfg(feature = "std")]
mod file;
pub mod flat;
#[cfg(feature = "phf")]
pub mod map;
#[cfg(feature = "phf")]
pub mod stages;

#[cfg(feature = "std")]
pub use file::{TableFile, TableFileError};
#[cfg(feature = "phf")]
pub use map::TABLE;

use crate::board::Board;

/// The fewest presses that bring every clock to 12, or `None` if no presses do.
///
/// This is one lookup: in the `phf` map with the `phf` feature, and in the flat table without it.
///
/// ```
/// use clocksync::{Board, min_presses};
///
/// assert_eq!(min_presses(Board::from_bits(0b11_11_11)), Some(1));
/// assert_eq!(min_presses(Board::from_bits(0b11)), None);
/// ```
#[inline]
pub fn min_presses(board: Board) -> Option<u8> {
    Layout::default().min_presses(board)
}

/// [`min_presses`] for each board.
///
/// In the `phf` map this is many times as fast as a loop, as the cache misses of many lookups overlap.
///
/// # Panics
///
/// If the slices differ in length.
///
/// ```
/// use clocksync::{Board, min_presses_batch};
///
/// let mut answers = [None; 2];
/// min_presses_batch(&[0b11_11_11, 0b11].map(Board::from_bits), &mut answers);
/// assert_eq!(answers, [Some(1), None]);
/// ```
#[inline]
pub fn min_presses_batch(boards: &[Board], answers: &mut [Option<u8>]) {
    Layout::default().min_presses_batch(boards, answers);
}

/// [`min_presses`] from the flat table whatever the features, as a `const fn`.
///
/// ```
/// use clocksync::{Board, min_presses_flat};
///
/// const ANSWER: Option<u8> = min_presses_flat(Board::from_bits(0b01_01_01));
/// assert_eq!(ANSWER, Some(3));
/// ```
#[inline]
pub const fn min_presses_flat(board: Board) -> Option<u8> {
    flat::min_presses(board)
}

/// A table of answers: one of this crate's, or one of your own that you want verified.
///
/// ```
/// use clocksync::{Board, Layout, Table};
///
/// assert_eq!(Layout::Flat.min_presses(Board::default()), Some(0));
/// assert_eq!(Layout::Flat.entries().count(), 1_048_576);
/// ```
pub trait Table {
    /// Every board that the table holds, with its press count, in the table's own order.
    fn entries(&self) -> impl Iterator<Item = (Board, u8)>;

    /// The table's answer for a board.
    fn min_presses(&self, board: Board) -> Option<u8>;

    /// The table's answer for each board.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    fn min_presses_batch(&self, boards: &[Board], answers: &mut [Option<u8>]) {
        assert_eq!(boards.len(), answers.len(), "each board needs one answer");
        for (&board, answer) in boards.iter().zip(answers) {
            *answer = self.min_presses(board);
        }
    }
}

/// Names a built-in [`Table`]. Both hold the same answers.
///
/// The default is the `phf` map where that feature is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The [`TABLE`] map.
    #[cfg(feature = "phf")]
    #[default]
    Phf,
    /// An array indexed by ten of the board's clocks.
    #[cfg_attr(not(feature = "phf"), default)]
    Flat,
}

impl Table for Layout {
    fn entries(&self) -> impl Iterator<Item = (Board, u8)> {
        let flat = (*self == Self::Flat).then(flat::entries);
        let entries = flat.into_iter().flatten();
        #[cfg(feature = "phf")]
        let entries = entries.chain((*self == Self::Phf).then(map::entries).into_iter().flatten());
        entries
    }

    #[inline]
    fn min_presses(&self, board: Board) -> Option<u8> {
        match self {
            #[cfg(feature = "phf")]
            Self::Phf => map::min_presses(board),
            Self::Flat => min_presses_flat(board),
        }
    }

    #[inline]
    fn min_presses_batch(&self, boards: &[Board], answers: &mut [Option<u8>]) {
        self.look_up(boards, answers, |answer| answer);
    }
}

impl Layout {
    /// A batch lookup that stores each answer as `convert` has it, which saves the caller a pass.
    #[inline]
    pub(crate) fn look_up<A>(
        self,
        boards: &[Board],
        answers: &mut [A],
        convert: impl Fn(Option<u8>) -> A,
    ) {
        assert_eq!(boards.len(), answers.len(), "each board needs one answer");
        match self {
            #[cfg(feature = "phf")]
            Self::Phf => vectorised(
                #[inline(always)]
                || map::ARRAYS.look_up(boards, Board::bits, answers, convert),
            ),
            Self::Flat => vectorised(
                #[inline(always)]
                || flat::look_up(boards, answers, convert),
            ),
        }
    }
}

/// Runs plain loops that the compiler vectorises, with the best instructions that the processor has.
#[inline(never)]
pub fn vectorised<T>(loops: impl FnOnce() -> T) -> T {
    #[cfg(feature = "std")]
    return fearless_simd::dispatch!(fearless_simd::Level::new(), _ => loops());
    #[cfg(not(feature = "std"))]
    loops()
}
