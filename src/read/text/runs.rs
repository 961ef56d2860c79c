//! Hands the kernel the runs of cases that differ only in their hours.
//!
//! The reader and the kernel take turns. After a good run the reader reads one case at a time,
//! which takes the kernel past an odd line. If that fails, the kernel gets a new pattern. If that
//! fails too, the reader goes on alone for a while.

use super::reader::{Reader, State};
use super::trim;
use crate::read::Found;
use crate::read::kernel::Pattern;
use crate::read::lexer::{End, Lexer};

/// The kernel pays for its start in a run of this many cases.
const GOOD_RUN: usize = 8;

/// Turns with no good run, before a new pattern is learnt.
const TRIES: u32 = 5;

/// Cases that the reader then reads alone.
const PAUSE: usize = 250;

/// The kernel leaves about this many bytes at the end of any text.
const TAIL: usize = 256;

pub struct Runs {
    model: Option<Model>,
    poor_turns: u32,
}

/// A pattern, and what the reader would do with each case that matches it.
struct Model {
    pattern: Pattern,
    lines: u64,
    /// What ends the case, and so must have ended the one before.
    end: End,
}

impl Default for Runs {
    /// The second case is learnt from, as the first may have a count or a bracket before it.
    fn default() -> Self {
        Self { model: None, poor_turns: TRIES - 1 }
    }
}

impl Runs {
    /// How many cases the reader's next turn has.
    pub fn cases_to_wait(&self) -> usize {
        if self.poor_turns > TRIES { PAUSE } else { 1 }
    }

    /// Takes a turn after the reader's, which was on `case`. Returns how much of `rest` it took.
    pub fn take(
        &mut self,
        case: &[u8],
        rest: &[u8],
        reader: &mut Reader,
        lexer: &mut Lexer,
        found: &mut Found,
    ) -> usize {
        if rest.len() < TAIL {
            return 0;
        }
        let earlier = found.boards.len();
        let mut run = |model: &Model, reader: &mut Reader, lexer: &Lexer| {
            model.run(rest, reader, lexer, found)
        };
        let length = if self.poor_turns == TRIES {
            // One case cannot show whether its columns are aligned, but the next few do.
            [false, true].into_iter().find_map(|is_aligned| {
                let model = Model::of(case, is_aligned, reader, lexer)?;
                run(&model, reader, lexer).inspect(|_| self.model = Some(model))
            })
        } else {
            self.model.as_ref().and_then(|model| run(model, reader, lexer))
        };
        self.poor_turns = match self.poor_turns {
            _ if found.boards.len() - earlier >= GOOD_RUN => 0,
            ..=TRIES => self.poor_turns + 1,
            _ => TRIES,
        };
        length.unwrap_or(0)
    }
}

impl Model {
    fn of(case: &[u8], is_aligned: bool, reader: &Reader, lexer: &mut Lexer) -> Option<Self> {
        if let State::Table(table) = &reader.state {
            return Some(Self { pattern: trim::pattern(table)?, lines: 1, end: End::Line });
        }
        // The reader tries the pattern's barest case, with every hour 0 and no space to spare. If
        // any case that matches would be refused, as `12,0` is for its decimal comma, that one is.
        let (pattern, end) = (Pattern::learn(case, is_aligned)?, reader.place.last_end);
        let case = pattern.barest_case();
        let mut trial = reader.afresh(end)?;
        let (_, length) = trial.first_case(lexer, case)?;
        let is_plain = length == case.len() && trial.skips.first_line_and_count().1 == 0;
        is_plain.then_some(Self { pattern, lines: trial.place.lines_ended, end })
    }

    /// Returns the length of the cases that match at the start of `text`, if any do.
    fn run(
        &self,
        text: &[u8],
        reader: &mut Reader,
        lexer: &Lexer,
        found: &mut Found,
    ) -> Option<usize> {
        let kernel = lexer.kernel.filter(|_| self.end == reader.place.last_end)?;
        let earlier = found.boards.len();
        let length = match &mut reader.state {
            State::Table(table) => trim::read(table, kernel, &self.pattern, lexer, text, found),
            State::Loose(loose) if loose.is_between_cases() => {
                // The reader must see the last counted case, as what may follow depends on its shape.
                let most = usize::try_from(loose.room.saturating_sub(1)).unwrap_or(usize::MAX);
                let length = kernel.parse(&self.pattern, text, most, &mut found.boards);
                loose.room -= (found.boards.len() - earlier) as u64;
                length
            }
            _ => 0,
        };
        let cases = (found.boards.len() - earlier) as u64;
        reader.place.lines_ended += cases * self.lines;
        (cases > 0).then_some(length)
    }
}
