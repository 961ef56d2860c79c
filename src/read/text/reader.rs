//! Hands each row to the rules that are in charge.

use super::count::Undecided;
use super::loose::{Loose, Parts};
use super::opening::{Next, Opening};
use super::skips::Skips;
use super::table::Table;
use crate::board::Board;
use crate::read::lexer::{End, Extent, Halt, Lexer, Place, Reach, Text};
use crate::read::{Found, StreamError, Summary};

/// An input moves down this list, and never back.
pub enum State {
    /// Titles, comments and a header.
    Opening(Box<Opening>),
    /// Records under a header that names the clocks. They go on to the end.
    Table(Table),
    /// Loose text whose first number has yet to show whether it is the count.
    Undecided(Box<Undecided>),
    Loose(Loose),
}

pub struct Reader {
    pub state: State,
    pub place: Place,
    pub skips: Skips,
}

/// The rows that are left to read, and how many boards are enough.
struct Rows<'a, 'b> {
    text: &'a mut Text<'b>,
    place: &'a mut Place,
    enough: usize,
}

impl Rows<'_, '_> {
    /// Passes each row that `read` takes, until it names another state. Each caller gets a loop
    /// of its own, which leaves it the most registers.
    #[inline(never)]
    fn each(
        &mut self,
        found: &mut Found,
        mut read: impl FnMut(Text, Place, &mut Found) -> Result<(Extent, Option<State>), Halt>,
    ) -> Result<Option<State>, Halt> {
        while !self.text.bytes.is_empty() && found.boards.len() < self.enough {
            let (extent, next) = match self.place.late_lf(*self.text) {
                Some(extent) => (extent, None),
                None => read(*self.text, *self.place, found)?,
            };
            self.place.pass(extent);
            *self.text = self.text.skip(extent.bytes);
            if next.is_some() {
                return Ok(next);
            }
        }
        Ok(None)
    }
}

impl Reader {
    pub fn new(appends: bool) -> Self {
        Self::starting_in(State::Opening(Box::new(Opening::new(appends))), End::Line)
    }

    fn starting_in(state: State, last_end: End) -> Self {
        Self { state, place: Place { lines_ended: 0, last_end }, skips: Skips::default() }
    }

    /// Reads rows off the front of `text` until there are `enough` boards, or no whole row is left.
    pub fn read(
        &mut self,
        lexer: &mut Lexer,
        text: &mut Text,
        enough: usize,
        found: &mut Found,
    ) -> Result<(), StreamError> {
        let Self { state, place, skips } = self;
        loop {
            let mut rows = Rows { text, place, enough };
            let next = match state {
                State::Opening(opening) => rows.each(found, |text, place, found| {
                    Ok(match opening.read(lexer, text, place.line(), skips, found)? {
                        Next::Skipped(extent) => (extent, None),
                        Next::Table(table) => (place.nothing(), Some(State::Table(table))),
                        Next::Loose { is_in_brackets } => {
                            let undecided = Box::new(Undecided::new(is_in_brackets));
                            (place.nothing(), Some(State::Undecided(undecided)))
                        }
                    })
                }),
                State::Table(table) => rows.each(found, |text, place, found| {
                    let mut record = lexer.record(text, &table.dialect)?;
                    table.read(&mut record, place.line(), skips, found).map_err(Halt::Bad)?;
                    Ok((record.extent, None))
                }),
                State::Undecided(undecided) => rows.each(found, |text, place, found| {
                    let row = lexer.row(text, Reach::Bracket)?;
                    skips.pass(&row, place);
                    let loose =
                        undecided.read(&row, place, &mut found.boards).map_err(Halt::Refused)?;
                    Ok((row.extent, loose.map(State::Loose)))
                }),
                State::Loose(loose) => rows.each(found, |text, place, found| {
                    let row = lexer.row(text, Reach::Bracket)?;
                    if loose.room > 0 {
                        skips.pass(&row, place);
                    }
                    loose.read(&row, place, &mut found.boards).map_err(Halt::Refused)?;
                    Ok((row.extent, None))
                }),
            };
            match next {
                Ok(Some(next)) => *state = next,
                Ok(None) | Err(Halt::Starved) => return Ok(()),
                Err(Halt::Bad(problem)) => return Err(problem.at(place.line())),
                Err(Halt::Refused(error)) => return Err(error),
            }
        }
    }

    /// Checks that the input may end here, and completes the `summary` of what came before.
    pub fn finish(self, mut summary: Summary, found: &mut Found) -> Result<Summary, StreamError> {
        let earlier = found.boards.len();
        let loose = match self.state {
            State::Opening(opening) => {
                summary.only_comments = opening.finish(self.place.last_line(), found)?;
                Loose::default()
            }
            State::Table(_) => Loose::default(),
            State::Undecided(mut undecided) => undecided.finish(&mut found.boards)?,
            State::Loose(loose) => loose,
        };
        summary.cases += (found.boards.len() - earlier) as u64;
        summary.ignored_from_line = loose.finish(self.place.last_line())?;
        (summary.first_skipped_line, summary.skipped_rows) = self.skips.first_line_and_count();
        Ok(summary)
    }

    /// How breaks cut the latest case.
    pub fn parts(&self) -> Option<Parts> {
        if let State::Loose(loose) = &self.state { loose.parts } else { None }
    }

    /// A reader that knows the shape of the data so far, if that is known.
    pub fn scout(&self) -> Self {
        let mut scout = self.afresh(End::Line).unwrap_or_else(|| Self::new(false));
        if let State::Loose(loose) = &mut scout.state {
            loose.parts = self.parts();
        }
        scout
    }

    /// A reader with the same rules that starts between cases, on line 1, and knows no count.
    pub fn afresh(&self, last_end: End) -> Option<Self> {
        let state = match &self.state {
            State::Table(table) => State::Table(*table),
            State::Loose(_) => State::Loose(Loose::default()),
            State::Opening(_) | State::Undecided(_) => return None,
        };
        Some(Self::starting_in(state, last_end))
    }

    /// Reads up to the end of the first case, and returns it with the length of its text.
    pub fn first_case(&mut self, lexer: &mut Lexer, bytes: &[u8]) -> Option<(Board, usize)> {
        let (mut text, mut found) = (Text::partial(bytes), Found::default());
        self.read(lexer, &mut text, 1, &mut found).ok()?;
        Some((*found.boards.first()?, bytes.len() - text.bytes.len()))
    }

    /// Takes over from a scout that started here and found so many cases, if that is safe.
    pub fn adopt(&mut self, scout: &Self, cases: u64) -> bool {
        let lines_before = self.place.lines_ended;
        if let (State::Loose(loose), State::Loose(later)) = (&mut self.state, &scout.state)
            && !loose.adopt(later, cases, lines_before)
        {
            return false;
        }
        self.skips.adopt(&scout.skips, lines_before);
        self.place = Place { lines_ended: lines_before + scout.place.lines_ended, ..scout.place };
        true
    }
}
