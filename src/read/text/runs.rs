//! Hands the kernel the runs of cases that differ only in their hours.
//!
//! The reader and the kernel take turns. After a good run the reader reads one case at a time,
//! which takes the kernel past an odd line. If that fails, the kernel gets a new pattern. If that
//! fails too, the reader goes on alone for a while.

use super::reader::{Reader, State};
use super::trim;
use crate::read::Found;
use crate::read::kernel::Pattern;
use crate::read::lexer::{End, Extent, Lexer};

/// The kernel pays for its start in a run of this many cases.
const GOOD_RUN: usize = 8;

/// Turns with no good run, before a new pattern is learnt.
const TRIES: u32 = 5;

/// Cases that the reader then reads alone.
const PAUSE: usize = 250;

/// A table seldom changes its shape, and trying a pattern on it costs more.
const PAUSE_IN_TABLE: usize = 2000;

/// The kernel leaves about this many bytes at the end of any text.
const TAIL: usize = 256;

pub struct Runs {
    model: Option<Model>,
    poor_turns: u32,
}

/// A pattern, and what the reader would do with each case of loose text that matches it.
struct Model {
    pattern: Pattern,
    lines: u64,
    brackets: i64,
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
    pub fn cases_to_wait(&self, reader: &Reader) -> usize {
        match reader.state {
            _ if self.poor_turns <= TRIES => 1,
            State::Records(_) => PAUSE_IN_TABLE,
            _ => PAUSE,
        }
    }

    /// Gives the kernel a turn on `rest`, after the reader has read `case`. Returns the bytes it took.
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
        let length = if self.poor_turns == TRIES {
            // One case cannot show whether its columns are aligned, but the next few do.
            [false, true].into_iter().find_map(|is_aligned| {
                let model = Model::of(case, rest, is_aligned, reader, lexer)?;
                model.run(rest, reader, lexer, found).inspect(|_| self.model = Some(model))
            })
        } else {
            self.model.as_ref().and_then(|model| model.run(rest, reader, lexer, found))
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
    fn of(
        case: &[u8],
        rest: &[u8],
        is_aligned: bool,
        reader: &Reader,
        lexer: &mut Lexer,
    ) -> Option<Self> {
        if let State::Records(records) = &reader.state {
            let pattern = trim::pattern(&records.columns, lexer, rest, is_aligned)?;
            return Some(Self { pattern, lines: 1, brackets: 0, end: End::Line });
        }
        // The reader tries the pattern's barest case, with every hour 0 and no space to spare. If
        // any case that matches would be refused, as `12,0` is for its decimal comma, that one is.
        let (pattern, end) = (Pattern::learn(case, is_aligned)?, reader.position.end);
        let case = pattern.barest_case();
        let mut trial = reader.afresh(end);
        let (found, length) = trial.first_case(lexer, case)?;
        let (lines, State::Loose(loose)) = (trial.position.lines, trial.state) else {
            return None;
        };
        let is_plain = length == case.len() && found.missing.is_empty() && loose.is_at_rest();
        is_plain.then_some(Self { pattern, lines, brackets: loose.brackets.depth, end })
    }

    /// Returns the length of the cases that match at the start of `text`, if any do.
    fn run(
        &self,
        text: &[u8],
        reader: &mut Reader,
        lexer: &mut Lexer,
        found: &mut Found,
    ) -> Option<usize> {
        let (kernel, earlier) = (lexer.kernel?, found.boards.len());
        let extent = match &mut reader.state {
            State::Records(records) => {
                let extent = trim::read(&records.columns, &self.pattern, lexer, text, found);
                records.count += (found.boards.len() - earlier) as u64;
                extent
            }
            State::Loose(loose) if loose.is_at_rest() && self.end == reader.position.end => {
                // The reader must see the last counted case, as what may follow depends on its shape.
                let most =
                    usize::try_from(loose.cases_left.saturating_sub(1)).unwrap_or(usize::MAX);
                let bytes = kernel.parse(&self.pattern, text, most, &mut found.boards);
                let cases = (found.boards.len() - earlier) as u64;
                loose.cases_left -= cases;
                loose.brackets.depth += cases as i64 * self.brackets;
                Extent { bytes, lines: cases * self.lines, end: self.end }
            }
            _ => return None,
        };
        (extent.bytes > 0).then(|| {
            reader.position.pass(extent);
            extent.bytes
        })
    }
}
