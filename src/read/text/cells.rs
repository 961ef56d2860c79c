//! What spreadsheets leave in a row that a flat run of values would hide.

use crate::notation::{OPENING_BRACKETS, fields, parse_turns, separates};
use crate::rules::CLOCKS;

/// What may stand between cells, so that two in a row leave an empty one.
pub const DELIMITERS: [u8; 4] = *b",;\t|";

/// Error cells that are never comments, whatever else their row holds.
const CELL_ERRORS: [&str; 9] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

pub fn is_hour(field: &str) -> bool {
    parse_turns(field).is_some()
}

pub fn hours_in(text: &str) -> usize {
    fields(text).filter(|field| is_hour(field)).count()
}

/// Wider than hours and counts, so that a row of `3.5` or `-3` is refused and not skipped.
pub fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && field.parse::<f64>().is_ok()
}

/// How programs spell a value that they lack. A row of these is bad data, and no title.
pub fn is_missing(field: &str) -> bool {
    let words = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];
    words.iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Drops a comment, but not an error cell, which as a comment would hide its row.
pub fn without_comment(row: &str) -> &str {
    match row.find('#') {
        Some(at) if !is_known_error(&row[at..]) && !is_row_with_errors(row) => &row[..at],
        _ => row,
    }
}

fn is_known_error(text: &str) -> bool {
    CELL_ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether a cell looks like an error in any language: `#NV` or `#####`, but not `#` or `#6`.
pub fn is_error(cell: &str) -> bool {
    let name = cell.trim_start_matches('#');
    cell.len() > 1 && name != cell && !name.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether a row is 16 cells of hours and errors.
fn is_row_with_errors(row: &str) -> bool {
    // From the end, a comment shows at once.
    if !fields(row).rev().all(|cell| is_hour(cell) || is_error(cell)) {
        return false;
    }
    let filled = fields(row).count();
    filled == CLOCKS || (filled > 1 && sixteen_cells(row).is_some())
}

/// The column of the first empty cell, if the row has 16 cells.
pub fn empty_column(row: &str) -> Option<usize> {
    let mut cells = sixteen_cells(row)?;
    cells.position(|cell| fields(cell).next().is_none()).map(|nth| nth + 1)
}

/// The cells of a row that has 16, and perhaps a delimiter after the last or at both ends.
fn sixteen_cells(row: &str) -> Option<impl Iterator<Item = &str>> {
    // A comma before a bracket stands between lists, not cells.
    let row = row.rsplit(OPENING_BRACKETS).next()?;
    DELIMITERS.into_iter().find_map(|delimiter| {
        let delimiters = row.bytes().filter(|&byte| byte == delimiter).count();
        let before_first = match delimiters {
            15 | 16 => 0,
            17 => 1,
            _ => return None,
        };
        Some(row.split(char::from(delimiter)).skip(before_first).take(CLOCKS))
    })
}

/// Whether a cell is a whole number with a decimal comma, such as `12,0`.
pub fn has_decimal_comma(cell: &str) -> bool {
    cell.split_once(',').is_some_and(|(whole, fraction)| {
        is_hour(whole) && !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0')
    })
}

/// The cells of a row, if its commas were decimal commas.
fn decimal_cells(row: &str) -> impl Iterator<Item = &str> + Clone {
    let between_quoted_cells = "\",\"";
    let cells = row.split(between_quoted_cells);
    cells.flat_map(|part| part.split(|c| c != ',' && separates(c))).filter(|cell| !cell.is_empty())
}

/// Whether every cell has a decimal comma. `12,0` alone may also be two hours.
pub fn has_only_decimal_commas(row: &str) -> bool {
    row.contains(",0") && decimal_cells(row).all(has_decimal_comma)
}

/// Whether decimal commas are what makes a row longer than a case.
pub fn is_case_with_decimal_commas(row: &str) -> bool {
    let mut cells = decimal_cells(row).map(|cell| cell.trim_matches(',')).filter(|c| !c.is_empty());
    cells.clone().count() == CLOCKS && cells.any(has_decimal_comma)
}
