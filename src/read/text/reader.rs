//! Hands each row to the rules that are in charge.

use super::append::Purpose;
use super::count::Undecided;
use super::drawn::is_drawn;
use super::loose::{Loose, Parts};
use super::notes::Notes;
use super::opening::{Next, Opening};
use super::records::Records;
use crate::board::Board;
use crate::read::lexer::{End, Extent, Halt, Lexer, Place, Reach, Row, Text};
use crate::read::{Found, StreamError, Summary};

/// An input moves down this list, and never back.
pub enum State {
    /// Titles, comments and a header.
    Opening(Box<Opening>),
    /// Records under a header that names the clocks. They go on to the end.
    Records(Records),
    /// Loose text whose first number has yet to show whether it is the count.
    Undecided(Box<Undecided>),
    Loose(Loose),
}

pub struct Reader {
    pub state: State,
    pub place: Place,
    pub notes: Notes,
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
        // Loading it back for each row would stall.
        let mut text = *self.text;
        while !text.bytes.is_empty() && found.boards.len() < self.enough {
            let (extent, next) = match self.place.late_lf(text) {
                Some(extent) => (extent, None),
                None => read(text, *self.place, found)?,
            };
            self.place.pass(extent);
            text = text.skip(extent.bytes);
            *self.text = text;
            if next.is_some() {
                return Ok(next);
            }
        }
        Ok(None)
    }
}

impl Reader {
    pub fn new(purpose: Purpose) -> Self {
        Self::starting_in(State::Opening(Box::new(Opening::new(purpose))), End::Line)
    }

    fn starting_in(state: State, last_end: End) -> Self {
        Self { state, place: Place { lines_ended: 0, last_end }, notes: Notes::default() }
    }

    /// Reads rows off the front of `text` until there are `enough` boards, or no whole row is left.
    pub fn read(
        &mut self,
        lexer: &mut Lexer,
        text: &mut Text,
        enough: usize,
        found: &mut Found,
    ) -> Result<(), StreamError> {
        let Self { state, place, notes } = self;
        loop {
            let mut rows = Rows { text, place, enough };
            let next = match state {
                State::Opening(opening) => rows.each(found, |text, place, found| {
                    Ok(match opening.read(lexer, text, place.line(), notes, found)? {
                        Next::Skipped(extent) => (extent, None),
                        Next::Records(records) => (place.nothing(), Some(State::Records(records))),
                        Next::Loose { is_in_brackets } => {
                            let undecided = Box::new(Undecided::new(is_in_brackets));
                            (place.nothing(), Some(State::Undecided(undecided)))
                        }
                    })
                }),
                State::Records(records) => rows.each(found, |text, place, found| {
                    Ok((records.read(lexer, text, place.line(), notes, found)?, None))
                }),
                State::Undecided(undecided) => rows.each(found, |text, place, found| {
                    let mut row = lexer.row(text, Reach::Bracket)?;
                    if is_border(&row) && undecided.may_be_between_cases() {
                        return Ok((text.copies_of(row.extent).0, None));
                    }
                    if row.len() == 0 {
                        row.extent = with_copies(&row, text, place);
                    }
                    notes.pass(&row, place);
                    let loose =
                        undecided.read(&row, place, &mut found.boards).map_err(Halt::FaultAt)?;
                    Ok((row.extent, loose.map(State::Loose)))
                }),
                State::Loose(loose) => rows.each(found, |text, place, found| {
                    let mut row = lexer.row(text, Reach::Bracket)?;
                    if is_border(&row) && loose.is_between_cases() {
                        return Ok((text.copies_of(row.extent).0, None));
                    }
                    if row.len() == 0 || (loose.room == 0 && row.hours() == 0) {
                        row.extent = with_copies(&row, text, place);
                    }
                    if loose.room > 0 {
                        notes.pass(&row, place);
                    }
                    loose.read(&row, place, &mut found.boards).map_err(Halt::FaultAt)?;
                    if loose.trailing.ignored_from_line.is_some() && row.len() > 0 {
                        return Ok((
                            loose.trailing.pass_answers(text, row.extent, place.line()),
                            None,
                        ));
                    }
                    if row.len() == 0 && loose.is_between_cases() {
                        return Ok((text.and_short_lines(row.extent).0, None));
                    }
                    Ok((row.extent, None))
                }),
            };
            match next {
                Ok(Some(next)) => *state = next,
                Ok(None) | Err(Halt::Starved) => return Ok(()),
                Err(Halt::FaultHere(problem)) => return Err(problem.at(place.line())),
                Err(Halt::FaultAt(error)) => return Err(error),
            }
        }
    }

    /// Checks that the input may end here, and completes the `summary` of what came before.
    pub fn finish(
        mut self,
        lexer: &mut Lexer,
        mut summary: Summary,
        found: &mut Found,
    ) -> Result<Summary, StreamError> {
        let earlier = found.boards.len();
        let loose = match self.state {
            State::Opening(opening) => {
                summary.only_comments =
                    opening.finish(lexer, self.place.last_line(), &mut self.notes, found)?;
                Loose::default()
            }
            State::Records(_) => Loose::default(),
            State::Undecided(mut undecided) => undecided.finish(&mut found.boards)?,
            State::Loose(loose) => loose,
        };
        summary.cases += (found.boards.len() - earlier) as u64;
        summary.ignored_from_line = loose.finish(self.place.last_line())?;
        Ok(self.notes.add_to(summary))
    }

    /// How breaks cut the latest case.
    pub fn parts(&self) -> Option<Parts> {
        if let State::Loose(loose) = &self.state { loose.parts } else { None }
    }

    /// A reader that knows the shape of the data so far, if that is known.
    pub fn scout(&self) -> Self {
        let mut scout = self.afresh(End::Line).unwrap_or_else(|| Self::new(Purpose::Answers));
        if let State::Loose(loose) = &mut scout.state {
            loose.parts = self.parts();
        }
        scout
    }

    /// A reader with the same rules that starts between cases, on line 1, and knows no count.
    pub fn afresh(&self, last_end: End) -> Option<Self> {
        let state = match &self.state {
            State::Records(records) => State::Records(*records),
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
        self.notes.adopt(&scout.notes, lines_before);
        self.place = Place { lines_ended: lines_before + scout.place.lines_ended, ..scout.place };
        true
    }
}

#[inline(always)]
fn is_border(row: &Row) -> bool {
    !row.is_all_hours && row.extent.end != End::Bracket && is_drawn(row.text)
}

/// The extent of a row that is skipped, and of its copies if it starts a line.
#[inline(always)]
fn with_copies(row: &Row, text: Text, place: Place) -> Extent {
    if place.last_end == End::Bracket { row.extent } else { text.copies_of(row.extent).0 }
}
