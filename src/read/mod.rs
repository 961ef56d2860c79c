//! From bytes to boards.

mod chunks;
mod error;
mod kernel;
mod line;
mod packed;
mod parser;
mod source;
mod text;

pub use chunks::{Buffer, Chunks};
pub use error::{StreamError, TextProblem};
pub use kernel::Kernel;
pub use parser::{Parser, Summary};
pub use source::{Source, read_cases};
