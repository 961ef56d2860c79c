//! Which of a table's columns are the clocks.

use std::borrow::Borrow;

use crate::notation::{is_number, parse_turns};
use crate::read::{TextProblem, excerpt};
use crate::rules::CLOCKS;

/// Longer text is no clock's name, and trying each number in it would take long.
const LONGEST_NAME: usize = 256;

/// So many numbered names were surely meant as the clocks'.
pub const MANY_NAMES: usize = CLOCKS / 2;

/// Each clock's column among columns with these names, or `None` if they name no clocks.
///
/// This is the rule for a header in text input: the clocks are the 16 names that differ only in
/// a number, which runs from 0 to 15 or from 1 to 16. If there are none, letter case is ignored.
///
/// # Errors
///
/// Two sets of clocks, or a header that fails: 8 or more of its names have a digit, and it is not
/// 16 different names whose numbers never go down, as in `r0c0`, `r0c1`, ... Sixteen names that
/// are all alike fail too.
///
/// ```
/// let names = (1..=16).rev().map(|number| format!("V{number}"));
/// let columns = clocksync::clock_columns(names).unwrap().unwrap();
/// assert_eq!(columns[..3], [15, 14, 13]);
/// ```
pub fn clock_columns(
    names: impl Iterator<Item = impl AsRef<str>>,
) -> Result<Option<[usize; CLOCKS]>, TextProblem> {
    let names = Vec::from_iter(names.map(|name| name.as_ref().trim().to_owned()));
    let mut sets = sets_of_clocks(&names);
    if sets.is_empty() {
        sets = sets_of_clocks(&Vec::from_iter(names.iter().map(|name| name.to_lowercase())));
    }
    match sets[..] {
        [] if is_failed_header(&names) => Err(why_no_clocks(&names)),
        [] | [_] => Ok(sets.pop()),
        [one, other, ..] => {
            let [first, second] = [one, other].map(|set| excerpt(&names[set[0]]));
            Err(TextProblem::TwoSetsOfClocks { first, second })
        }
    }
}

pub fn bad_names(names: &[impl Borrow<str>]) -> TextProblem {
    TextProblem::ColumnOrder { found: excerpt(&names.join(",")) }
}

/// Describes the longest series of like names, if there is one: the culprit may be far from the start.
fn why_no_clocks(names: &[String]) -> TextProblem {
    let numbers = numbers_by_stem(names);
    let longest = numbers.chunk_by(|a, b| a.0 == b.0).max_by_key(|series| series.len());
    let is_varied =
        |series: &&[(_, u32, _)]| series.chunk_by(|a, b| a.1 == b.1).count() >= MANY_NAMES;
    let Some(series) = longest.filter(is_varied) else {
        return bad_names(names);
    };
    let ranges = series.chunk_by(|a, b| b.1 - a.1 == 1).map(|run| match run {
        [(_, first, _), .., (_, last, _)] => format!("{first}-{last}"),
        _ => run[0].1.to_string(),
    });
    let numbers = excerpt(&Vec::from_iter(ranges).join(", "));
    TextProblem::ClockNames { found: series.len(), like: excerpt(&names[series[0].2]), numbers }
}

/// Each number in the names, as its stem, its value and its column, in that order.
fn numbers_by_stem(names: &[String]) -> Vec<([&str; 2], u32, usize)> {
    let mut numbers = Vec::new();
    for (column, name) in names.iter().enumerate() {
        numbers.extend(numbers_in(name).map(|(stem, value)| (stem, value, column)));
    }
    numbers.sort_unstable();
    numbers
}

/// The columns of each 16 names that have one stem, and its numbers from 0 or from 1.
fn sets_of_clocks(names: &[String]) -> Vec<[usize; CLOCKS]> {
    let numbers = numbers_by_stem(names);
    let as_clocks = |series: &[(_, u32, usize)]| {
        let series: &[_; CLOCKS] = series.try_into().ok()?;
        let runs_from = |first| series.iter().map(|number| number.1).eq((first..).take(CLOCKS));
        (runs_from(0) || runs_from(1)).then(|| series.map(|(.., column)| column))
    };
    let mut sets = Vec::from_iter(numbers.chunk_by(|a, b| a.0 == b.0).filter_map(as_clocks));
    sets.sort_unstable();
    sets
}

/// Whether names that are not the clocks' make it unsafe to read the values below them in order.
///
/// ```text
/// r0c0,r0c1,...,r3c3    safe: the numbers never go down
/// r0c0,r1c0,...,r3c3    the board is given by columns
/// c0,...,c14,presses    a clock is lacking
/// ?,?,...,?             no names at all, but a case that is unknown
/// ```
fn is_failed_header(names: &[String]) -> bool {
    // Spreadsheets pad a line with empty cells.
    let names = Vec::from_iter(names.iter().filter(|name| !name.is_empty()));
    let is_row = names.len() == CLOCKS;
    let all_differ = is_row && (1..CLOCKS).all(|nth| !names[..nth].contains(&names[nth]));
    let are_alike = is_row && names.iter().all(|&it| it == names[0] && parse_turns(it).is_none());
    // Plain numbers are names too if they all differ, which a case's hours never do.
    let numbered = names.iter().filter(|name| all_differ || !is_number(name.as_bytes()));
    let numbers = numbered.map(|name| Vec::from_iter(numbers_in(name).map(|(_, value)| value)));
    let numbers = Vec::from_iter(numbers.filter(|numbers| !numbers.is_empty()));
    let is_in_order = all_differ && numbers.len() == CLOCKS && numbers.is_sorted();
    are_alike || (numbers.len() >= MANY_NAMES && !is_in_order)
}

/// Each number in a name, after its *stem*: the text before it and the text after.
fn numbers_in(name: &str) -> impl Iterator<Item = ([&str; 2], u32)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut end = 0;
    runs.take_while(|_| name.len() <= LONGEST_NAME).filter_map(move |run| {
        let start = end;
        end += run.len();
        Some(([&name[..start], &name[end..]], name[start..end].parse().ok()?))
    })
}
