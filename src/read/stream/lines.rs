//! Acts on what the [rules](super::rules) say of a line with no board, and settles the lines that
//! wait when data comes.

use super::rules::{self, Doubt, Meaning, Next, Setting, Verdict, meaning};
use super::{Stop, Stream};
use crate::read::cursor::Cursor;
use crate::read::form::hours::{Layout, Rows};
use crate::read::form::{Form, Line};
use crate::read::lexer::Lexer;
use crate::read::{BatchError, Found, Gap};

/// The nulls that show that the data has begun, while they wait for the first case.
pub const NULLS: [Doubt; 5] = [
    Doubt::Null,
    Doubt::NullInList,
    Doubt::NullsInList,
    Doubt::RowOfNullsInList,
    Doubt::ListOfNulls,
];

impl Stream {
    /// Applies the table of lines with no board.
    #[inline]
    pub(super) fn take_line(
        &mut self,
        line: Line,
        lexer: &mut Lexer,
        at: Cursor,
        found: &mut Found,
    ) -> Result<(), Stop> {
        let (input, number) = (self.input(), at.tally.line());
        match rules::verdict(line, self.setting(), at.text.bytes) {
            Verdict::Skip => {}
            Verdict::Wait(doubt) => self.waiting.add(doubt, 1, number),
            Verdict::RefuseIfDataFollows(problem) => self.waiting.refuse(problem, input, number),
            Verdict::Refuse(problem) => {
                return Err(self.halt(problem.into(), lexer, [at, at], found.boards.len(), found));
            }
            Verdict::Missing(doubt, count) => self.take_missing(doubt, count, lexer, at, found)?,
        }
        Ok(())
    }

    /// Answers missing boards at once, as a co-process may be waiting, unless no case has shown the layout.
    fn take_missing(
        &mut self,
        doubt: Doubt,
        length: u64,
        lexer: &mut Lexer,
        at: Cursor,
        found: &mut Found,
    ) -> Result<(), Stop> {
        let (input, line, boards_before) = (self.input(), at.tally.line(), found.boards.len());
        if self.waiting.is_any() || self.layout().is_none() {
            self.before_data(lexer, at, boards_before, found)?;
        }
        let layout = self.layout().or(self.waiting.has_refusal().then_some(Layout::PLAIN));
        let Some(next) = layout.map(Next::later) else {
            self.waiting.add(doubt, length, line);
            // Data follows any empty rows above, so they share the nulls' fate.
            self.waiting.recount(Doubt::EmptyCells, Doubt::Null);
            return Ok(());
        };
        if !self.waiting.is_any()
            && let Meaning::MissingBoards(each) = meaning(doubt, next, 0)
        {
            found.add_gap(Gap { boards_before, length: each * length, input, line });
            return Ok(());
        }
        self.waiting.add(doubt, length, line);
        Ok(self.settle(next, boards_before, found)?)
    }

    #[inline]
    fn setting(&self) -> Setting<'_> {
        match &self.form {
            Some(Form::Table(table)) => Setting::UnderHeader {
                columns: &table.columns,
                is_printed: self.section.is_printed,
            },
            Some(Form::Hours(hours)) if hours.count.is_some() => Setting::UnderCount,
            Some(Form::Hours(hours))
                if hours.layout.is_none() && self.waiting.count(&NULLS) == 0 =>
            {
                Setting::AboveData(hours.title)
            }
            _ => Setting::AmongCases(self.layout()),
        }
    }

    /// The layout of the first case, if that is known.
    #[inline]
    pub(super) fn layout(&self) -> Option<Layout> {
        if let Some(Form::Hours(hours)) = &self.form { hours.layout } else { Some(Layout::PLAIN) }
    }

    /// Settles the waiting lines, if a row of the data starts at the cursor, and learns the layout
    /// from the first such row. Of the boards that have been found, so many are `earlier` than it.
    #[inline(never)]
    pub(super) fn before_data(
        &mut self,
        lexer: &mut Lexer,
        at: Cursor,
        earlier: usize,
        found: &mut Found,
    ) -> Result<(), Stop> {
        // A bare column may have a blank line after each case, and a look at each row would slow it.
        if self.layout().is_some_and(|first| first.rows == Rows::BareColumn)
            && self.waiting.drop_lone(Doubt::Blank)
        {
            return Ok(());
        }
        let mut next = Next::later(Layout::PLAIN);
        if let Some(Form::Hours(hours)) = &mut self.form {
            let Ok(layout) = hours.layout_at(lexer, at) else {
                found.boards.truncate(earlier);
                return Err(Stop::Starved);
            };
            let Some(layout) = layout else { return Ok(()) };
            next = Next { layout, is_first: hours.layout.is_none() };
            hours.layout.get_or_insert(layout);
            self.first_line.get_or_insert(at.tally.line());
        }
        Ok(self.settle(next, earlier, found).inspect_err(|_| found.boards.truncate(earlier))?)
    }

    /// Answers the waiting lines, or refuses them, now that data follows.
    fn settle(
        &mut self,
        next: Next,
        boards_before: usize,
        found: &mut Found,
    ) -> Result<(), BatchError> {
        self.waiting.release(boards_before, found)?;
        self.check_for_split_table()?;
        self.waiting.decide(next, self.input());
        self.waiting.release(boards_before, found)
    }

    /// Answers the lines whose meaning has been decided.
    pub(super) fn release(&mut self, found: &mut Found) -> Result<(), BatchError> {
        self.waiting.release(found.boards.len(), found)
    }
}
