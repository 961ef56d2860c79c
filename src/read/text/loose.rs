//! From rows to boards, where no header says which values are the clocks.

use super::brackets::Brackets;
use super::comments::check_for_header;
use super::diagnose;
use super::drawn::is_border;
use super::gap::{Gap, Kind};
use super::layout::{Layout, Title, starts_with_quoted_case};
use super::missing::{Missing, has_room_for_a_board};
use super::open_case::{OpenCase, Parts};
use super::shape::Shape;
use super::trailing::Trailing;
use crate::board::Board;
use crate::read::lexer::{Cursor, End, Extent, Halt, Row};
use crate::read::marks::{is_null, is_plain_comment};
use crate::read::{Found, Purpose, StreamError, TextProblem};
use crate::rules::CLOCKS;

#[derive(Clone, Default)]
pub struct Loose {
    purpose: Purpose,
    title: Title,
    pub count: Option<u64>,
    /// How many more cases the count allows.
    pub cases_left: u64,
    /// It is known from the first case on.
    layout: Option<Layout>,
    open: OpenCase,
    /// The values in the latest row of data, or 0 before the first.
    width: usize,
    /// How breaks cut the latest whole case.
    pub parts: Option<Parts>,
    pub brackets: Brackets,
    gap: Option<Gap>,
    trailing: Trailing,
}

impl Loose {
    pub fn new(purpose: Purpose, title: Title, count: Option<u64>) -> Self {
        Self { purpose, title, count, cases_left: count.unwrap_or(u64::MAX), ..Self::default() }
    }

    #[inline]
    fn is_between_cases(&self) -> bool {
        self.open.clocks == 0
    }

    /// Whether nothing is pending, so that the kernel or a scout may read on from here.
    pub fn is_at_rest(&self) -> bool {
        self.is_between_cases() && !self.brackets.is_empty && self.gap.is_none()
    }

    /// How many cases a kernel may read from here. The reader must see the last counted case, as what
    /// may follow that depends on its shape.
    pub fn cases_for_kernel(&self) -> usize {
        let cases = if self.is_at_rest() { self.cases_left.saturating_sub(1) } else { 0 };
        usize::try_from(cases).unwrap_or(usize::MAX)
    }

    /// Reads the row at the cursor, and returns how much of it was taken. A row with a fault gives
    /// no boards.
    #[inline(always)]
    pub fn read(&mut self, row: &Row, at: Cursor, found: &mut Found) -> Result<Extent, Halt> {
        if let (Some(count), 0, 1..) = (self.count, self.cases_left, row.len()) {
            let is_data = self.trailing.is_data(row, count, self.width);
            return if is_data {
                Err(TextProblem::ExtraCase { count }.into())
            } else {
                Ok(row.extent)
            };
        }
        if !row.comment.is_empty() && self.cases_left > 0 {
            self.check_comment(row, at)?;
        }
        if row.is_blank_line(at.position) {
            self.read_wordless_line(row, at, found)?;
        } else if !row.is_all_hours {
            if let Some(nulls) = self.brackets.pass_nulls(row, at.position) {
                self.add_to_gap(Kind::Null, nulls.count, at, found)?;
                return Ok(nulls.extent);
            }
            self.read_other_words(row, at, found)?;
        } else if row.len() > 0 {
            self.read_hours(row, at, found)?;
        }
        self.open.since_last_row.brackets += u64::from(row.extent.end == End::Bracket);
        let is_empty_list = self.brackets.read(row) && self.cases_left > 0;
        if is_empty_list { Err(TextProblem::EmptyList.into()) } else { Ok(row.extent) }
    }

    fn shape(&self) -> Shape {
        self.layout.unwrap_or(Layout::Rows(CLOCKS)).shape()
    }

    /// Checks that what looks like a comment is not a part of the row, as `#NV` would be.
    #[inline]
    fn check_comment(&self, row: &Row, at: Cursor) -> Result<(), TextProblem> {
        let is_after_whole_row = self.layout.is_some_and(|layout| row.len() >= layout.words());
        let may_hold_cells = !is_after_whole_row || row.comment.len() >= 2 * CLOCKS;
        let line = &at.text.bytes[..row.text.len() + row.comment.len()];
        if !is_plain_comment(row.comment) && may_hold_cells && self.shape().matches(line) {
            return Err(diagnose::first_bad_word(line));
        }
        check_for_header(row.comment)
    }

    #[inline(always)]
    fn read_wordless_line(&mut self, row: &Row, at: Cursor, found: &mut Found) -> Result<(), Halt> {
        let kind = Kind::of_wordless(row.text);
        let may_be_board = match (kind, self.layout) {
            _ if self.count.is_some() || !self.is_between_cases() => false,
            (Kind::Blank, layout) => {
                layout.is_none_or(Layout::is_one_column) && !at.is_inside_cr_cr_lf()?
            }
            (Kind::Null, _) | (_, Some(_)) => true,
            // Spreadsheets set a title off from the data with empty rows.
            (_, None) => matches!(self.title, Title::None | Title::ClockNames),
        };
        self.open.since_last_row.blank_lines += row.extent.lines;
        if may_be_board { self.add_to_gap(kind, 1, at, found) } else { Ok(()) }
    }

    /// Reads a row with a word that is no hour: a missing board, a border, or a fault.
    #[cold]
    fn read_other_words(&mut self, row: &Row, at: Cursor, found: &mut Found) -> Result<(), Halt> {
        if !self.is_between_cases() {
            return Err(diagnose::bad_value(row).into());
        }
        if !(0..row.len()).all(|nth| is_null(row.word_bytes(nth))) {
            let looks_like_border = row.extent.end != End::Bracket && is_border(row.text);
            let is_skipped = looks_like_border && !self.shape().matches(row.text);
            return if is_skipped { Ok(()) } else { Err(diagnose::bad_value(row).into()) };
        }
        let is_lone_null = row.len() == 1 && row.is_whole_line(at.position);
        if row.len() == CLOCKS {
            self.start_case(row, at, found)?;
        } else if !(is_lone_null || (row.len() < CLOCKS && has_room_for_a_board(row.text))) {
            return Err(TextProblem::UnclearMissingBoard.into());
        }
        self.add_to_gap(Kind::Null, 1, at, found)
    }

    /// Nulls are answered at once if the layout is known, as a co-process may be waiting.
    #[cold]
    fn add_to_gap(
        &mut self,
        kind: Kind,
        count: u64,
        at: Cursor,
        found: &mut Found,
    ) -> Result<(), Halt> {
        if self.count.is_some() || !self.is_between_cases() {
            return Err(TextProblem::UnclearMissingBoard.into());
        }
        self.gap.get_or_insert_default().add(kind, count, at.position.line());
        match self.layout {
            Some(layout) if kind == Kind::Null => Ok(self.close_gap(layout, found)?),
            _ => Ok(()),
        }
    }

    fn close_gap(&mut self, next: Layout, found: &mut Found) -> Result<(), StreamError> {
        self.gap.take().map_or(Ok(()), |gap| gap.close(next, self.purpose, found))
    }

    /// Learns the layout from the first case, and answers the missing boards before any case.
    #[cold]
    fn start_case(&mut self, row: &Row, at: Cursor, found: &mut Found) -> Result<(), Halt> {
        let next = match self.layout {
            None => Layout::of(at.text, row.len(), self.title)?,
            Some(Layout::QuotedCells) if starts_with_quoted_case(at.text)? => Layout::QuotedCells,
            // After quoted cases, blank lines before one that is not quoted are in doubt too.
            Some(layout) if layout.is_one_column() && row.len() == CLOCKS => Layout::NamedColumn,
            Some(_) => Layout::Rows(row.len()),
        };
        if let (None, Layout::NamedColumn, Some(gap)) = (self.layout, next, &mut self.gap) {
            // These stand directly under the title.
            gap.forget(Kind::Blank);
        }
        self.layout.get_or_insert(next);
        Ok(self.close_gap(next, found)?)
    }

    /// Reads whole cases, or a part of one.
    #[inline(always)]
    fn read_hours(&mut self, row: &Row, at: Cursor, found: &mut Found) -> Result<(), Halt> {
        if self.is_between_cases() {
            if self.gap.is_some() || self.layout.is_none() {
                self.start_case(row, at, found)?;
            }
            self.open = OpenCase::starting_on(at.position.line());
        }
        diagnose::check_for_empty_cell(row)?;
        let clocks_before = self.open.clocks;
        self.open.add(row).map_err(|problem| problem.at(self.open.first_line))?;
        self.width = row.len();
        for turns in row.turns.chunks(CLOCKS) {
            let pack =
                |turns: &[u8]| turns.iter().rfold(0, |bits, &turns| 4 * bits + u32::from(turns));
            // With a fixed length, the loop is unrolled.
            self.open.bits = match turns.first_chunk::<CLOCKS>() {
                Some(turns) => pack(turns),
                None => self.open.bits | (pack(turns) << (2 * clocks_before)),
            };
            if self.is_between_cases() {
                if let (Some(count), 0) = (self.count, self.cases_left) {
                    return Err(TextProblem::ExtraCase { count }.into());
                }
                // Only now is the header missed, so that a fault before this is named as in any run.
                if self.purpose.is_copy() {
                    return Err(TextProblem::NoHeader.at(self.open.first_line).into());
                }
                (self.cases_left, self.parts) = (self.cases_left - 1, self.open.parts);
                found.boards.push(Board::from_bits(self.open.bits));
            }
        }
        Ok(())
    }

    /// Checks that the input may end on this line, and answers any nulls that still wait.
    pub fn finish(&self, line: u64, found: &mut Found) -> Result<(), StreamError> {
        match (self.open.clocks, self.count) {
            (found @ 1.., _) => Err(TextProblem::WrongLength { found }.at(self.open.first_line)),
            (_, Some(count)) if self.cases_left > 0 => {
                Err(TextProblem::MissingCases { count, found: count - self.cases_left }.at(line))
            }
            _ if self.brackets.depth > 0 => Err(TextProblem::UnclosedBracket.at(line)),
            _ if self.purpose.is_copy() => Err(TextProblem::NoHeader.at(line.max(1))),
            _ => self.gap.map_or(Ok(()), |gap| gap.close_at_end(self.purpose, found)),
        }
    }

    /// The empty rows at the end of the input, which are missing boards if a later input has data.
    pub fn waiting(&self) -> Missing {
        let (mut gap, mut found) = (self.gap.unwrap_or_default(), Found::default());
        // `finish` has answered these.
        gap.forget(Kind::Null);
        let closed =
            gap.close(self.layout.unwrap_or(Layout::Rows(CLOCKS)), self.purpose, &mut found);
        let fault = match closed {
            Err(StreamError::Text { line, problem }) => Some((line, problem)),
            _ => None,
        };
        Missing { rows: found.missing.iter().map(|&(_, rows)| rows).sum(), fault }
    }

    /// A reader that starts between cases. It knows if there is a count, but not how much is left.
    pub fn scout(&self) -> Self {
        let fresh = Self::new(self.purpose, self.title, self.count.and(Some(u64::MAX)));
        // Before any case has been read, this guess of the layout may fail in `adopt`.
        let layout = self.layout.or(Some(Layout::Rows(CLOCKS)));
        Self { layout, parts: self.parts, brackets: Brackets::at_unknown_depth(), ..fresh }
    }

    /// Takes over from a scout whose line 1 follows `lines_before` lines, if that is safe.
    pub fn adopt(&mut self, scout: &Self, cases: u64, lines_before: u64) -> bool {
        let is_safe = self.is_at_rest() && self.layout == scout.layout && cases < self.cases_left;
        if is_safe {
            let (count, cases_left) = (self.count, self.cases_left - cases);
            let brackets = self.brackets.followed_by(scout.brackets);
            *self = Self { count, cases_left, brackets, ..scout.clone() };
            self.open.first_line += lines_before;
            self.gap.iter_mut().for_each(|gap| gap.move_down(lines_before));
        }
        is_safe
    }
}
