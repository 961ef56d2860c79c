//! From bytes to boards.

mod buffer;
mod error;
mod found;
mod kernel;
mod lexer;
mod marks;
mod names;
mod parser;
mod problem;
mod source;
mod text;
mod watched;

pub use buffer::Buffer;
pub use error::{BatchError, StreamError};
pub use found::{Edit, Fill, Found, Purpose, Summary};
#[cfg(any(test, fuzzing))]
pub use kernel::Closing;
pub use kernel::Kernel;
#[cfg(test)]
pub use kernel::{ByteSet, Model, Pattern, Span};
pub use names::clock_columns;
pub use parser::Parser;
pub use problem::TextProblem;
pub use source::{CHUNK, in_turn, read_cases, read_files, read_past, read_some};
pub use text::{ANSWERS, Carry};
pub use watched::Watched;
