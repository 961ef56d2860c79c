//! Solves CLOCKSYNC with one lookup in a table made at build time.
//!
//! Sixteen clocks each show 12, 3, 6 or 9, and each of ten [switches](SWITCHES) moves some of
//! them on by three hours. The answer is the fewest presses that bring every clock to 12.
//!
//! ```
//! use clocksync::{Board, min_presses};
//!
//! let board: Board = "12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6".parse()?;
//! assert_eq!(min_presses(board), Some(9));
//! # Ok::<(), clocksync::BoardError>(())
//! ```
//!
//! # Features
//!
//! All are on by default. With none, the crate is `no_std`, allocates nothing, depends on
//! nothing and builds in seconds.
//!
//! | feature | brings |
//! |---|---|
//! | `phf` | `TABLE`, a `phf::Map`, from which [`min_presses`] then answers |
//! | `std` | `Solver`, `read_cases` and `read_files` for streams, `clock_columns`, `TableFile`, and `verify_exhaustive` |
//! | `cli` | the `clocksync` binary |

#![cfg_attr(not(feature = "std"), no_std)]

/// Runs the Rust examples of the manual with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;

mod board;
mod explain;
mod forced;
mod notation;
mod rules;
mod table;
mod verify;

#[cfg(feature = "std")]
mod batch;
#[cfg(feature = "std")]
mod encoding;
#[cfg(feature = "std")]
mod format;
#[cfg(feature = "std")]
mod read;
#[cfg(feature = "std")]
mod regular_file;
#[cfg(feature = "std")]
mod threads;

#[cfg(all(any(test, fuzzing), feature = "std"))]
#[path = "../tests/internal/mod.rs"]
mod testing;

pub use board::{Board, BoardError, solvable_boards};
pub use explain::{Witness, press_vector, witness};
pub use rules::SWITCHES;
#[cfg(feature = "phf")]
pub use table::TABLE;
pub use table::{Layout, Table, min_presses, min_presses_batch, min_presses_flat};
#[cfg(all(fuzzing, feature = "std"))]
#[doc(hidden)]
pub use testing::agreement::assert_readers_agree;
pub use verify::{Fault, verify};
#[cfg(feature = "std")]
pub use {
    batch::Solver,
    format::Format,
    read::{BatchError, StreamError, Summary, TextProblem, clock_columns, read_cases, read_files},
    table::{TableFile, TableFileError},
    verify::verify_exhaustive,
};
