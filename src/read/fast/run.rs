//! Reads like cases with a kernel, a span at a time.
//!
//! The latest span is kept while the stream takes an odd line, such as a missing board. The kernel
//! then goes on from the next case in it, so no text is scanned twice.

use std::ops::Range;

use super::Lesson;
use crate::read::cursor::Tally;
use crate::read::form::table::Columns;
use crate::read::kernel::{CellLayout, Model, Span};
use crate::read::lexer::{Lexer, is_hour};
use crate::read::{Form, Found, Part, Place, Stream};

/// Little is wasted on a first span of this length if its cases do not match.
const FIRST_SPAN: usize = 1024;

/// The latest span of one text.
pub struct Run<'a> {
    pub span: Option<Box<Span>>,
    /// From the span's start to the end of the text.
    text: &'a [u8],
    has_matched: bool,
}

impl<'a> Run<'a> {
    /// Takes the room of an earlier run, if there was one.
    pub fn new(span: Option<Box<Span>>) -> Self {
        Self { span, text: &[], has_matched: false }
    }

    /// Forgets the span, as the model has changed.
    pub fn forget(&mut self) {
        *self = Self::new(self.span.take());
    }

    /// Reads the cases that match, and that the stream has room for. `text` starts with what the first
    /// shares with the case before it.
    pub fn read(
        &mut self,
        Lesson { model, each }: &Lesson,
        text: &'a [u8],
        stream: &Stream,
        lexer: &mut Lexer,
        found: &mut Found,
    ) -> Tally {
        let kernel = lexer.kernel.expect("only a kernel takes a turn");
        let (span, template) = (self.span.get_or_insert_default(), model.template());
        let table = match (model, stream.form()) {
            (Model::Cells(cells), Some(Form::Table(table))) => {
                Some((&cells.layout, &table.columns))
            }
            _ => None,
        };
        let table = table.filter(|(it, columns)| found.wants_places || may_hide_shift(it, columns));
        span.needs_places = table.is_some();
        let most = usize::try_from(stream.room()).unwrap_or(usize::MAX);
        // Where the text ends, counted from the start of what has been found.
        let end = (stream.tally().bytes - found.origin) as usize + text.len() - template.overlap;
        let (mut rest, mut cases) = (text, 0);
        loop {
            let first = resume(span, model, self.text, rest).unwrap_or_else(|| {
                let length = if self.has_matched { rest.len() } else { rest.len().min(FIRST_SPAN) };
                kernel.scan(model, &rest[..length], span);
                self.text = rest;
                0
            });
            let earlier = found.boards.len();
            found.boards.extend(kernel.read(model, span, first, most - cases));
            if let Some((layout, columns)) = table {
                let records = Records { text: self.text, places: &span.places()[first..], layout };
                records.look_at_cells(columns, end - self.text.len(), earlier, lexer, found);
            }
            let read = found.boards.len() - earlier;
            if read > 0 {
                let last = first + read * template.period + template.overlap - 1;
                rest = &self.text[span.place_of(last) + 1 - template.overlap..];
                cases += read;
                self.has_matched = true;
            }
            if read == 0 || read < span.room_for_cases(template, first) {
                let (bytes, cases) = ((text.len() - rest.len()) as u64, cases as u64);
                return Tally { bytes, cases, lines: cases * each.lines, ..*each };
            }
        }
    }
}

/// The code that `rest` starts with, if the span of `text` has that and may have a case after it.
fn resume(span: &Span, model: &Model, text: &[u8], rest: &[u8]) -> Option<usize> {
    let first = span.codes_before(text.len().checked_sub(rest.len())?)?;
    (span.room_for_cases(model.template(), first) > 0).then_some(first)
}

/// Whether a record with this layout [may be shifted](Columns::may_be_shifted).
fn may_hide_shift(layout: &CellLayout, columns: &Columns) -> bool {
    layout.empty_cells > 0 && columns.after_clocks() < columns.cells
}

/// Some records of a span.
#[derive(Clone, Copy)]
struct Records<'a> {
    text: &'a [u8],
    /// From the first record's first code on.
    places: &'a [u16],
    layout: &'a CellLayout,
}

impl Records<'_> {
    /// Does what needs the text of a cell. The records' boards come after `earlier` ones, and their
    /// text starts `offset` bytes into what has been found.
    fn look_at_cells(
        self,
        columns: &Columns,
        offset: usize,
        earlier: usize,
        lexer: &mut Lexer,
        found: &mut Found,
    ) {
        let mut records = found.boards.len() - earlier;
        if may_hide_shift(self.layout, columns) {
            // Where an hour follows the clocks, the stream must decide.
            let nexts = self.cells_under(columns.after_clocks()).take(records);
            records =
                nexts.take_while(|next| !is_hour(lexer.turns(&self.text[next.clone()]))).count();
            found.boards.truncate(earlier + records);
        }
        if found.wants_places {
            let cells = self.cells_under(columns.for_answers()).take(records);
            found.places.extend(cells.map(move |cell| Place::new(Part::Case, offset, cell)));
        }
    }

    /// Where each cell of a column stands in the text. The caller must stop after the records that have matched.
    #[inline(always)]
    fn cells_under(self, column: usize) -> impl Iterator<Item = Range<usize>> {
        let Self { text, places, layout } = self;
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
}
