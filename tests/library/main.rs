//! Tests of the library, through its public interface.

#[cfg(feature = "std")]
mod append;
mod board;
#[cfg(feature = "phf")]
mod build_script;
#[cfg(feature = "std")]
mod damage;
#[cfg(feature = "std")]
mod empties;
#[cfg(feature = "std")]
mod exhaustive;
mod explain;
#[cfg(feature = "std")]
mod files;
#[cfg(feature = "std")]
mod grammar;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "std")]
mod missing;
#[cfg(feature = "std")]
mod samples;
#[cfg(feature = "std")]
mod second_run;
#[cfg(feature = "std")]
mod shapes;
#[cfg(feature = "std")]
mod skipped;
mod solvers;
#[cfg(feature = "std")]
mod stream;
mod table;
#[cfg(feature = "std")]
mod table_file;
#[cfg(feature = "std")]
mod tables;
mod verify;
