//! The forms of input, and one step in each.
//!
//! A step starts between two cases and ends between two cases. It says what it passed, and leaves
//! what that means to the [stream](super::stream). It keeps nothing, so if the text ends too soon,
//! the same step is simply taken again when more has come.
//!
//! ```text
//! 12 9 3 12     one step: Cases
//! 6 6 9 3
//! 12 9 12 9
//! 12 12 6 6
//! -------       one step: Line(Border)
//! # done        one step: Line(Nothing)
//! ```

pub mod census;
pub mod diagnose;
pub mod drawn;
pub mod empty_cells;
pub mod hours;
pub mod renaming;
pub mod table;

use std::ops::Range;

pub use hours::Hours;
pub use table::{ANSWERS, Table, clock_columns};

use super::cursor::Cursor;
use super::lexer::{Extent, Halt, Lexer};
use crate::board::Board;
use crate::rules::CLOCKS;

#[derive(Clone)]
pub enum Form {
    /// A header names the clocks.
    Table(Table),
    /// With no header, the hours stand in order.
    Hours(Hours),
    /// Little-endian `u32` boards.
    Packed,
}

pub struct Step {
    pub item: Item,
    /// In a record, a header or a rule: the cell under `presses`, or else the last one that has a
    /// name. It is counted from the start of the step.
    pub cell: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
pub enum Item {
    /// A case, or the cases that share a row. Their last row has so many values.
    Cases {
        last_row: usize,
    },
    Line(Line),
    /// The table's own header, again or for the first time.
    Header,
    /// Dashes in each of a table's columns.
    Rule,
    /// `(3 rows)`
    Footer {
        count: u64,
    },
    /// A row of so many words after the counted cases.
    Prose {
        words: usize,
        hours: usize,
    },
}

/// The kinds of line that hold no board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    /// A comment, some brackets, or the rest of a line after its cases.
    Nothing,
    Blank,
    /// So many spaces that they could part the empty values in a grid's row.
    FewSpaces,
    /// So many spaces that they could part 16 empty values.
    Spaces,
    /// With no header, a comment after as many spaces as [`Spaces`](Self::Spaces) has.
    CommentAfterSpaces,
    /// A comment or a spreadsheet's error cell, such as `#NV`.
    UnclearHash,
    /// `+---+`
    Border,
    /// `~~~`
    Fence,
    /// With no header, `--- ---`: a border in several words.
    BrokenBorder,
    /// `,,...,`, with a cell for each clock.
    EmptyCells,
    /// With no header, `,,,` or `"" ""`.
    FewEmptyCells,
    /// Under a header, so many empty cells as no record has.
    OddEmptyCells(usize),
    /// `""`, or another empty string alone on its line.
    EmptyQuotes,
    /// `a7,,...,`: a record with some text, whose clocks are all empty.
    EmptyClocks,
    /// A missing word alone, or in each clock's place.
    Null,
    /// A missing word alone on its line, in the outermost list.
    NullInList,
    /// So many missing words in the outermost list, which share a line with each other or with a bracket.
    NullsInList(u64),
    /// Sixteen missing words in the outermost list, with no inner list on their line.
    RowOfNullsInList,
    /// An inner list of 16 missing words, each on a line.
    ListOfNulls,
}

/// The values in a row of the usual grid.
const GRID_ROW: usize = 4;

impl Line {
    /// The kind of a line that has only white space.
    #[inline]
    fn of_white_space(line: &[u8]) -> Self {
        let values_parted = 1 + String::from_utf8_lossy(line).matches(char::is_whitespace).count();
        match values_parted {
            ..GRID_ROW => Self::Blank,
            GRID_ROW..CLOCKS => Self::FewSpaces,
            _ => Self::Spaces,
        }
    }
}

impl From<Item> for Step {
    #[inline(always)]
    fn from(item: Item) -> Self {
        Self { item, cell: None }
    }
}

impl Form {
    /// Moves past the next item, and appends any boards that it has. At a fault, the cursor is left on
    /// the row that has it.
    #[inline(always)]
    pub fn step(
        &self,
        lexer: &mut Lexer,
        at: &mut Cursor,
        boards: &mut Vec<Board>,
    ) -> Result<Step, Halt> {
        match self {
            Self::Table(table) => table.step(lexer, at, boards),
            Self::Hours(hours) => hours.step(lexer, at, boards).map(Step::from),
            Self::Packed => step_packed(at, boards).map(Step::from),
        }
    }
}

/// Takes every whole board that has arrived.
#[inline(never)]
fn step_packed(at: &mut Cursor, boards: &mut Vec<Board>) -> Result<Item, Halt> {
    let (whole @ [_, ..], _) = at.text.bytes.as_chunks() else { return Err(Halt::Starved) };
    boards.extend(whole.iter().map(|&bytes| Board::from_bits(u32::from_le_bytes(bytes))));
    at.pass(Extent { bytes: size_of_val(whole), ..Extent::default() });
    at.tally.cases += whole.len() as u64;
    Ok(Item::Cases { last_row: CLOCKS })
}
