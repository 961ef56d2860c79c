//! The two forms of a stream.

/// How cases or answers are laid out in a stream.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The judge's format. A case is a line of 16 hours, and an answer is a line with a number.
    #[default]
    Text,
    /// No header. A case is a little-endian `u32`, and an answer is an `i8`.
    Packed,
}
