//! Whether the first number is the count of cases, or a clock. It is never guessed.
//!
//! A first row of 1, 17, 33, ... values may start with a count. If that number is also an hour,
//! rows are held until they show which. A count of 3, say, needs exactly 48 more hours, and then
//! at most its 3 pasted answers. So 64 more rule it out, and no wait is long.

use super::cells::{hours_in, is_hour, is_number};
use super::diagnose;
use super::rows::{MAX_ROW, Row};
use crate::notation::fields;
use crate::read::problem::excerpt;
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstNumber {
    Count,
    Clock,
}

/// The rows so far of an input whose first number has yet to show what it is.
#[derive(Clone, Default)]
pub struct Undecided {
    pub is_in_brackets: bool,
    pub rows: Vec<Row<'static>>,
    bytes: usize,
    hours: usize,
    has_other_text: bool,
    /// The first number, and the values in its row.
    first: (usize, usize),
}

impl Undecided {
    pub fn new(is_in_brackets: bool) -> Self {
        Self { is_in_brackets, ..Self::default() }
    }

    /// Holds a row, and says what the first number is if that is now clear.
    pub fn hold(&mut self, row: &Row) -> Result<Option<FirstNumber>, StreamError> {
        let (length, hours) = (fields(&row.text).count(), hours_in(&row.text));
        let verdict = match self.rows.len() {
            0 => self.judge_first(&row.text, length, hours),
            _ => self.judge_later(row, length, hours)?,
        };
        self.rows.push(Row { text: row.text.to_string().into(), ..*row });
        self.bytes += row.text.len();
        self.hours += hours;
        self.has_other_text |= hours < length;
        Ok(match verdict {
            None if self.hours >= CLOCKS * (self.first.0 + 1) => Some(FirstNumber::Clock),
            None if self.bytes > MAX_ROW => Some(self.judge_all()?),
            verdict => verdict,
        })
    }

    fn judge_first(&mut self, text: &str, length: usize, hours: usize) -> Option<FirstNumber> {
        let first = fields(text).next().expect("a row has a value");
        if length % CLOCKS != 1 || !is_number(first) {
            return Some(FirstNumber::Clock);
        }
        if hours < length {
            return Some(FirstNumber::Count);
        }
        debug_assert!(is_hour(first));
        self.first = (first.parse::<f64>().expect("an hour is a number") as usize, length);
        (length > 1 && length == self.hours_if_counted()).then_some(FirstNumber::Count)
    }

    fn judge_later(
        &self,
        row: &Row,
        length: usize,
        hours: usize,
    ) -> Result<Option<FirstNumber>, StreamError> {
        let first_length = self.first.1;
        Ok(if first_length == 1 && length > 1 && self.hours % CLOCKS == 1 {
            // As in the judge's format: a longer row starts a case only if there is a count.
            Some(FirstNumber::Count)
        } else if length == first_length && (length > 1 || self.is_in_brackets) {
            Some(FirstNumber::Clock)
        } else if hours < length && self.hours < self.hours_if_counted() {
            let problem = diagnose::bad_value(&row.text, false).expect("the row has a bad value");
            return Err(problem.at(row.line));
        } else {
            None
        })
    }

    /// Says what the first number is, with no more rows to come.
    pub fn judge_all(&self) -> Result<FirstNumber, StreamError> {
        let (count, first_length) = self.first;
        let pasted = self.hours.checked_sub(self.hours_if_counted());
        let are_answers = |hours| hours == 0 || hours == count || self.has_other_text;
        if self.hours == 1 || pasted.is_some_and(|hours| hours <= count && are_answers(hours)) {
            Ok(FirstNumber::Count)
        } else if self.hours.is_multiple_of(CLOCKS) || first_length > 1 {
            Ok(FirstNumber::Clock)
        } else {
            Err(TextProblem::UnclearCount { found: self.hours as u64 }.at(self.rows[0].line))
        }
    }

    fn hours_if_counted(&self) -> usize {
        1 + CLOCKS * self.first.0
    }
}

/// Takes the count off the start of a row.
pub fn take(row: &mut Row) -> Result<u64, StreamError> {
    let first = fields(&row.text).next().expect("a row has a value");
    let count = first.parse().ok().filter(|_| !first.starts_with('+'));
    let count =
        count.ok_or_else(|| TextProblem::BadCount { found: excerpt(first) }.at(row.line))?;
    let (_, rest) = row.text.split_once(first).expect("the row holds its first value");
    row.text = rest.to_owned().into();
    Ok(count)
}
