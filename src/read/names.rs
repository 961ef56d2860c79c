//! Which of a table's columns are the clocks.

use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::problem::{TextProblem, excerpt};
use crate::rules::CLOCKS;

/// Longer text is no clock's name, and trying each number in it would take long.
const LONGEST_NAME: usize = 256;

/// So many numbered names of one stem were surely meant as the clocks'.
pub const FEWEST_NAMES: usize = 12;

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
/// a number, which runs from 0 to 15 or from 1 to 16. If there are none, letter case is ignored.
///
/// # Errors
///
/// Names that could lead to a misread: two sets of clocks, 12 or more other columns that are numbered
/// out of order, or an index with no name in place of a clock.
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
    for spell in [as_written, in_small_letters] {
        find_numbers(names.clone(), spell, &mut numbers);
        let mut sets = Vec::from_iter(all_series(&numbers).filter_map(as_clocks));
        sets.sort_unstable();
        match sets[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            [one, other, ..] => {
                let [first, second] = [one, other].map(|set| name_of(set[0], names.clone()));
                return Err(TextProblem::TwoSetsOfClocks { first, second });
            }
        }
    }
    let has_unnamed_index = names.clone().count() == CLOCKS && name_of(0, names.clone()).is_empty();
    if has_unnamed_index && all_series(&numbers).any(|series| values(series) == CLOCKS - 1) {
        return Err(TextProblem::MissingColumn);
    }
    fault_of_order(&numbers, names).map_or(Ok(None), Err)
}

/// What is wrong with these names as a title: some are numbered, and out of order.
pub fn misordered(names: impl Iterator<Item = impl AsRef<str>> + Clone) -> Option<TextProblem> {
    let mut numbers = Vec::new();
    find_numbers(names.clone(), in_small_letters, &mut numbers);
    fault_of_order(&numbers, names)
}

fn fault_of_order(
    numbers: &[Number],
    names: impl Iterator<Item = impl AsRef<str>> + Clone,
) -> Option<TextProblem> {
    let series = all_series(numbers)
        .find(|it| values(it) >= FEWEST_NAMES && !it.is_sorted_by_key(|number| number.column))?;
    Some(match odd_column(series, numbers, names.clone().count()) {
        Some(column) => TextProblem::OddColumn { found: name_of(column as usize, names) },
        None => {
            let first = Vec::from_iter(names.take(CLOCKS).map(|it| excerpt(it.as_ref().trim())));
            TextProblem::ColumnOrder { found: excerpt(&first.join(",")) }
        }
    })
}

/// The one column that keeps a series from being the clocks. It is a member too many, as `c77` or a
/// second `c6` is, or it stands in for the one that lacks: by its number as `c7_x`, or by its place.
fn odd_column(series: &[Number], numbers: &[Number], columns: usize) -> Option<u32> {
    fn only(mut columns: impl Iterator<Item = u32>) -> Option<u32> {
        columns.next().filter(|_| columns.next().is_none())
    }
    let series = Some(series).filter(|it| it.len().abs_diff(CLOCKS) <= 1)?;
    let last = CLOCKS as u32 - u32::from(series[0].value == 0);
    let spare = series.windows(2).filter(|it| it[1].value == it[0].value || it[1].value > last);
    if series.len() >= CLOCKS {
        return only(spare.map(|pair| pair[1].column));
    }
    let is_other = |&column: &u32| series.iter().all(|it| it.column != column);
    let lacks = |value| value <= last && series.iter().all(|it| it.value != value);
    let places = || series.iter().map(|it| it.column);
    only(numbers.iter().filter(|it| lacks(it.value)).map(|it| it.column).filter(is_other))
        .or_else(|| only((places().min()?..places().max()?).filter(is_other)))
        .or_else(|| only((0..columns as u32).filter(is_other)))
}

fn as_written(name: &str) -> Cow<'_, str> {
    name.into()
}

fn in_small_letters(name: &str) -> Cow<'_, str> {
    if name.contains(char::is_uppercase) { name.to_lowercase().into() } else { name.into() }
}

/// Replaces `numbers` with those in the names, by series.
fn find_numbers(
    names: impl Iterator<Item = impl AsRef<str>>,
    spell: fn(&str) -> Cow<str>,
    numbers: &mut Vec<Number>,
) {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    numbers.clear();
    for (column, name) in (0..).zip(names) {
        let (name, mut start) = (spell(name.as_ref().trim()), 0);
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        for run in runs.take_while(|_| name.len() <= LONGEST_NAME) {
            let end = start + run.len();
            if let Ok(value) = name[start..end].parse() {
                let stem = hasher.hash_one((&name[..start], &name[end..]));
                numbers.push(Number { stem, value, column });
            }
            start = end;
        }
    }
    numbers.sort_unstable();
}

fn all_series(numbers: &[Number]) -> impl Iterator<Item = &[Number]> {
    numbers.chunk_by(|a, b| a.stem == b.stem)
}

/// How many different numbers a series has.
fn values(series: &[Number]) -> usize {
    series.chunk_by(|a, b| a.value == b.value).count()
}

fn name_of(column: usize, mut names: impl Iterator<Item = impl AsRef<str>>) -> String {
    excerpt(names.nth(column).expect("it is a column").as_ref().trim())
}

/// Each clock's column, if a series runs from 0 to 15 or from 1 to 16.
fn as_clocks(series: &[Number]) -> Option<[usize; CLOCKS]> {
    let series: &[Number; CLOCKS] = series.try_into().ok().filter(|_| values(series) == CLOCKS)?;
    matches!((series[0].value, series[CLOCKS - 1].value), (0, 15) | (1, 16))
        .then(|| series.each_ref().map(|number| number.column as usize))
}
