//! Answers an input on several threads, in input order. Each thread repeats four steps:
//!
//! 1. **Claim** a spare [`Job`], and read the next chunk into it.
//! 2. **Parse ahead,** and look the boards up, while the chunk is still in this core's cache.
//! 3. **Park** the job in a queue.
//! 4. **Commit** the parked jobs that are next in order, unless another thread is doing so:
//!    check each against the true stream, and write its answers.
//!
//! Only the last step runs on one thread at a time. No thread waits for its turn: it sleeps only
//! if every job is in use, which also bounds the memory.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::chunks::Chunks;
use super::job::Job;
use super::writer::Writer;
use crate::read::{BatchError, Buffer};
use crate::threads;

/// With these, a thread can work on while the chunk before its own is held up.
const JOBS_A_THREAD: usize = 2;

pub type OnError<'a> = &'a (dyn Fn(&BatchError) + Sync);

struct Relay<'a, 'w> {
    chunks: &'a dyn Chunks,
    on_error: OnError<'a>,
    queue: Mutex<Queue<'a, 'w>>,
    job_freed: Condvar,
}

struct Queue<'a, 'w> {
    /// The last is the warmest in the cache.
    spare: Vec<Job>,
    parked: BTreeMap<u64, Job>,
    /// The number of the chunk to commit next.
    next: u64,
    /// A thread takes this out while it commits.
    writer: Option<&'a mut Writer<'w>>,
    is_over: bool,
    failure: Option<BatchError>,
}

/// Commits every chunk. The jobs borrow any `buffers`, and leave theirs there.
pub fn run(
    chunks: &dyn Chunks,
    writer: &mut Writer,
    threads: Option<NonZeroUsize>,
    buffers: &mut Vec<Buffer>,
    on_error: OnError,
) -> Result<(), BatchError> {
    let supplies =
        Mutex::new((Job::new(writer.reader.scout(), writer.answers.another()), &mut *buffers));
    let queue = Mutex::new(Queue {
        spare: Vec::new(),
        parked: BTreeMap::new(),
        next: 0,
        writer: Some(writer),
        is_over: false,
        failure: None,
    });
    let relay = Relay { chunks, on_error, queue, job_freed: Condvar::new() };
    threads::run(threads, || {
        let _even_on_a_panic = EndOnDrop(&relay);
        let jobs = [(); JOBS_A_THREAD].map(|()| {
            let (model, buffers) = &mut *lock(&supplies);
            let mut job = model.another();
            job.bytes = buffers.pop().unwrap_or_default();
            job
        });
        lock(&relay.queue).spare.extend(jobs);
        relay.work();
    });
    let queue = relay.queue.into_inner().expect("a thread's panic has been passed on");
    buffers.extend(queue.spare.into_iter().chain(queue.parked.into_values()).map(|job| job.bytes));
    queue.failure.map_or(Ok(()), Err)
}

impl Relay<'_, '_> {
    fn work(&self) {
        while let Some(mut job) = self.claim() {
            let number = job.read(self.chunks);
            job.parse_ahead();
            lock(&self.queue).parked.insert(number, job);
            while self.commit_next() {}
        }
    }

    fn claim(&self) -> Option<Job> {
        let must_wait = |queue: &mut Queue| queue.spare.is_empty() && !queue.is_over;
        let mut queue = self.job_freed.wait_while(lock(&self.queue), must_wait).ok()?;
        if queue.is_over { None } else { queue.spare.pop() }
    }

    /// Returns false if there is nothing for this thread to commit.
    fn commit_next(&self) -> bool {
        let Some((writer, mut job)) = lock(&self.queue).take_next() else { return false };
        let outcome = job.commit(writer).inspect_err(self.on_error);

        let mut queue = lock(&self.queue);
        queue.is_over |= !matches!(outcome, Ok(true));
        queue.failure = outcome.err();
        queue.next += 1;
        queue.writer = Some(writer);
        if queue.spare.is_empty() {
            self.job_freed.notify_all();
        }
        queue.spare.push(job);
        true
    }
}

impl<'a, 'w> Queue<'a, 'w> {
    fn take_next(&mut self) -> Option<(&'a mut Writer<'w>, Job)> {
        if self.is_over || !self.parked.contains_key(&self.next) {
            return None;
        }
        self.writer.take().zip(self.parked.remove(&self.next))
    }
}

/// When one thread stops, all must.
struct EndOnDrop<'r, 'a, 'w>(&'r Relay<'a, 'w>);

impl Drop for EndOnDrop<'_, '_, '_> {
    fn drop(&mut self) {
        self.0.chunks.stop();
        lock(&self.0.queue).is_over = true;
        self.0.job_freed.notify_all();
    }
}

/// A panic is passed on when the threads are joined, so poison adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
