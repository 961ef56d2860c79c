//! A board, and its spelling in hours.

use core::fmt;
use core::str::FromStr;

use crate::notation::{fields, parse_turns, turns_of_hour};
use crate::rules::{self, CLOCKS, PRESS_VECTORS, SWITCHES};

/// Sixteen clocks, numbered row by row, packed into a `u32`.
///
/// Clock `i` is bits `2i` and `2i + 1`: 12 o'clock is 0, 3 is 1, 6 is 2 and 9 is 3.
/// Every `u32` is a board. The default is the solved one, 0.
///
/// ```
/// use clocksync::Board;
///
/// let board: Board = "3 6 9 12 12 12 12 12 12 12 12 12 12 12 12 12".parse()?;
/// assert_eq!(board, Board::from_bits(0b11_10_01));
/// assert!(board.to_string().starts_with("3 6 9 12"));
/// # Ok::<(), clocksync::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Board(u32);

impl Board {
    /// The board with this packing.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The board's packing.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The board whose clocks show these hours. 0 means 12.
    ///
    /// # Errors
    ///
    /// Names the first clock whose hour is not 12, 3, 6, 9 or 0.
    ///
    /// ```
    /// use clocksync::{Board, BoardError};
    ///
    /// assert_eq!(Board::from_hours([9; 16]), Ok(Board::from_bits(u32::MAX)));
    /// assert_eq!(Board::from_hours([5; 16]), Err(BoardError::BadHour { clock: 0 }));
    /// ```
    #[inline]
    pub fn from_hours(hours: [u8; 16]) -> Result<Self, BoardError> {
        let all = u128::from_le_bytes(hours);
        let (first, last) = (all as u64, (all >> 64) as u64);
        pack_hours(first, last).map(Self).map_or_else(|| Self::from_each_hour(hours), Ok)
    }

    /// The hour that each clock shows: 12, 3, 6 or 9.
    #[inline]
    pub fn hours(self) -> [u8; 16] {
        core::array::from_fn(|clock| [12, 3, 6, 9][usize::from(rules::turns(self.0, clock))])
    }

    /// The board that is solved by pressing each switch this many times.
    ///
    /// ```
    /// use clocksync::Board;
    ///
    /// let board = Board::solved_by([1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    /// assert_eq!(board.hours()[..4], [9, 9, 9, 12]);
    /// ```
    #[inline]
    pub fn solved_by(presses: [u8; 10]) -> Self {
        let undo = |board, switch| rules::unpress(board, switch, presses[switch]);
        Self((0..SWITCHES.len()).fold(0, undo))
    }

    #[cold]
    fn from_each_hour(hours: [u8; 16]) -> Result<Self, BoardError> {
        Self::from_turns(hours.into_iter().map(turns_of_hour))
    }

    fn from_turns(turns: impl Iterator<Item = Option<u32>>) -> Result<Self, BoardError> {
        let mut bits = 0;
        for (clock, turns) in turns.enumerate() {
            bits |= turns.ok_or(BoardError::BadHour { clock })? << (2 * clock);
        }
        Ok(Self(bits))
    }
}

/// Packs the hours in the bytes of two words, all at once, unless one is bad.
///
/// In base 4 the hours are 00, 03, 12, 21 and 30: the only pairs of digits that add up to 0 or 3.
/// As 3 is -1 mod 4, the quarter turns are minus the last digit.
#[inline]
fn pack_hours(first: u64, last: u64) -> Option<u32> {
    const EACH: u64 = 0x1111_1111_1111_1111;
    let nibbles = first | (last << 4);
    let (high, low) = ((nibbles >> 2) & (3 * EACH), nibbles & (3 * EACH));
    let sums = high + low;
    let wrong = ((first | last) & 0xF0F0_F0F0_F0F0_F0F0) | (sums ^ (3 * (sums & EACH)));
    let turns = low ^ ((low & EACH) << 1);
    // Neighbouring clocks join, and a multiplication lines four such pairs up in the top 16 bits.
    let pairs = turns | (turns >> 6);
    let gather = |it: u64| (it & 0x000F_000F_000F_000F).wrapping_mul(0x0001_0010_0100_1000) >> 48;
    (wrong == 0).then_some((gather(pairs) | (gather(pairs >> 4) << 16)) as u32)
}

/// Every solvable board once, worked out from its presses and not read from a table.
///
/// ```
/// assert_eq!(clocksync::solvable_boards().len(), 1_048_576);
/// ```
pub fn solvable_boards() -> impl ExactSizeIterator<Item = Board> {
    (0..PRESS_VECTORS as u32).map(|vector| {
        Board::solved_by(core::array::from_fn(|switch| (vector >> (2 * switch)) as u8 & 3))
    })
}

/// Reads 16 hours, spelled and separated as in text input.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match fields(text).count() {
            CLOCKS => Self::from_turns(fields(text).map(parse_turns)),
            found => Err(BoardError::WrongLength { found }),
        }
    }
}

/// Writes the 16 hours with a space between them, as the judge does.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, rest @ ..] = self.hours();
        write!(f, "{first}")?;
        rest.iter().try_for_each(|hour| write!(f, " {hour}"))
    }
}

/// Why some hours are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// A value is not 12, 3, 6, 9 or 0.
    BadHour {
        /// The clock with that value, from 0 to 15.
        clock: usize,
    },
    /// There are more or fewer than 16 values.
    WrongLength {
        /// How many there are.
        found: usize,
    },
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadHour { clock } => write!(f, "clock {clock} does not show 12, 3, 6 or 9"),
            Self::WrongLength { found } => write!(f, "expected {CLOCKS} hours, found {found}"),
        }
    }
}

impl core::error::Error for BoardError {}
