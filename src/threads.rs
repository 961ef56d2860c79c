//! Runs one job on several threads.

use std::num::NonZeroUsize;
use std::thread;

/// Runs `work` on `threads` threads, or one a core, counting the caller's.
/// Where the system refuses a thread, the others do its share.
pub fn run(threads: Option<NonZeroUsize>, work: impl Fn() + Sync) {
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    thread::scope(|scope| {
        for _ in 1..threads.map_or(1, usize::from) {
            if thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}
