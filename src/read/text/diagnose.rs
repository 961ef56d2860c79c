//! Names the likeliest reason why some text is not hours.

use super::cells::{hours_in, is_hour, is_missing};
use crate::notation::fields;
use crate::read::TextProblem;
use crate::read::problem::excerpt;
use crate::rules::CLOCKS;

/// How some files that are not text start, what they are, and how to get text from them.
const SIGNATURES: [(&[u8], &str, &str); 7] = [
    (b"\x1f\x8b", "gzip data", "unpack it first, as with `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "Zstandard data", "unpack it first, as with `zstd -dc`"),
    (b"\xfd7zXZ", "xz data", "unpack it first, as with `xz -dc`"),
    (b"BZh91AY", "bzip2 data", "unpack it first, as with `bzip2 -dc`"),
    (b"PK\x03\x04", "a workbook or a zip archive", "save a spreadsheet as CSV, or unzip it"),
    (b"\xd0\xcf\x11\xe0", "a workbook", "save a spreadsheet as CSV"),
    (b"\x93NUMPY", "a NumPy array", "write it with numpy.savetxt"),
];

pub fn other_format(first_line: &[u8]) -> Option<TextProblem> {
    let &(_, found, remedy) =
        SIGNATURES.iter().find(|(start, ..)| first_line.starts_with(start))?;
    Some(TextProblem::OtherFormat { found, remedy })
}

pub fn has_json_key(text: &str) -> bool {
    text.contains("\":") || text.contains("':")
}

/// What is wrong with a row, if any of its values is no hour.
pub fn bad_value(row: &str, is_first_row: bool) -> Option<TextProblem> {
    let found = excerpt(fields(row).find(|value| !is_hour(value))?);
    let (length, hours) = (fields(row).count(), hours_in(row));
    let last_sixteen = || fields(row).skip(length.saturating_sub(CLOCKS));
    let is_word = |field: &str| field.starts_with(char::is_alphabetic) && !is_missing(field);
    let has_label = fields(row).next().is_some_and(|first| is_word(first) || first.ends_with(':'));
    Some(if has_json_key(row) {
        TextProblem::JsonRecord
    } else if length >= 4 && fields(row).all(|value| matches!(value, "0" | "1" | "2" | "3")) {
        TextProblem::QuarterTurns
    } else if has_label && length > CLOCKS && last_sixteen().all(is_hour) {
        TextProblem::Label { found }
    } else if is_first_row && hours < 2 && length < CLOCKS && fields(row).any(is_word) {
        TextProblem::BadFirstLine { found }
    } else {
        TextProblem::BadHour { found }
    })
}
