//! Runs one job on several threads.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::thread;

const MOST: usize = 256;

/// The address space that a thread may take. It uses little, but glibc's allocator reserves 128 MiB
/// to align the 64 that it keeps for each thread.
const ROOM: usize = 144 << 20;

/// Runs `work` on `threads` threads, or one a core, counting the caller's.
/// Where the system has no room for a thread, or refuses it, the others do its share.
pub fn run(threads: Option<NonZeroUsize>, work: impl Fn() + Sync) {
    let wanted = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 1..with_room(wanted.min(MOST)) {
            if thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

/// How many threads fit under any limit on address space. An allocation that failed later would abort.
fn with_room(threads: usize) -> usize {
    let reserve = |_| {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(ROOM).ok().map(|()| room)
    };
    black_box(Vec::from_iter((0..threads).map_while(reserve))).len()
}
