//! What can be wrong with text input, and how to say so.

use std::fmt;

/// What is wrong with a line of text input.
///
/// Text in a `found` field is cut short, and `Display` escapes its control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum TextProblem {
    /// The value `found` is not 12, 3, 6, 9 or 0.
    BadHour { found: String },
    /// As `BadHour`, on the first line with a number, which may have been meant as a title.
    BadFirstLine { found: String },
    /// The header `found` numbers its columns out of order, and not as the 16 clocks.
    ColumnOrder { found: String },
    /// The count `found` is not a whole number that fits a `u64`.
    BadCount { found: String },
    /// The row that begins here has `found` values, which do not make whole cases.
    WrongLength { found: usize },
    /// The input ends after `found` cases, fewer than its `count`.
    MissingCases { count: u64, found: u64 },
    /// A case follows the `count` that the input announced.
    ExtraCase { count: u64 },
    /// The input has titles, of which `found` is the first, but no data.
    NoData { found: String },
    /// A row is longer than 1 MiB.
    LineTooLong,
    /// The line holds a NUL byte, as binary files do.
    NotText,
    /// The input starts like the kind of file `found`, and the `remedy` makes text of it.
    OtherFormat { found: &'static str, remedy: &'static str },
    /// Blank lines or closing brackets cut the case that begins here into unequal parts.
    UnevenBreak,
    /// The input has `found` values, which make whole cases neither with nor without a count.
    UnclearCount { found: u64 },
    /// Values are spelled with a decimal comma.
    DecimalCommas,
    /// The cell in this `column`, counted from 1, should hold an hour.
    EmptyCell { column: usize },
    /// The row has `found` cells, and its header has `expected`.
    WrongCells { found: usize, expected: usize },
    /// The header has an index column with no name, and only 15 others.
    MissingColumn,
    /// A quoted cell that starts here never ends.
    UnclosedQuote,
    /// The row is part of a JSON object.
    JsonRecord,
    /// The row's values run from 0 to 3.
    QuarterTurns,
    /// The label `found` stands before the row's hours.
    Label { found: String },
    /// The header names two sets of clocks, which start at the columns `first` and `second`.
    TwoSetsOfClocks { first: String, second: String },
    /// Answers are to be appended to a table, and no header has named the clocks by this line.
    NoHeader,
    /// As `ColumnOrder`, where only the column `found` keeps the names from being the clocks'.
    OddColumn { found: String },
}

impl TextProblem {
    pub(super) fn is_of_order(&self) -> bool {
        matches!(self, Self::ColumnOrder { .. } | Self::OddColumn { .. })
    }
}

/// The start of some input, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

const HOURS: &str = "12, 3, 6 or 9";
const NAME_THE_CLOCKS: &str = "remove it, or add a header that names each column, \
                               with c0 to c15 for the clocks";

impl fmt::Display for TextProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("found ")?;
        match self {
            Self::BadHour { found } => write!(f, "{found:?}, expected {HOURS}"),
            Self::BadFirstLine { found } => {
                write!(f, "{found:?}, expected {HOURS} (if this line is a title, start it with #)")
            }
            Self::ColumnOrder { found } => {
                write!(f, "the columns {found:?}, expected the clocks in order, or named c0 to c15")
            }
            Self::OddColumn { found } => write!(
                f,
                "the column {found:?} among names that are out of order, \
                 expected 16 that differ only in a number, such as c0 to c15"
            ),
            Self::BadCount { found } => {
                write!(f, "{found:?}, expected a count of cases from 0 to {}", u64::MAX)
            }
            Self::WrongLength { found: found @ (17 | 18) } => write!(
                f,
                "a row of length {found}, expected 16 values a case \
                 (if there is an index or answer column, {NAME_THE_CLOCKS})"
            ),
            Self::WrongLength { found } => {
                write!(f, "a row of length {found}, expected 16 values a case")
            }
            Self::MissingCases { count, found } => write!(
                f,
                "the end of the input, expected case {} of the {count} that the count gives",
                found + 1
            ),
            Self::ExtraCase { count } => {
                write!(f, "another case, expected only the {count} that the count gives")
            }
            Self::NoData { found } => {
                write!(f, "{found:?} and no cases, expected rows of 16 hours")
            }
            Self::LineTooLong => {
                f.write_str("over 1 MiB in one row, expected a line end or a closing bracket")
            }
            Self::NotText => {
                f.write_str("a NUL byte, expected text (UTF-8, or UTF-16 with a byte-order mark)")
            }
            Self::OtherFormat { found, remedy } => write!(f, "{found}, expected text ({remedy})"),
            Self::UnevenBreak => f.write_str(
                "a case that blank lines or brackets cut unevenly, \
                 expected 16 values together or in equal parts",
            ),
            Self::UnclearCount { found } => write!(
                f,
                "{found} values from here on, expected 16 a case, \
                 or a count and then 16 for each case that it counts"
            ),
            Self::DecimalCommas => {
                f.write_str("decimal commas, expected whole numbers or decimal points")
            }
            Self::EmptyCell { column } => {
                write!(f, "an empty cell in column {column}, expected {HOURS}")
            }
            Self::WrongCells { found, expected } => {
                write!(f, "a row of length {found}, expected the {expected} cells of the header")
            }
            Self::MissingColumn => {
                f.write_str("an index with no name and 15 more columns, expected 16 for the clocks")
            }
            Self::UnclosedQuote => f.write_str("a quoted cell with no end, expected a closing \""),
            Self::JsonRecord => f.write_str(
                "a JSON record, expected bare lists of 16 hours, or a table \
                 (if there is a key for each clock, make a CSV file with \
                 `pandas.read_json(FILE).to_csv(OUT)`, adding `lines=True` for a record a line; \
                 if one KEY holds the hours in clock order, take them out with `jq -c .KEY`, \
                 or `jq -c '.[].KEY'` from a list of records)",
            ),
            Self::QuarterTurns => write!(
                f,
                "values from 0 to 3, expected hours: {HOURS} (multiply quarter turns by 3)"
            ),
            Self::Label { found } => {
                write!(f, "the label {found:?}, expected only hours ({NAME_THE_CLOCKS})")
            }
            Self::TwoSetsOfClocks { first, second } => write!(
                f,
                "two sets of clocks, which start at the columns {first:?} and {second:?}, \
                 expected one (remove the other)"
            ),
            Self::NoHeader => f.write_str(
                "no header, expected a table to append to, with names such as c0 to c15 for the clocks",
            ),
        }
    }
}
