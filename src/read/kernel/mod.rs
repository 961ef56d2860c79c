//! The fast path for common lines: sixteen of `12`, `3`, `6` and `9` with single spaces
//! between them, then an optional space, then LF or CRLF.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod pairs;
mod portable;
#[cfg(test)]
mod tests;

use crate::board::Board;

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl Kernel {
    /// The fastest kernel that this processor can run.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Appends a board for each common line that `text` starts with, and returns the rest.
    /// It may leave the last few lines, because it looks past the end of a line.
    pub fn parse<'a>(self, text: &'a [u8], boards: &mut Vec<Board>) -> &'a [u8] {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.parse(text, boards),
            Self::Portable => portable::parse(text, boards),
        }
    }
}
