//! Reads like cases with a kernel, a span at a time.
//!
//! The latest span is kept while the reader takes an odd line, such as a missing board. The kernel
//! then goes on from the next case in it, so no text is scanned twice.

use std::ops::Range;

use super::columns::Columns;
use crate::read::kernel::{CellLayout, Kernel, Model, Span};
use crate::read::lexer::{Lexer, is_hour};
use crate::read::{Fill, Found};

/// Little is wasted on a first span of this length if its cases do not match.
const FIRST_SPAN: usize = 1024;

/// The latest span of one text.
pub struct KernelRun<'a> {
    /// From the span's start to the end of the text.
    text: &'a [u8],
    span: &'a mut Span,
    has_matched: bool,
}

impl<'a> KernelRun<'a> {
    pub fn new(span: &'a mut Span) -> Self {
        Self { text: &[], span, has_matched: false }
    }

    /// Forgets the span, as its model has changed.
    pub fn reset(&mut self) {
        (self.text, self.has_matched) = (&[], false);
    }

    /// Reads up to `most` cases that match, and returns their length. `text` starts with what the
    /// first shares with the case before it.
    pub fn read(
        &mut self,
        (model, columns): (&Model, Option<&Columns>),
        text: &'a [u8],
        most: usize,
        lexer: &mut Lexer,
        found: &mut Found,
    ) -> usize {
        let Some(kernel) = lexer.kernel else { return 0 };
        let cells = if let Model::Cells(cells) = model { columns.zip(Some(cells)) } else { None };
        let cells =
            cells.filter(|(it, cells)| found.needs_edits() || it.may_hide_shift(&cells.layout));
        self.span.needs_places = cells.is_some();
        let (template, mut rest, mut cases) = (model.template(), text, 0);
        loop {
            let first = self.resume(model, rest).unwrap_or_else(|| self.scan(kernel, model, rest));
            let earlier = found.boards.len();
            found.boards.extend(kernel.read(model, self.span, first, most - cases));
            if let Some((columns, cells)) = cells {
                self.look_at_cells(&cells.layout, columns, (first, earlier), lexer, found);
            }
            let read = found.boards.len() - earlier;
            if read > 0 {
                let last = first + read * template.period + template.overlap - 1;
                rest = &self.text[self.span.place_of(last) + 1 - template.overlap..];
                (cases, self.has_matched) = (cases + read, true);
            }
            if read == 0 || read < self.span.room_for_cases(template, first) {
                return text.len() - rest.len();
            }
        }
    }

    /// The code that `rest` starts with, if the span has that and may have a case after it.
    fn resume(&self, model: &Model, rest: &[u8]) -> Option<usize> {
        let first = self.span.codes_before(self.text.len().checked_sub(rest.len())?)?;
        (self.span.room_for_cases(model.template(), first) > 0).then_some(first)
    }

    /// Starts a new span, and returns its first code.
    fn scan(&mut self, kernel: Kernel, model: &Model, rest: &'a [u8]) -> usize {
        let length = if self.has_matched { rest.len() } else { rest.len().min(FIRST_SPAN) };
        kernel.scan(model, &rest[..length], self.span);
        self.text = rest;
        0
    }

    /// Does what needs the text of a cell, for the records from the code `first` on, whose boards come
    /// after `earlier` ones.
    fn look_at_cells(
        &self,
        layout: &CellLayout,
        columns: &Columns,
        (first, earlier): (usize, usize),
        lexer: &mut Lexer,
        found: &mut Found,
    ) {
        let (text, places) = (self.text, &self.span.places()[first..]);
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
    layout: &CellLayout,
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
