//! A record with one cell more than the header may start with a name for its row. Any other extra
//! cell is an error.
//!
//! ```text
//!    c0 ... c15      "V1" ... "V16"      c0,...,c15      c0,...,c15
//! 0  12 ...   6      "3" 12 ... 6        a,12,...,6      3,12,...,6
//! indented           quoted, as in R     else no case    a name, or an answer? refused
//! ```
//!
//! The result must be the same once `--append` has written its column, or a second run would differ.

use crate::read::form::table::{Columns, Header};
use crate::read::lexer::{Halt, LINES_IN_TRIAL, Lexer, Record, Text};
use crate::read::lexer::{is_hour, starts_with_hash, unless_bad};

/// The most missing boards that are passed in search of a record that can tell.
const MOST_MISSING: usize = 1000;

/// Whether the records at the start of `text` have names.
pub fn are_under(
    header: &Header,
    columns: &Columns,
    lexer: &mut Lexer,
    mut text: Text,
) -> Result<bool, Halt> {
    let named = columns.after_row_names();
    let may_have_name =
        |record: &Record| record.len() == named.cells && !starts_with_hash(record.cell(0));
    let first = unless_bad(lexer.record(text, columns.dialect, LINES_IN_TRIAL))?;
    let Some(mut first) = first.filter(may_have_name) else { return Ok(false) };
    let is_marked = is_indented(header, columns) || is_from_r(header, &named, &first);
    if !(columns.fits(&first) && columns.lacks_all(&first) && named.lacks_all(&first)) {
        return Ok(has_name(&mut first, columns, is_marked));
    }
    // With no case at all, take the reading in which the answer is empty already.
    let is_empty = |column| first.cell(column).trim_ascii().is_empty();
    let with_no_case =
        is_marked && columns.answers.is_none_or(|it| !is_empty(it) || is_empty(it + 1));
    // A board that is missing either way cannot tell, so a later record is asked. `--append` makes
    // such a board by emptying its last cell, so to refuse it or to guess would break a second run.
    for _ in 0..MOST_MISSING {
        let record = unless_bad(lexer.record(text, columns.dialect, LINES_IN_TRIAL))?;
        let Some(mut record) = record.filter(|_| !text.bytes.is_empty()) else { break };
        let has_no_room_for_name = columns.lacks_all(&record) && !named.fits(&record);
        if has_no_room_for_name || columns.case(&mut record).or(named.case(&mut record)).is_some() {
            return Ok(record.len() > columns.cells && has_name(&mut record, columns, is_marked));
        }
        text = text.skip(record.extent.bytes);
    }
    Ok(with_no_case)
}

/// `is_marked` is whether the table is written as pandas or R writes one with row names.
fn has_name(record: &mut Record, columns: &Columns, is_marked: bool) -> bool {
    let named = columns.after_row_names();
    let may_take_answer_for_clock = named.answers.is_some_and(|it| columns.clocks.contains(&it));
    match named.case(record) {
        _ if is_marked && !columns.fits(record) => true,
        Some(board) if named.holds_answer(record, board) => true,
        // The old answer of a missing board shows nothing, as it will be erased.
        None if may_take_answer_for_clock => false,
        _ if columns.lacks_all(record) => false,
        _ if is_marked => columns.case(record).is_none(),
        _ => !is_hour(record.turns(columns.first_clock())),
    }
}

fn is_indented(header: &Header, columns: &Columns) -> bool {
    let after_indent = header.text.strip_prefix(b" ").map(|it| it.trim_ascii_start()[0]);
    after_indent.is_some_and(|it| it != columns.dialect.delimiter)
        && !starts_with_hash(&header.text)
}

fn is_from_r(header: &Header, named: &Columns, record: &Record) -> bool {
    let is_quoted = |text: &[u8]| text.starts_with(b"\"");
    is_quoted(&header.text) && is_quoted(record.cell(0)) && !is_quoted(record.cell(named.clocks[0]))
}
