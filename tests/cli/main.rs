//! The command line, end to end.

#[cfg(unix)]
mod check;
mod explain;
mod export;
#[cfg(target_os = "linux")]
mod files;
mod generate;
#[cfg(unix)]
#[expect(dead_code, reason = "the binary uses the rest")]
#[path = "../../src/bin/clocksync/check/pace.rs"]
mod pace;
mod pipes;
mod run;
mod solve;
#[cfg(unix)]
#[expect(dead_code, reason = "the library's tests use the rest")]
#[path = "../library/solvers.rs"]
mod solvers;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
mod verify;
#[cfg(windows)]
mod windows;
