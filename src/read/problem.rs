//! What can be wrong with text input, and how to say so.

/// What is wrong with a line of text input.
///
/// Text in a `found` field is cut short, and `Display` escapes its control characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum TextProblem {
    // The input as a whole.
    #[error("found a NUL byte, expected text (UTF-8, or UTF-16 with a byte-order mark)")]
    NotText,
    #[error("found a NUL byte in the text (remove it)")]
    NulInText,
    #[error("found a CR inside a line, as `paste` leaves in a CRLF file ({REMOVE_CRS})")]
    StrayCr,
    #[error("found only \"\", which may be no board or one missing board ({EMPTY_OR_NULL})")]
    EmptyFrame,
    #[error("found half a character of UTF-16, which cannot be copied (repair or remove it)")]
    BrokenUtf16,
    #[error("found {found}, expected text ({remedy})")]
    OtherFormat { found: &'static str, remedy: &'static str },
    #[error("found a JSON record, expected bare lists of 16 hours, or a table ({FROM_JSON})")]
    JsonRecord,
    #[error("found a table as DuckDB or polars prints it, with a row of types (save it as CSV)")]
    PrintedTable,
    #[error("found over 1 MiB in one row, expected a line end or a closing bracket")]
    LineTooLong,
    #[error("found over 1 MiB in one case (remove the blank lines or comments inside it)")]
    CaseTooLong,
    #[error("found over 2 MiB before the data, expected cases (remove the lines above them)")]
    OpeningTooLong,
    #[error(
        "found over 256 KiB that might be a header and is none, expected cases (remove those lines)"
    )]
    TooManyFalseHeaders,
    #[error("found {found:?} and no cases, expected rows of 16 hours")]
    NoData { found: String },

    // Values.
    #[error("found {found:?}, expected {HOURS}")]
    BadHour { found: String },
    #[error("found {found:?}, expected {HOURS} (if this line is a title, start it with #)")]
    BadFirstLine { found: String },
    #[error("found the label {found:?}, expected only hours ({NAME_THE_CLOCKS})")]
    Label { found: String },
    #[error("found decimal commas, expected whole numbers or decimal points")]
    DecimalCommas,
    /// The column is counted from 1.
    #[error("found an empty cell in column {column}, expected {HOURS}")]
    EmptyCell { column: usize },
    #[error(
        "found a missing board, expected 16 hours (no answer can stand for it here: remove it)"
    )]
    MissingBoard,
    #[error("found missing values, expected 16 hours ({WHERE_MISSING})")]
    UnclearMissingBoard,
    #[error("found a list of only missing values, which may be boards or clocks ({LIST_EACH})")]
    OnlyNullsInList,
    #[error("found an empty string in a list, expected hours ({WRITE_NULL})")]
    EmptyString,
    #[error("found a blank line in a column of cases, which may be a missing board ({MARK_IT})")]
    BlankLineInColumn,
    #[error("found as many blank lines as a case has rows, which may be a missing board ({DROP})")]
    BlankRows,
    #[error("found a line of spaces, which may be a missing board ({MARK_EACH})")]
    LineOfSpaces,
    #[error("found a border or a fence among the cases, which may be a missing board ({MARK_IT})")]
    BorderAmongCases,
    #[error("found {found:?}, expected {HOURS} ({MARK_BORDER})")]
    BrokenBorder { found: String },
    #[error("found {found:?}, which may be a spreadsheet's error in a board's place ({MARK_HASH})")]
    UnclearComment { found: String },

    // Headers.
    #[error("found {found:?}, expected hours, or {ONE_A_CLOCK}")]
    ColumnOrder { found: String },
    /// The `numbers` are written as ranges, such as `0-6, 8-15`.
    #[error("found {found} numbered names like {like:?} ({numbers}), expected {ONE_A_CLOCK}")]
    ClockNames { found: usize, like: String, numbers: String },
    #[error("found hours among the names, expected a line end between the header and its records")]
    GluedRecord,
    #[error("found a row with no clocks under a header of two levels ({ONE_LEVEL})")]
    TwoLevelHeader,
    #[error("found a row of values above the header, expected only titles (move the header up)")]
    RowAboveHeader,
    #[error("found two sets of clocks, from {first:?} and {second:?}, expected one (remove one)")]
    TwoSetsOfClocks { first: String, second: String },
    #[error("found other columns than those above (give each table as a file of its own)")]
    OtherHeader,
    #[error("found no header, expected a table to append to, with names such as c0 to c15")]
    NoHeader,
    #[error("found two columns called presses, expected at most one (remove one)")]
    TwoAnswerColumns,
    #[error("found a column called presses, whose values would be lost")]
    OwnAnswerColumn,

    // Under a header.
    #[error("found a row of length {found}, expected the {expected} cells of the header")]
    WrongCells { found: usize, expected: usize },
    #[error(
        "found a row of length {found}, expected the {expected} cells of the header ({ADD_IT})"
    )]
    NoAnswerCell { found: usize, expected: usize },
    #[error("found no clocks under the header, where pandas prints an index's name ({INDEX_NAME})")]
    IndexName,
    #[error("found a cell too many, and an hour after the clocks (remove the cell that is extra)")]
    ShiftedRecord,
    #[error("found a quoted cell with no end, expected a closing \" ({QUOTE_IT})")]
    UnclosedQuote,
    #[error("found a quoted cell with no end in 1 MiB, the most for a record ({QUOTE_IT})")]
    QuoteTooLong,
    #[error("found over 64 lines, the most for a record that starts with # (join its lines)")]
    TooManyLines,
    #[error("found a row with empty clocks in a printed table, where notes may wrap ({MARK_WRAP})")]
    WrappedRecord,
    #[error("found quotes around the lines of another record ({QUOTE_IT})")]
    SwallowedRecord,
    #[error("found a record with a # before or after it (under a header, remove such comments)")]
    CommentedRecord,
    #[error("found a footer that counts {count} rows, expected the {found} above it")]
    WrongFooter { count: u64, found: u64 },

    // In a later input of a batch.
    #[error("found no header, after a file whose clocks are out of order ({SPLIT})")]
    PartWithNoHeader,
    #[error(
        "found other columns than the first table's, expected the same delimiter and row names"
    )]
    OtherColumns,
    /// The column is counted from 1. Each of the two is a quoted name, or says that there is none.
    #[error(
        "found other columns than the first table's: column {column} is {found}, and there {expected}"
    )]
    OtherName { column: usize, found: String, expected: String },
    #[error("found another encoding than the first table's (convert it, as with `iconv`)")]
    OtherEncoding,
    #[error("found a table with borders or a footer among several ({ONE_AT_A_TIME})")]
    PrintedPart,

    // With no header.
    #[error("found a row of length {found}, expected 16 values a case{}", hint_for_length(*found))]
    WrongLength { found: usize },
    #[error("found a case that blank lines or brackets cut unevenly, expected equal parts")]
    UnevenBreak,
    #[error("found the end of the input, expected a closing bracket")]
    UnclosedBracket,
    #[error("found an empty list, expected 16 hours in it")]
    EmptyList,
    #[error("found {found:?}, expected a count of cases from 0 to {}", u64::MAX)]
    BadCount { found: String },
    #[error("found {found} values, expected 16 a case, or a count and 16 for each that it counts")]
    UnclearCount { found: u64 },
    #[error("found the end of the input, expected case {} of the {count} counted", found + 1)]
    MissingCases { count: u64, found: u64 },
    #[error("found another case, expected only the {count} that the count gives")]
    ExtraCase { count: u64 },
}

const HOURS: &str = "12, 3, 6 or 9";
const ONE_A_CLOCK: &str = "one name for each clock, such as c0 to c15";
const WHERE_MISSING: &str = "a board can be missing only under a header, \
                             or where there is no count and each case is one row or one list";
const SPLIT: &str = "if it is a part of that table, give it the header too, \
                     and if not, answer it in a run of its own";
const ONE_AT_A_TIME: &str = "save them as CSV, or append to each in a run of its own";
const LIST_EACH: &str = "write each missing board as a list of 16 of them";
const WRITE_NULL: &str = "for a missing board, write null: beside the cases' lists, \
                          or else on a line of its own";
const INDEX_NAME: &str = "if that is what it is, remove the line, or save the frame with `to_csv`";
const DROP: &str = "if they are one, give each case a row and write NA, and if not, remove them";
const MARK_IT: &str = "if it is one, write NA on it, and if not, remove it";
const MARK_EACH: &str = "if it is one, write NA in each of its cells, and if not, remove it";
const MARK_BORDER: &str = "if it is a missing board, write NA for each clock, \
                           and if it is a border, remove it";
const MARK_HASH: &str = "write NA for a missing board, or put a space after the # of a comment";
const MARK_WRAP: &str = "if it is a missing board, write NA for each clock, \
                         and if not, join it to the row above";
const EMPTY_OR_NULL: &str = "write NA for a missing board, or else give an empty file";
const REMOVE_CRS: &str = "remove the CRs, as with `tr -d '\\r'`";
const ONE_LEVEL: &str = "if it only names the index, remove it, \
                         and if it is a missing board, remove the line above the header";
const ADD_IT: &str = "if it lacks only its presses cell, add the delimiter for an empty one, \
                      or \"\" between spaces";
const QUOTE_IT: &str = "write a cell that holds a \" in quotes, and double its own";
const NAME_THE_CLOCKS: &str = "remove it, or add a header that names each column, \
                               with c0 to c15 for the clocks";
const FROM_JSON: &str = "if there is a key for each clock, make a CSV file with \
    `polars.read_json(FILE, infer_schema_length=None).write_csv(OUT)`, \
    where a record a line needs `read_ndjson`; \
    if one KEY holds the hours in clock order, take them out with `jq -c .KEY`, \
    or `jq -c '.[].KEY'` from a list of records";

fn hint_for_length(length: usize) -> String {
    match length {
        17 | 18 => format!(" (if there is an index or answer column, {NAME_THE_CLOCKS})"),
        33.. if length % 16 == 1 => " (give a count a line of its own)".into(),
        _ => String::new(),
    }
}

/// The start of some input, short enough for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}
