//! The command line, end to end.

mod explain;
mod export;
mod generate;
mod pipes;
mod run;
mod solve;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
mod verify;
