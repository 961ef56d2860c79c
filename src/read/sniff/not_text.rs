//! Names the files that are not text at all.

use crate::read::TextProblem;

/// How some files that are not text start, what they are, and how to get text from them.
/// A `?` stands for any byte.
const SIGNATURES: [(&[u8], &str, &str); 6] = [
    (b"\x1f\x8b", "gzip data", "unpack it first, as with `gzip -dc`"),
    (b"\x28\xb5\x2f\xfd", "zstd data", "unpack it first, as with `zstd -dc`"),
    (b"\xfd7zXZ", "xz data", "unpack it first, as with `xz -dc`"),
    (b"BZh?1AY&SY", "bzip2 data", "unpack it first, as with `bzip2 -dc`"),
    (b"PK\x03\x04", "a workbook or a zip archive", "save a spreadsheet as CSV, or unzip it"),
    (
        b"PAR1\x15",
        "a Parquet file",
        "make a CSV file with `polars.read_parquet(FILE).write_csv(OUT)`",
    ),
];

pub fn check_signature(input: &[u8]) -> Result<(), TextProblem> {
    let starts_with = |start: &[u8]| {
        input.len() >= start.len() && start.iter().zip(input).all(|(&a, &b)| a == b'?' || a == b)
    };
    let signature = SIGNATURES.iter().find(|(start, ..)| starts_with(start));
    signature.map_or(Ok(()), |&(_, found, remedy)| Err(TextProblem::OtherFormat { found, remedy }))
}

/// What a NUL in the opening lines shows. Packed boards hardly ever start with eight bytes of text.
pub fn why_nul(input: &[u8]) -> TextProblem {
    let before = &input[..memchr::memchr(0, input).unwrap_or(0)];
    let is_plain = |text: &str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    let is_text = before.len() >= 8 && str::from_utf8(before).is_ok_and(is_plain);
    if is_text { TextProblem::NulInText } else { TextProblem::NotText }
}
