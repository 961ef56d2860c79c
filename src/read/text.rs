//! The general reader, which defines the text grammar of `docs/input.md`.

use super::error::{MAX_LINE, StreamError, TextProblem, excerpt};
use super::kernel::Kernel;
use super::line;
use super::parser::{Parser, Summary};
use crate::board::Board;
use crate::notation::{fields, parse_digits, parse_turns};
use crate::rules::CLOCKS;

#[derive(Default)]
pub struct TextParser {
    /// Takes the common lines. Without one, every line is read here.
    kernel: Option<Kernel>,
    /// Lines read so far, which is also the number of the latest.
    line: u64,
    cases: u64,
    in_data: bool,
    count: Option<u64>,
    open: OpenCase,
    /// The line and text of the first title, to show if no data follows.
    title: Option<(u64, String)>,
    ignored_from_line: Option<u64>,
}

/// The clocks read so far of a case that spans lines.
#[derive(Clone, Copy, Default)]
struct OpenCase {
    first_line: u64,
    clocks: usize,
    bits: u32,
}

impl OpenCase {
    /// Adds a clock, and returns the board if that was its last.
    fn push(&mut self, turns: u32, line: u64) -> Option<Board> {
        if self.clocks == 0 {
            self.first_line = line;
        }
        // Each clock enters at the top, and the sixteenth shifts the first into place.
        self.bits = (self.bits >> 2) | (turns << 30);
        self.clocks = (self.clocks + 1) % CLOCKS;
        (self.clocks == 0).then_some(Board::from_bits(self.bits))
    }

    fn too_short(self) -> StreamError {
        fault(self.first_line, TextProblem::WrongLength { found: self.clocks })
    }
}

fn fault(line: u64, problem: TextProblem) -> StreamError {
    StreamError::Text { line, problem }
}

impl TextParser {
    pub fn new(kernel: Option<Kernel>) -> Self {
        Self { kernel, ..Self::default() }
    }

    /// How many more cases the count allows.
    fn room(&self) -> u64 {
        self.count.map_or(u64::MAX, |count| count - self.cases)
    }

    fn between_cases(&self) -> bool {
        self.in_data && self.open.clocks == 0
    }

    /// Counts the boards from `first` on as cases. Drops any beyond the count, and says so.
    fn admit(&mut self, boards: &mut Vec<Board>, first: usize) -> Result<(), TextProblem> {
        let found = (boards.len() - first) as u64;
        let allowed = found.min(self.room());
        self.cases += allowed;
        boards.truncate(first + allowed as usize);
        if found > allowed { Err(TextProblem::ExtraCase { count: self.cases }) } else { Ok(()) }
    }

    /// Lets the kernel take the common lines that `text` starts with, and returns the rest.
    fn read_common_lines<'a>(
        &mut self,
        text: &'a [u8],
        boards: &mut Vec<Board>,
    ) -> Result<&'a [u8], StreamError> {
        let Some(kernel) = self.kernel.filter(|_| self.between_cases()) else { return Ok(text) };
        let first = boards.len();
        let rest = kernel.parse(text, boards);
        let admitted = self.admit(boards, first);
        self.line += (boards.len() - first) as u64;
        admitted.map(|()| rest).map_err(|problem| fault(self.line + 1, problem))
    }

    fn read_line(&mut self, bytes: &[u8], boards: &mut Vec<Board>) -> Result<(), StreamError> {
        self.line += 1;
        if bytes.len() > MAX_LINE {
            return Err(fault(self.line, TextProblem::LineTooLong));
        }
        if memchr::memchr(0, bytes).is_some() {
            return Err(fault(self.line, TextProblem::NotText));
        }
        // Lossy, so that a title or a comment may be in any encoding.
        let text = String::from_utf8_lossy(bytes);
        let text = line::without_comment(&text);
        if !self.in_data {
            self.read_opening_line(text, boards)
        } else if self.room() == 0 {
            self.skip_trailing_line(text)
        } else {
            self.read_row(fields(text), boards, |found| TextProblem::BadHour { found })
        }
    }

    /// Reads a title, or else the first line of data, which may start with the count.
    fn read_opening_line(
        &mut self,
        text: &str,
        boards: &mut Vec<Board>,
    ) -> Result<(), StreamError> {
        let mut values = fields(text).peekable();
        if line::is_title(text) {
            if line::shuffles_clocks(text) {
                return Err(fault(self.line, TextProblem::ColumnOrder { found: excerpt(text) }));
            }
            if self.title.is_none() && values.peek().is_some() {
                self.title = Some((self.line, excerpt(text)));
            }
            return Ok(());
        }
        self.in_data = true;
        let has_count = values.clone().count() % CLOCKS == 1;
        if let Some(count) = values.next_if(|first| has_count && line::is_number(first)) {
            let bad_count = || fault(self.line, TextProblem::BadCount { found: excerpt(count) });
            self.count = Some(parse_digits(count).ok_or_else(bad_count)?);
        }
        self.read_row(values, boards, |found| TextProblem::BadFirstLine { found })
    }

    /// Reads whole cases, or part of one. A row with a wrong value or length gives no boards.
    fn read_row<'a>(
        &mut self,
        values: impl Iterator<Item = &'a str>,
        boards: &mut Vec<Board>,
        bad_hour: fn(String) -> TextProblem,
    ) -> Result<(), StreamError> {
        let (first, before) = (boards.len(), self.open);
        let mut length = 0;
        for value in values {
            let Some(turns) = parse_turns(value) else {
                boards.truncate(first);
                return Err(fault(self.line, bad_hour(excerpt(value))));
            };
            boards.extend(self.open.push(turns, self.line));
            length += 1;
        }
        if before.clocks + length > CLOCKS && (before.clocks > 0 || length % CLOCKS > 0) {
            boards.truncate(first);
            return Err(match before.clocks {
                0 => fault(self.line, TextProblem::WrongLength { found: length }),
                _ => before.too_short(),
            });
        }
        self.admit(boards, first).map_err(|problem| fault(self.line, problem))
    }

    /// Ignores text after the counted cases, unless 16 hours in a row make it one more.
    fn skip_trailing_line(&mut self, text: &str) -> Result<(), StreamError> {
        if fields(text).count() >= CLOCKS {
            // So that a case on this line is not blamed on a pasted answer above it.
            self.open.clocks = 0;
        }
        for value in fields(text) {
            self.ignored_from_line.get_or_insert(self.line);
            let Some(turns) = parse_turns(value) else {
                self.open.clocks = 0;
                continue;
            };
            if self.open.push(turns, self.line).is_some() {
                let problem = TextProblem::ExtraCase { count: self.cases };
                return Err(fault(self.open.first_line, problem));
            }
        }
        Ok(())
    }
}

impl Parser for TextParser {
    const BY_LINES: bool = true;

    fn parse(&mut self, mut chunk: &[u8], boards: &mut Vec<Board>) -> Result<(), StreamError> {
        loop {
            chunk = self.read_common_lines(chunk, boards)?;
            if chunk.is_empty() {
                return Ok(());
            }
            let (unusual, rest) = line::split_first(chunk);
            self.read_line(unusual, boards)?;
            chunk = rest;
        }
    }

    fn finish(self) -> Result<Summary, StreamError> {
        let Self { cases, ignored_from_line, .. } = self;
        if self.open.clocks > 0 && self.room() > 0 {
            return Err(self.open.too_short());
        }
        match (self.count, self.title) {
            (Some(count), _) if cases < count => {
                Err(fault(self.line, TextProblem::MissingCases { count, found: cases }))
            }
            (_, Some((line, found))) if !self.in_data => {
                Err(fault(line, TextProblem::NoData { found }))
            }
            _ => Ok(Summary { cases, ignored_from_line }),
        }
    }

    fn midstream(&self) -> Self {
        Self { in_data: true, ..Self::new(self.kernel) }
    }

    fn adopt(&mut self, ahead: &Self) -> bool {
        let agrees = self.between_cases() && ahead.cases < self.room();
        if agrees {
            self.open = OpenCase { first_line: self.line + ahead.open.first_line, ..ahead.open };
            self.line += ahead.line;
            self.cases += ahead.cases;
        }
        agrees
    }
}
