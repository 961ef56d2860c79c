//! From bytes to boards.

mod error;
mod kernel;
mod lexer;
mod names;
mod packed;
mod parser;
mod problem;
mod source;
mod summary;
mod text;

pub use error::StreamError;
pub use kernel::Kernel;
#[cfg(test)]
pub use kernel::{ByteSet, Pattern};
pub use names::clock_columns;
pub use parser::{Found, Parser};
pub use problem::TextProblem;
pub use source::{CHUNK, Source, read_cases, read_some};
pub use summary::Summary;
pub use text::Purpose;
