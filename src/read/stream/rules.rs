//! What a line with no board means. `docs/input.md` tells users, under "Missing boards" and
//! "Lines with no board".
//!
//! [`verdict`] looks at a line as it comes. Some lines must wait, as only data after them makes them
//! matter: spreadsheets leave empty rows at the end. [`meaning`] looks at those when that data comes.

use crate::read::TextProblem;
use crate::read::form::hours::{Layout, Rows, Title};
use crate::read::form::table::Columns;
use crate::read::form::{Line, diagnose};
use crate::rules::CLOCKS;

/// Where a line stands.
#[derive(Clone, Copy)]
pub enum Setting<'a> {
    /// The table `is_printed` if it has had a rule or a border.
    UnderHeader { columns: &'a Columns, is_printed: bool },
    /// The count notices any board that is lost.
    UnderCount,
    /// Before the first case or missing board. [`sniff`](crate::read::sniff) has checked these lines.
    AboveData(Title),
    /// The layout is that of the first case, if it has come.
    AmongCases(Option<Layout>),
}

pub enum Verdict {
    Skip,
    /// So many boards are missing here, which is data.
    Missing(Doubt, u64),
    /// It may be a missing board, if data follows.
    Wait(Doubt),
    Refuse(TextProblem),
    RefuseIfDataFollows(TextProblem),
}

/// The lines whose [`meaning`] depends on the case after them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    Null,
    NullInList,
    NullsInList,
    RowOfNullsInList,
    ListOfNulls,
    EmptyCells,
    FewEmptyCells,
    /// Empty cells in a printed table.
    PrintedEmptyCells,
    Blank,
    FewSpaces,
    Spaces,
    CommentAfterSpaces,
}

/// The `text` starts with the line.
#[inline]
pub fn verdict(line: Line, setting: Setting, text: &[u8]) -> Verdict {
    use {Setting::*, TextProblem::*, Verdict::*};
    match (line, setting) {
        (Line::Nothing, _) => Skip,

        (
            Line::Null
            | Line::NullInList
            | Line::NullsInList(_)
            | Line::RowOfNullsInList
            | Line::ListOfNulls,
            UnderCount,
        ) => Refuse(UnclearMissingBoard),
        (Line::BrokenBorder, UnderCount | AmongCases(_)) => Refuse(diagnose::broken_border(text)),
        (_, UnderCount) | (Line::BrokenBorder, _) => Skip,

        // A printed table wraps a long note onto a line whose clocks are empty.
        (Line::EmptyClocks, UnderHeader { is_printed: true, .. }) => Refuse(WrappedRecord),
        (Line::EmptyCells, UnderHeader { is_printed: true, .. }) => Wait(Doubt::PrintedEmptyCells),
        (Line::Null | Line::EmptyQuotes | Line::EmptyClocks, _) => Missing(Doubt::Null, 1),
        (Line::NullInList, _) => Missing(Doubt::NullInList, 1),
        (Line::NullsInList(count), _) => Missing(Doubt::NullsInList, count),
        (Line::RowOfNullsInList, _) => Missing(Doubt::RowOfNullsInList, 1),
        (Line::ListOfNulls, _) => Missing(Doubt::ListOfNulls, 1),

        (Line::OddEmptyCells(found), UnderHeader { columns, .. }) => {
            RefuseIfDataFollows(WrongCells { found, expected: columns.cells })
        }
        // Spreadsheets set a title off from the data with empty rows.
        (Line::EmptyCells | Line::FewEmptyCells, AboveData(Title::ColumnName | Title::Other)) => {
            Skip
        }
        (Line::EmptyCells, _) => Wait(Doubt::EmptyCells),
        (Line::FewEmptyCells | Line::OddEmptyCells(_), _) => Wait(Doubt::FewEmptyCells),

        (Line::Spaces, UnderHeader { columns, .. }) if columns.dialect.is_spaced() => {
            RefuseIfDataFollows(LineOfSpaces)
        }
        (Line::Blank | Line::FewSpaces | Line::Spaces, UnderHeader { .. }) => Skip,
        (Line::Blank, AmongCases(Some(first)))
            if !first.is_one_column() && first.rows != Rows::BareColumn =>
        {
            Skip
        }
        (Line::FewSpaces, AmongCases(Some(first))) if first.rows == Rows::OneCase => Skip,
        (Line::Blank, _) => Wait(Doubt::Blank),
        (Line::FewSpaces, _) => Wait(Doubt::FewSpaces),
        (Line::Spaces, _) => Wait(Doubt::Spaces),
        (Line::CommentAfterSpaces, AmongCases(Some(first))) if !first.is_spaced => Skip,
        (Line::CommentAfterSpaces, _) => Wait(Doubt::CommentAfterSpaces),

        (Line::UnclearHash, AmongCases(_)) => Refuse(diagnose::unclear_hash(text)),
        (Line::Border | Line::Fence, AmongCases(Some(first))) if first.rows == Rows::Grid => Skip,
        (Line::Border | Line::Fence, AmongCases(_)) => RefuseIfDataFollows(BorderAmongCases),
        (Line::UnclearHash | Line::Border | Line::Fence, _) => Skip,
    }
}

pub enum Meaning {
    Spacing,
    /// Each line or null that was counted stands for so many boards. That is 1, except for a row of
    /// 16 nulls beside the cases' lists, which is counted once.
    MissingBoards(u64),
    Fault(TextProblem),
}

/// The data that follows some waiting lines.
#[derive(Clone, Copy)]
pub struct Next {
    pub layout: Layout,
    /// Whether it is the input's first case, so that the lines stand directly under any title.
    pub is_first: bool,
}

impl Next {
    /// Data that is not the input's first case.
    pub fn later(layout: Layout) -> Self {
        Self { layout, is_first: false }
    }
}

/// Whether a line may be one row of a missing board, where a case has several rows.
pub fn may_be_empty_row(doubt: Doubt, layout: Layout) -> bool {
    match (doubt, layout.rows) {
        (Doubt::EmptyCells | Doubt::FewEmptyCells, _) => true,
        (Doubt::Blank | Doubt::FewSpaces | Doubt::Spaces, Rows::BareColumn) => true,
        (Doubt::FewSpaces | Doubt::Spaces, Rows::Grid) => layout.is_spaced,
        _ => false,
    }
}

/// What the lines of one kind mean. `empty_rows` counts the waiting lines of any kind for which
/// [`may_be_empty_row`] holds.
pub fn meaning(doubt: Doubt, next: Next, empty_rows: u64) -> Meaning {
    use {Meaning::*, Rows::*, TextProblem::*};
    let Layout { rows, words, is_spaced, is_element } = next.layout;
    let could_be_a_grid = || empty_rows >= CLOCKS.div_ceil(words) as u64;
    match (doubt, rows) {
        (Doubt::PrintedEmptyCells, _) => Fault(WrappedRecord),

        (Doubt::Blank | Doubt::FewSpaces | Doubt::Spaces, QuotedColumn) => MissingBoards(1),
        (Doubt::Spaces | Doubt::CommentAfterSpaces, OneCase | NamedColumn | SeveralCases)
            if is_spaced =>
        {
            Fault(LineOfSpaces)
        }
        (Doubt::Blank | Doubt::FewSpaces | Doubt::Spaces, NamedColumn) if !next.is_first => {
            Fault(BlankLineInColumn)
        }
        (Doubt::Blank | Doubt::FewSpaces | Doubt::Spaces, _)
            if may_be_empty_row(doubt, next.layout) && could_be_a_grid() =>
        {
            Fault(BlankRows)
        }
        (Doubt::Blank | Doubt::FewSpaces | Doubt::Spaces | Doubt::CommentAfterSpaces, _) => Spacing,

        (Doubt::EmptyCells | Doubt::FewEmptyCells, Grid | BareColumn | Indented)
            if !could_be_a_grid() =>
        {
            Spacing
        }
        (Doubt::FewEmptyCells, OneCase | QuotedColumn | NamedColumn | SeveralCases) => Spacing,

        // Beside the cases' lists or strings, each null is a board, however the lines wrap.
        (Doubt::NullInList | Doubt::NullsInList | Doubt::ListOfNulls, _) if is_element => {
            MissingBoards(1)
        }
        (Doubt::RowOfNullsInList, _) if is_element => MissingBoards(CLOCKS as u64),
        (Doubt::ListOfNulls, Indented) => MissingBoards(1),
        (
            Doubt::Null | Doubt::NullInList | Doubt::RowOfNullsInList | Doubt::EmptyCells,
            OneCase | QuotedColumn | NamedColumn,
        ) => MissingBoards(1),
        // Anywhere else, a line may stand for a part of a board, or for several.
        _ => Fault(UnclearMissingBoard),
    }
}
