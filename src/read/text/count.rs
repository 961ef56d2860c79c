//! Whether the first number is the count of cases, or a clock. It is never guessed.
//!
//! A first row of 1, 17, 33, ... values may start with a count. If that number is also an hour,
//! the rows are read both ways until they show which is right. A count of 3, say, needs exactly
//! 48 more hours, and then at most its 3 pasted answers. So 64 more rule it out, and no wait is long.

use std::mem;

use super::diagnose::{self, is_number};
use super::loose::Loose;
use crate::board::Board;
use crate::read::lexer::{Place, Row};
use crate::read::problem::excerpt;
use crate::read::{StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Copy)]
enum FirstNumber {
    Count,
    Clock,
}

/// One way to read the rows so far.
#[derive(Default)]
struct Reading {
    loose: Loose,
    boards: Vec<Board>,
    error: Option<StreamError>,
}

impl Reading {
    fn read(&mut self, row: &Row, place: Place) {
        if self.error.is_none() {
            self.error = self.loose.read(row, place, &mut self.boards).err();
        }
    }
}

#[derive(Default)]
pub struct Undecided {
    /// One for each [`FirstNumber`].
    readings: [Reading; 2],
    is_in_brackets: bool,
    hours: usize,
    has_other_text: bool,
    /// The first number, if it is an hour.
    count: usize,
    /// The values in the first row, or 0 before it.
    first_length: usize,
    first_line: u64,
}

impl Undecided {
    pub fn new(is_in_brackets: bool) -> Self {
        Self { is_in_brackets, ..Self::default() }
    }

    pub fn may_be_between_cases(&self) -> bool {
        self.readings.iter().any(|it| it.error.is_none() && it.loose.is_between_cases())
    }

    /// Reads a row. Once the first number is clear, gives the boards so far and their reader.
    pub fn read(
        &mut self,
        row: &Row,
        place: Place,
        boards: &mut Vec<Board>,
    ) -> Result<Option<Loose>, StreamError> {
        let [counted, uncounted] = &mut self.readings;
        uncounted.read(row, place);
        let verdict = if self.first_length == 0 && row.len() > 0 {
            match parse_count(&row.word(0)) {
                Ok(count) => counted.loose = Loose::new(Some(count)),
                Err(problem) => counted.error = Some(problem.at(place.line())),
            }
            counted.read(&row.after_first(), place);
            self.judge_first(row, place.line())
        } else {
            counted.read(row, place);
            if row.len() > 0 { self.judge_later(row, place.line())? } else { None }
        };
        self.hours += row.hours();
        self.has_other_text |= !row.is_all_hours;
        let has_too_many = self.hours >= CLOCKS * (self.count + 1);
        let verdict = verdict.or(has_too_many.then_some(FirstNumber::Clock));
        verdict.map(|first| self.release(first, boards)).transpose()
    }

    fn judge_first(&mut self, row: &Row, line: u64) -> Option<FirstNumber> {
        if row.len() % CLOCKS != 1 || !is_number(row.word_bytes(0)) {
            return Some(FirstNumber::Clock);
        }
        if !row.is_all_hours {
            return Some(FirstNumber::Count);
        }
        self.count = row.word(0).parse::<f64>().expect("an hour is a number") as usize;
        (self.first_length, self.first_line) = (row.len(), line);
        self.is_in_brackets |= row.has_opening_bracket();
        (row.len() > 1 && row.len() == self.hours_if_counted()).then_some(FirstNumber::Count)
    }

    fn judge_later(&self, row: &Row, line: u64) -> Result<Option<FirstNumber>, StreamError> {
        Ok(if self.first_length == 1 && row.len() > 1 && self.hours % CLOCKS == 1 {
            // As in the judge's format: a longer row starts a case only if there is a count.
            Some(FirstNumber::Count)
        } else if row.len() == self.first_length && (row.len() > 1 || self.is_in_brackets) {
            Some(FirstNumber::Clock)
        } else if !row.is_all_hours && self.hours < self.hours_if_counted() {
            return Err(diagnose::bad_value(row, false).at(line));
        } else {
            None
        })
    }

    /// Decides with no more rows to come.
    pub fn finish(&mut self, boards: &mut Vec<Board>) -> Result<Loose, StreamError> {
        let pasted = self.hours.checked_sub(self.hours_if_counted());
        let are_answers = |hours| hours == 0 || hours == self.count || self.has_other_text;
        if self.hours == 1 || pasted.is_some_and(|hours| hours <= self.count && are_answers(hours))
        {
            self.release(FirstNumber::Count, boards)
        } else if self.hours.is_multiple_of(CLOCKS) || self.first_length > 1 {
            self.release(FirstNumber::Clock, boards)
        } else {
            Err(TextProblem::UnclearCount { found: self.hours as u64 }.at(self.first_line))
        }
    }

    fn hours_if_counted(&self) -> usize {
        1 + CLOCKS * self.count
    }

    fn release(&mut self, first: FirstNumber, out: &mut Vec<Board>) -> Result<Loose, StreamError> {
        let Reading { loose, boards, error } = mem::take(&mut self.readings[first as usize]);
        out.extend(boards);
        error.map_or(Ok(loose), Err)
    }
}

fn parse_count(word: &str) -> Result<u64, TextProblem> {
    let count = word.parse().ok().filter(|_| !word.starts_with('+'));
    count.ok_or_else(|| TextProblem::BadCount { found: excerpt(word) })
}
