//! Text input, whose grammar is in `docs/input.md`.
//!
//! The [`Reader`] takes a row at a time from the lexer, and hands it to the rules in charge:
//!
//! | part of the input | read by | with the rules in |
//! |---|---|---|
//! | before the data | [`opening`] | [`header`], [`first_record`], [`row_names`], [`titles`], [`count`] |
//! | under a header | [`records`] | [`columns`], [`no_record`], [`swallowed`], [`missing`] |
//! | with no header | [`loose`] | [`layout`], [`open_case`], [`gap`], [`brackets`], [`trailing`] |
//!
//! Each asks [`shape`] before it skips a title, a comment or a border.
//!
//! What one input leaves to the next of its batch is in [`carry`].
//!
//! Two things save it work, and never change a result: [`runs`] of like cases go to the kernel, and
//! a *scout* parses a later chunk early, from a guessed [`seam`].

mod brackets;
mod carry;
mod cell_model;
mod columns;
mod comments;
mod count;
mod decimal_commas;
mod diagnose;
mod drawn;
mod first_record;
mod gap;
mod header;
mod kernel_run;
mod layout;
mod loose;
mod missing;
mod no_record;
mod open_case;
mod opening;
mod pattern_model;
mod reader;
mod records;
mod row_names;
mod runs;
pub mod seam;
mod shape;
mod swallowed;
mod titles;
mod trailing;

pub use carry::{Carry, Ending};
pub use header::ANSWERS;
pub use reader::{Reader, State};
pub use runs::Runs;
