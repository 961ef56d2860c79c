//! The cell kernel, which reads records whatever their ids and notes hold.
//!
//! Every record of a table has the same number of cells. So if each cell becomes one byte, its *code*,
//! the records have a fixed period. Here is a table with an id, two clocks and a note:
//!
//! ```text
//! text       \n  a  7  ,  1  2  ,  9  ,  x  \n  b  ,  3  ,  6  ,  \n
//! codes      L?        0        3     ?     L?     1     2     ?  L?    shown where they are kept
//! kept        1  0  0  1  0  0  1  0  1  0   1  0  1  0  1  0  1   1
//!
//! closed     L? 0 3 ?   L? 1 2 ?   L?
//! template   L  _ _ *   L                                               _ is an hour, * any cell
//! ```
//!
//! Each byte gets the [code](codes) of the cell that would follow it if it were a separator: drawn
//! here as its quarter turns, or `?` for no hour. `L` marks a line end. Only the codes of the true
//! [separators] are kept. In the template, only a record's first code and the next record's may have
//! an `L`, so a record that has lost a cell, or gained one, never matches.
//!
//! Where runs of spaces part the cells, a cell's code stands on its own first byte instead, and
//! a line end is a code by itself. So any spaces may start or end a line.

mod classify;
mod codes;
mod separators;

pub use codes::Spelling;

use super::lanes::{Lane, members};
use super::template::{Expected, Template};
use crate::rules::CLOCKS;
use codes::{EMPTY, LINE_END, TURNS};

/// How the records of a table are cut.
#[derive(Clone, Copy)]
pub struct CellLayout {
    /// A space stands for any run of spaces.
    pub delimiter: u8,
    /// Each clock's column.
    pub clocks: [usize; CLOCKS],
    pub cells: usize,
    /// So many of the last cells must be empty.
    pub empty_cells: usize,
    /// Whether every record ends in CR CR LF. If not, each may end in LF or in CRLF.
    pub has_two_crs: bool,
}

/// What the records of one table have in common.
pub struct Cells {
    pub layout: CellLayout,
    spellings: Vec<Spelling>,
    /// The bytes that may come after a cell.
    endings: Lane,
    pub(super) template: Template,
}

impl CellLayout {
    #[inline]
    pub fn is_spaced(&self) -> bool {
        self.delimiter == b' '
    }

    /// The place of a column's code among those of its record.
    #[inline]
    pub fn code_of(&self, column: usize) -> usize {
        column + usize::from(self.is_spaced())
    }

    /// The number of codes in a record.
    #[inline]
    pub fn period(&self) -> usize {
        self.code_of(self.cells)
    }
}

impl Cells {
    /// Fails if the records have too many cells.
    pub fn new(layout: CellLayout, spellings: Vec<Spelling>) -> Option<Self> {
        let period = layout.period();
        let mut expected = vec![Expected { byte: 0, fixed_bits: LINE_END }; period + 1];
        let empty = Expected { byte: EMPTY, fixed_bits: LINE_END | EMPTY };
        expected[period - layout.empty_cells..period].fill(empty);
        (expected[0].byte, expected[period].byte) = (LINE_END, LINE_END);
        let hours = layout.clocks.map(|column| layout.code_of(column));
        let template = Template::new(&expected, hours, period, TURNS)?;
        let endings = members(&[layout.delimiter, b'\r', b'\n']);
        Some(Self { layout, spellings, endings, template })
    }
}
