//! Reads records with the cell kernel, a span at a time.
//!
//! The latest span is kept while the reader takes an odd record, such as a missing board. The kernel
//! then goes on from the next line end in it, so no text is scanned twice.

use std::ops::Range;

use super::columns::Columns;
use crate::read::kernel::{Cells, Kernel, Layout, Span};
use crate::read::lexer::{End, Extent, Lexer, is_hour};
use crate::read::{Fill, Found};

/// Little is wasted on a first span of this length if its records do not match.
const FIRST_SPAN: usize = 1024;

/// The latest span of one text.
#[derive(Default)]
pub struct CellRun<'a> {
    /// From the span's start to the end of the text.
    text: &'a [u8],
    span: Box<Span>,
    has_matched: bool,
}

impl<'a> CellRun<'a> {
    /// Reads up to `most` records that match. `text` starts with the LF above the first.
    pub fn read(
        &mut self,
        (cells, columns): (&Cells, Option<&Columns>),
        text: &'a [u8],
        most: usize,
        lexer: &mut Lexer,
        found: &mut Found,
    ) -> Extent {
        let Some(kernel) = lexer.kernel else { return Extent::default() };
        let (mut rest, mut records) = (text, 0);
        loop {
            let first = self.resume(cells, rest).unwrap_or_else(|| self.scan(kernel, cells, rest));
            let earlier = found.boards.len();
            kernel.read_records(cells, &mut self.span, first, most - records, &mut found.boards);
            if let Some(columns) = columns.filter(|_| cells.needs_places) {
                self.look_at_cells(&cells.layout, columns, (first, earlier), lexer, found);
            }
            let read = found.boards.len() - earlier;
            if read > 0 {
                rest = &self.text[self.span.place_of(first + read * cells.layout.period())..];
                (records, self.has_matched) = (records + read, true);
            }
            if read == 0 || read < self.span.room_for_records(cells, first) {
                let lines = records as u64 * (1 + u64::from(cells.layout.has_two_crs));
                return Extent { bytes: text.len() - rest.len(), lines, end: End::Line };
            }
        }
    }

    /// The code of the LF that `rest` starts with, if the span has that and may have a record after it.
    fn resume(&self, cells: &Cells, rest: &[u8]) -> Option<usize> {
        let first = self.span.line_end_at(self.text.len().checked_sub(rest.len())?)?;
        (self.span.room_for_records(cells, first) > 0).then_some(first)
    }

    /// Starts a new span, and returns its first code.
    fn scan(&mut self, kernel: Kernel, cells: &Cells, rest: &'a [u8]) -> usize {
        let length = if self.has_matched { rest.len() } else { rest.len().min(FIRST_SPAN) };
        kernel.scan(cells, &rest[..length], &mut self.span);
        self.text = rest;
        0
    }

    /// Does what needs the text of a cell, for the records from the code `first` on, whose boards come
    /// after `earlier` ones.
    fn look_at_cells(
        &self,
        layout: &Layout,
        columns: &Columns,
        (first, earlier): (usize, usize),
        lexer: &mut Lexer,
        found: &mut Found,
    ) {
        let (text, places) = (self.text, &self.span.places[first..]);
        let mut records = found.boards.len() - earlier;
        if columns.may_hide_shift(layout) {
            // Where an hour follows the clocks, the reader must decide.
            let nexts = cells_under(columns.after_clocks(), text, places, layout).take(records);
            records = nexts.take_while(|next| !is_hour(lexer.turns(&text[next.clone()]))).count();
            found.boards.truncate(earlier + records);
        }
        if found.needs_edits() {
            // Local copies stay in registers while the edits are stored.
            let (columns, table_length) = (*columns, found.table_length);
            let cells = cells_under(columns.for_answers(), text, places, layout).take(records);
            let edit = move |cell| columns.edit(text, table_length, cell, Fill::Answer);
            found.edits.extend(cells.map(edit));
        }
    }
}

/// Where each cell of a column stands in a span's text. `places` starts with a record's first code.
/// The caller must stop after the records that have matched.
#[inline(always)]
fn cells_under(
    column: usize,
    text: &[u8],
    places: &[u16],
    layout: &Layout,
) -> impl Iterator<Item = Range<usize>> {
    // A code stands on the delimiter before its cell, or between spaces on the cell's first byte.
    // The cell ends where the next code stands, less any CRs or parting spaces before that.
    let (delimiter_length, padding) = if layout.is_spaced() { (0, b' ') } else { (1, b'\r') };
    places[layout.code_of(column)..].chunks_exact(layout.period()).map(move |places| {
        let mut end = usize::from(places[1]);
        while text[end - 1] == b'\r' || text[end - 1] == padding {
            end -= 1;
        }
        usize::from(places[0]) + delimiter_length..end
    })
}
