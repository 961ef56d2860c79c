//! What the cell kernel is told about a table. It is learnt from a few records that the lexer cuts
//! and the rules accept. Rows of 16 hours with no header count as a table too.

use std::array;

use super::Lesson;
use crate::notation::{CLOSING_BRACKETS, OPENING_BRACKETS};
use crate::read::cursor::{Edge, Tally};
use crate::read::form::table::Columns;
use crate::read::kernel::{CellLayout, Cells, Model, Spelling};
use crate::read::lexer::{Dialect, End, Lexer, Text};
use crate::read::{Form, Stream};
use crate::rules::CLOCKS;

/// The records that are learnt from.
const SAMPLE: usize = 4;

/// Each spelling is a test of every byte. With more, the lexer is as fast.
const MOST_SPELLINGS: usize = 6;

/// The digits that the kernel knows, and their quarter turns.
const DIGITS: [(&[u8], u8); 5] = [(b"12", 0), (b"0", 0), (b"3", 1), (b"6", 2), (b"9", 3)];

/// What stands before an hour's digits in its cell, and after them.
type Affixes<'a> = (&'a [u8], &'a [u8]);

/// Learns from the start of the text that the stream would read next.
pub fn learn(text: &[u8], stream: &Stream, lexer: &mut Lexer) -> Option<Lesson> {
    let (layout, affixes) = match stream.form()? {
        Form::Table(table) => sample(text, &table.columns, lexer)?,
        Form::Hours(_) => sample_rows(text, lexer)?,
        Form::Packed => return None,
    };
    let spellings = affixes.iter().map(|(prefix, suffix)| Spelling::new(prefix, suffix));
    let model = Model::Cells(Cells::new(layout, spellings.collect::<Option<_>>()?)?);
    let edge = Edge { end: End::Line, is_list_empty: false, ..stream.tally().edge };
    let lines = 1 + u64::from(layout.has_two_crs);
    Some(Lesson { model, each: Tally { lines, edge, ..Tally::default() } })
}

fn sample_rows<'a>(text: &'a [u8], lexer: &mut Lexer) -> Option<(CellLayout, Vec<Affixes<'a>>)> {
    let (line, _) = Text::partial(text).line().ok()?;
    let mut dialects = Dialect::all().filter(|it| memchr::memchr(it.delimiter, line).is_some());
    let (layout, affixes) = dialects.find_map(|dialect| {
        let clocks = array::from_fn(|clock| clock);
        let columns = Columns { dialect, clocks, answers: None, cells: CLOCKS, width: CLOCKS };
        sample(text, &columns, lexer)
    })?;
    // Brackets must be counted, which the kernel would not do.
    let brackets = [OPENING_BRACKETS, CLOSING_BRACKETS];
    let is_bracket = |&byte: &u8| brackets.as_flattened().contains(&byte.into());
    let has_bracket = |&(prefix, suffix): &Affixes| prefix.iter().chain(suffix).any(is_bracket);
    (!affixes.iter().any(has_bracket)).then_some((layout, affixes))
}

/// The layout of a `line` that is a case, if every record with that layout [fits](Columns::fits).
fn layout_of(line: &[u8], cells: usize, columns: &Columns) -> Option<CellLayout> {
    // A record that lacks the closing delimiters must not end in a blank cell, as no hour is.
    let always_fits = cells >= columns.cells || columns.after_clocks() == cells;
    always_fits.then(|| CellLayout {
        delimiter: columns.dialect.delimiter,
        clocks: columns.clocks,
        cells,
        empty_cells: cells.saturating_sub(columns.cells),
        has_two_crs: line.ends_with(b"\r\r\n"),
    })
}

/// The layout of the first case among the next few records, and how all of them spell their hours.
fn sample<'a>(
    mut text: &'a [u8],
    columns: &Columns,
    lexer: &mut Lexer,
) -> Option<(CellLayout, Vec<Affixes<'a>>)> {
    let (mut layout, mut all_affixes) = (None, Vec::new());
    for _ in 0..SAMPLE {
        let Ok(mut record) = lexer.record(Text::partial(text), columns.dialect, 1) else { break };
        let line;
        (line, text) = text.split_at(record.extent.bytes);
        if columns.case(&mut record).is_none() {
            continue;
        }
        layout = layout.or(layout_of(line, record.len(), columns));
        for range in columns.clocks.map(|column| record.range(column)) {
            let cell = &line[range];
            let cell = if columns.dialect.is_spaced() { cell.trim_ascii_start() } else { cell };
            if !all_affixes.iter().any(|&affixes| spells(affixes, cell)) {
                (all_affixes.len() < MOST_SPELLINGS).then_some(())?;
                all_affixes.push(affixes_of(cell, lexer)?);
            }
        }
    }
    Some((layout?, all_affixes))
}

fn spells((prefix, suffix): Affixes, cell: &[u8]) -> bool {
    let digits = cell.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(suffix));
    DIGITS.iter().any(|&(known, _)| digits == Some(known))
}

/// Cuts a cell around its digits, such that the lexer reads any other digits there as their hour too.
/// So `03` and `3.0` can be cut, but `0.3e1` cannot.
fn affixes_of<'a>(cell: &'a [u8], lexer: &mut Lexer) -> Option<Affixes<'a>> {
    let cut_at = |at| {
        let (prefix, rest) = cell.split_at(at);
        Some((prefix, DIGITS.iter().find_map(|&(digits, _)| rest.strip_prefix(digits))?))
    };
    (0..cell.len().min(Spelling::LONGEST_AFFIX + 1)).filter_map(cut_at).find(|&(prefix, suffix)| {
        let is_read = |&(digits, turns)| lexer.turns(&[prefix, digits, suffix].concat()) == turns;
        DIGITS.iter().all(is_read)
    })
}
