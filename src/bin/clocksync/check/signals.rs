//! The program is in a process group of its own, which a terminal's signals do not reach.
//! So `check` stops it, and then ends by the same signal, as a shell expects.

use std::fs;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::signal::*;

pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let (caught, ignored) = (Arc::new(AtomicUsize::new(0)), ignored().unwrap_or(0));
        #[cfg(unix)]
        let signals = [SIGINT, SIGTERM, SIGQUIT, SIGHUP];
        #[cfg(not(unix))]
        let signals = [SIGINT, SIGTERM];
        for signal in signals.into_iter().filter(|signal| (ignored >> (signal - 1)) % 2 == 0) {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    pub fn have_come(&self) -> bool {
        self.0.load(Relaxed) != 0
    }

    /// Ends this process by the signal that has come, if any.
    pub fn obey(&self) -> io::Result<()> {
        match self.0.load(Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}

/// A bit for each signal that is ignored, as SIGHUP is under `nohup`. Only Linux tells safe code.
fn ignored() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
