//! Time that leaves out any pause of this process, as after Ctrl-Z. The program cannot get its output
//! read then, so that time must not count against it.

use std::time::{Duration, Instant};

/// The readings come every few milliseconds. A longer gap than this is a pause.
const LONGEST_STEP: Duration = Duration::from_millis(100);

pub struct Stopwatch {
    counted: Duration,
    latest: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { counted: Duration::ZERO, latest: Instant::now() }
    }

    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.counted += LONGEST_STEP.min(now - self.latest);
        self.latest = now;
        self.counted
    }
}
