//! The cell kernel, which reads records whatever their ids and notes hold.
//!
//! Every record of a table has the same number of cells. So if each cell becomes one byte, its *code*,
//! the records have a fixed period. A span of text takes three passes. Here they are on a table
//! with an id, two clocks and a note:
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
//! 1. **[Classify](classify).** Each byte gets the [code](codes) of the cell that would follow it if
//!    it were a separator: drawn here as its quarter turns, or `?` for no hour. `L` marks a line end.
//!    A mask shows the true [separators], and ends at anything that only the lexer can read.
//! 2. **Close the gaps.** Each 16 bits of the mask make a shuffle, which keeps their codes.
//! 3. **Match** the [`template`](super::template). Only a record's first code and the next
//!    record's may have an `L`, so one that has lost a cell, or gained one, never matches.
//!
//! Where runs of spaces part the cells, a cell's code stands on its own first byte instead, and
//! a line end is a code by itself. So any spaces may start or end a line.

mod classify;
mod codes;
mod separators;
mod span;

pub use codes::Spelling;
pub use span::Span;

use super::tables::members;
use super::template::{Expected, Template};
use super::vector::Lane;
use crate::rules::CLOCKS;
use codes::{EMPTY, LINE_END, TURNS};

/// How the records of a table are cut.
#[derive(Clone, Copy)]
pub struct Layout {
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
    pub layout: Layout,
    /// Whether a span must tell where each cell stands, which takes time.
    pub needs_places: bool,
    spellings: Vec<Spelling>,
    /// The bytes that may come after a cell.
    endings: Lane,
    template: Template,
}

impl Layout {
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
    pub fn new(layout: Layout, spellings: Vec<Spelling>) -> Option<Self> {
        let period = layout.period();
        let mut expected = vec![Expected { byte: 0, fixed_bits: LINE_END }; period + 1];
        let empty = Expected { byte: EMPTY, fixed_bits: LINE_END | EMPTY };
        expected[period - layout.empty_cells..period].fill(empty);
        (expected[0].byte, expected[period].byte) = (LINE_END, LINE_END);
        let hours = layout.clocks.map(|column| layout.code_of(column));
        let template = Template::new(&expected, hours, period, TURNS)?;
        let endings = members(&[layout.delimiter, b'\r', b'\n']);
        Some(Self { layout, needs_places: false, spellings, endings, template })
    }
}
