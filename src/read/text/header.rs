//! Finds the clocks among the cells of a header.

use std::collections::BTreeMap;

use super::cells::DELIMITERS;
use super::columns::Columns;
use super::record::Record;
use crate::notation::fields;
use crate::read::TextProblem;
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

/// The columns under a line, if it is a header that names the clocks.
pub fn read(line: &str, without_comment: &str) -> Result<Option<Columns>, TextProblem> {
    // A `#` may be part of a name, or the whole name of an index column.
    let starts_with_index = line.starts_with("#,") || line.starts_with("#;");
    if fields(without_comment).next().is_none() && !starts_with_index {
        return Ok(None);
    }
    let delimiters = || DELIMITERS.into_iter().chain([b' ']);
    let mut is_shuffled = series(fields(without_comment), CLOCKS).any(|series| !is_rising(&series));
    let with_comment = (line.len() > without_comment.len()).then_some(line);
    for text in [without_comment].into_iter().chain(with_comment) {
        for delimiter in delimiters().filter(|delimiter| text.as_bytes().contains(delimiter)) {
            let mut record = Record::new(delimiter);
            if !record.start(text.as_bytes()) {
                continue;
            }
            let names = Vec::from_iter(record.cells().map(String::from_utf8_lossy));
            let series = Vec::from_iter(series(names.iter().map(|name| name.trim()), CLOCKS));
            if let [only] = &series[..]
                && let Some(clocks) = clock_columns(only)
            {
                return Ok(Some(Columns::new(record, clocks)));
            }
            if is_short_of_a_clock(&names) {
                return Err(TextProblem::MissingColumn);
            }
            is_shuffled |= !series.iter().all(|series| is_rising(series));
        }
    }
    if is_shuffled { Err(TextProblem::ColumnOrder { found: excerpt(line) }) } else { Ok(None) }
}

/// Whether an index with no name would pass for a clock, were this header skipped as a title.
fn is_short_of_a_clock(names: &[impl AsRef<str>]) -> bool {
    let [index, others @ ..] = names else { return false };
    index.as_ref().is_empty()
        && names.len() == CLOCKS
        && series(others.iter().map(|name| name.as_ref().trim()), CLOCKS - 1).count() > 0
}

/// A name's number, and its column.
type Numbered = (u32, usize);

/// Each set of `least` or more names that differ only in a number, from left to right.
fn series<'a>(
    names: impl Iterator<Item = &'a str>,
    least: usize,
) -> impl Iterator<Item = Vec<Numbered>> {
    /// Longer text is no clock's name, and trying each number in it would take long.
    const LONGEST_NAME: usize = 256;
    let mut by_stem: BTreeMap<_, Vec<Numbered>> = BTreeMap::new();
    for (column, name) in names.enumerate().filter(|(_, name)| name.len() <= LONGEST_NAME) {
        let mut start = 0;
        for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let end = start + run.len();
            if let Ok(number) = name[start..end].parse() {
                by_stem.entry((&name[..start], &name[end..])).or_default().push((number, column));
            }
            start = end;
        }
    }
    by_stem.into_values().filter(move |series| {
        let mut numbers = Vec::from_iter(series.iter().map(|&(number, _)| number));
        numbers.sort_unstable();
        numbers.dedup();
        numbers.len() >= least
    })
}

fn is_rising(series: &[Numbered]) -> bool {
    series.is_sorted()
}

/// Each clock's column, if a series is numbered 0 to 15 or 1 to 16.
fn clock_columns(series: &[Numbered]) -> Option<[usize; CLOCKS]> {
    let mut series: [Numbered; CLOCKS] = series.try_into().ok()?;
    series.sort_unstable();
    matches!(series, [(0, _), .., (15, _)] | [(1, _), .., (16, _)])
        .then(|| series.map(|(_, column)| column))
}
