//! From bytes to boards. `docs/input.md` says what is read, and this says how.
//!
//! Two functions hold the grammar, and neither keeps anything from one call to the next:
//!
//! ```text
//! sniff(the first bytes)  ->  a Form, and where its data starts
//! form.step(text)         ->  the next Item: a case, or a line with no board
//!
//! Week 3            sniff: a title, so go on
//! id,c0,...,c15     sniff: the form is a table       step: a header
//! a,12,...,6                                         step: a case
//! ,,...,                                             step: a row of empty cells
//! ```
//!
//! One [`Stream`] holds all the state. It adds up the steps, and decides what each line with no board
//! means: the last row above is a missing board if data follows it, and is dropped if none does.
//!
//! | stage | job |
//! |---|---|
//! | [`input`] | reads files, and hands their bytes to the [`Reader`] in chunks |
//! | [`lexer`] | cuts off one row of words, or one record of cells |
//! | [`sniff`] | decides the form |
//! | [`form`] | takes one step in a table, in hours with no header, or in packed boards |
//! | [`stream`] | holds the state, and applies the table of lines with no board |
//! | [`fast`] | saves steps, with the [`kernel`]s and with threads, and never changes a result |

mod cursor;
mod error;
mod fast;
mod form;
mod found;
mod input;
mod kernel;
mod lexer;
mod problem;
mod reader;
mod sniff;
mod stream;

pub use error::{BatchError, StreamError};
pub use fast::Scout;
pub use form::{ANSWERS, Form, Table, clock_columns};
pub use found::{Found, Gap, Part, Place, Summary};
pub use input::{Buffer, CHUNK, Watched, in_turn, read_cases, read_files, read_past, read_some};
#[cfg(any(test, fuzzing))]
pub use kernel::Closing;
pub use kernel::Kernel;
#[cfg(test)]
pub use kernel::{ByteSet, Model, Pattern, Span};
pub use problem::{TextProblem, excerpt};
pub use reader::{CTRL_Z, Reader};
pub use stream::Stream;
