//! Which of a table's columns are the clocks.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::problem::{TextProblem, excerpt};
use crate::rules::CLOCKS;

/// Longer text is no clock's name, and trying each number in it would take long.
const LONGEST_NAME: usize = 256;

/// A number in a column's name. Those with the same stem make a *series*.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Number {
    /// A hash of the text before the number and after it. A row may hold half a million.
    stem: u64,
    value: u32,
    column: u32,
}

/// Each clock's column among columns with these names, or `None` if they name no clocks.
///
/// This is the rule for a header in text input: the clocks are the 16 names that differ only in
/// a number, which runs from 0 to 15 or from 1 to 16.
///
/// # Errors
///
/// Names that could lead to a misread: two sets of clocks, other columns that are numbered out of
/// order, or an index with no name in place of a clock.
///
/// ```
/// let names = (1..=16).rev().map(|number| format!("V{number}"));
/// let columns = clocksync::clock_columns(names).unwrap().unwrap();
/// assert_eq!(columns[..3], [15, 14, 13]);
/// ```
pub fn clock_columns(
    names: impl Iterator<Item = impl AsRef<str>> + Clone,
) -> Result<Option<[usize; CLOCKS]>, TextProblem> {
    let mut numbers = Vec::new();
    for (column, name) in (0..).zip(names.clone()) {
        add_numbers(name.as_ref().trim(), column, &mut numbers);
    }
    numbers.sort_unstable();
    let all_series = || numbers.chunk_by(|a, b| a.stem == b.stem);
    let values = |series: &[Number]| series.chunk_by(|a, b| a.value == b.value).count();
    let name = |column| names.clone().nth(column).map(|name| excerpt(name.as_ref().trim()));

    let sets = all_series().filter(|series| values(series) == CLOCKS).filter_map(as_clocks);
    let mut sets = Vec::from_iter(sets);
    sets.sort_unstable();
    if let [one, other, ..] = sets[..] {
        let [first, second] = [one, other].map(|set| name(set[0]).expect("it is a column"));
        return Err(TextProblem::TwoSetsOfClocks { first, second });
    }
    if let [only] = sets[..] {
        return Ok(Some(only));
    }
    let has_unnamed_index =
        name(0).is_some_and(|name| name.is_empty()) && names.clone().count() == CLOCKS;
    if has_unnamed_index && all_series().any(|series| values(series) == CLOCKS - 1) {
        return Err(TextProblem::MissingColumn);
    }
    if all_series().any(|it| values(it) >= CLOCKS && !it.is_sorted_by_key(|number| number.column)) {
        let found = excerpt(&Vec::from_iter((0..CLOCKS).filter_map(name)).join(","));
        return Err(TextProblem::ColumnOrder { found });
    }
    Ok(None)
}

fn add_numbers(name: &str, column: u32, numbers: &mut Vec<Number>) {
    let (mut start, hasher) = (0, BuildHasherDefault::<DefaultHasher>::new());
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    for run in runs.take_while(|_| name.len() <= LONGEST_NAME) {
        let end = start + run.len();
        if let Ok(value) = name[start..end].parse() {
            numbers.push(Number {
                stem: hasher.hash_one((&name[..start], &name[end..])),
                value,
                column,
            });
        }
        start = end;
    }
}

/// Each clock's column, if a series of different numbers runs from 0 to 15 or from 1 to 16.
fn as_clocks(series: &[Number]) -> Option<[usize; CLOCKS]> {
    let series: &[Number; CLOCKS] = series.try_into().ok()?;
    matches!((series[0].value, series[CLOCKS - 1].value), (0, 15) | (1, 16))
        .then(|| series.each_ref().map(|number| number.column as usize))
}
