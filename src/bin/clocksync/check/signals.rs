//! On Unix the program is in a process group of its own, which a terminal's signals do not reach.
//! So `check` stops it, and then ends by the same signal, as a shell expects.
//!
//! On Windows nothing is caught. The console sends Ctrl-C to the program too, and signal-hook would
//! end this process with an abort.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        {
            use signal_hook::consts::signal::*;

            let ignored = ignored().unwrap_or(0);
            let is_heeded = |signal: &i32| (ignored >> (signal - 1)).is_multiple_of(2);
            for signal in [SIGINT, SIGTERM, SIGQUIT, SIGHUP].into_iter().filter(is_heeded) {
                signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
            }
            // While this one is ignored, a child's exit status is thrown away. Any handler ends that.
            signal_hook::flag::register(SIGCHLD, Arc::default())?;
        }
        Ok(Self(caught))
    }

    pub fn have_come(&self) -> bool {
        self.0.load(Relaxed) != 0
    }

    /// Ends this process by the signal that has come, if any.
    pub fn obey(&self) -> io::Result<()> {
        #[cfg(unix)]
        if let signal @ 1.. = self.0.load(Relaxed) {
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }
        Ok(())
    }
}

/// A bit for each signal that is ignored, as SIGHUP is under `nohup`. Only Linux tells safe code.
#[cfg(unix)]
fn ignored() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
