//! Tests of the library, through its public interface.

mod board;
mod explain;
#[cfg(feature = "std")]
mod grammar;
mod solvers;
#[cfg(feature = "std")]
mod stream;
mod table;
#[cfg(feature = "std")]
mod table_file;
mod verify;
