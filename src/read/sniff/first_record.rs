//! What only the first record can show: how the rows are delimited, whether they have names, and
//! whether the header has two levels.

use super::row_names;
use crate::read::TextProblem;
use crate::read::cursor::Cursor;
use crate::read::form::table::{Columns, Header, NoRecord, Table, Waste};
use crate::read::lexer::{Dialect, End, Halt, LINES_IN_TRIAL, Lexer, Text};
use crate::read::lexer::{is_blank, starts_with_hash, unless_bad};
use crate::rules::CLOCKS;

/// The table whose header is at the cursor, unless that header is only a comment.
pub fn table_under(
    header: Header,
    lexer: &mut Lexer,
    mut at: Cursor,
    line_above: &[u8],
) -> Result<Option<Table>, Halt> {
    at.pass(header.extent);
    let mut waste = Waste::default();
    while at.has_more()?
        && let Some(Some((_, extent))) =
            unless_bad(NoRecord::of(lexer, at.text, &header.columns, &mut waste))?
    {
        waste.check()?;
        at.pass(extent);
    }
    if is_only_a_comment(&header, lexer, at.text)? {
        return Ok(None);
    }
    Ok(Some(Table {
        columns: columns_of_records(&header, lexer, at, line_above)?,
        names: header.names.into(),
        has_two_answer_columns: header.has_two_answer_columns,
        has_records: !at.text.bytes.is_empty(),
        header: header.extent,
        last_name: header.last_name,
    }))
}

/// Whether a header has a `#` and its clocks in order, and the `text` below it starts with a count or
/// with a part of a case.
///
/// ```text
/// # c0 c1 ... c15      # c0 c1 ... c15
/// 2                    12 9 3 12
/// ```
fn is_only_a_comment(header: &Header, lexer: &mut Lexer, text: Text) -> Result<bool, Halt> {
    let is_part = unless_bad(lexer.row(text))?.is_some_and(|row| match row.len() {
        0 => row.opening_brackets > 0,
        // An id such as `7)` is no count.
        1 if row.extent.end == End::Bracket && row.opening_brackets == 0 => false,
        1 => row.word_bytes(0).iter().all(u8::is_ascii_digit),
        length => row.is_all_hours && length <= CLOCKS / 2,
    });
    if !(is_part && starts_with_hash(&header.text) && header.columns.clocks.is_sorted()) {
        return Ok(false);
    }
    // The one number of a missing board's record is no count either.
    for dialect in Dialect::all() {
        if unless_bad(lexer.record(text, dialect, 1))?
            .is_some_and(|it| header.columns.lacks_all(&it))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The header's columns, as the record at the cursor shows them.
fn columns_of_records(
    header: &Header,
    lexer: &mut Lexer,
    at: Cursor,
    line_above: &[u8],
) -> Result<Columns, Halt> {
    let has_two_levels = has_word_over_each_clock(&header.columns, lexer, line_above);
    // `numpy.savetxt` takes its header as text, so the rows may have another delimiter.
    let others = Dialect::all().filter(|_| starts_with_hash(&header.text));
    for dialect in [header.columns.dialect].into_iter().chain(others) {
        let record = unless_bad(lexer.record(at.text, dialect, LINES_IN_TRIAL))?;
        if let Some(record) = record.filter(|record| record.len() >= CLOCKS / 2) {
            let columns = Columns { dialect, ..header.columns };
            let is_empty = |&column: &usize| is_blank(record.cell(column));
            if has_two_levels && columns.fits(&record) && columns.clocks.iter().all(is_empty) {
                return Err(TextProblem::TwoLevelHeader.at(at.tally.line()).into());
            }
            let has_names = row_names::are_under(header, &columns, lexer, at.text)?;
            return Ok(if has_names { columns.after_row_names() } else { columns });
        }
    }
    Ok(header.columns)
}

/// Whether a line may be the upper level of the header. pandas then names the index in a row of
/// its own, which looks like a missing board.
///
/// ```text
/// ,hour,...,hour
/// clock,0,...,15
/// board,,...,
/// ```
fn has_word_over_each_clock(columns: &Columns, lexer: &mut Lexer, line: &[u8]) -> bool {
    lexer.record(Text::whole(line), columns.dialect, 1).is_ok_and(|above| {
        let has_word = |&column: &usize| column < above.len() && !is_blank(above.cell(column));
        columns.clocks.iter().all(has_word)
    })
}
