//! Answers a stream on several threads, in input order.
//!
//! Each thread reads a chunk, answers it while it is still in that core's cache, and waits
//! for the baton: the output, and the parser that has seen every earlier chunk. A thread
//! that fails drops the baton, which stops the threads behind it.

use std::io::{Read, Write};
use std::mem;
use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, OnceLock};

use super::answers::Answers;
use crate::read::{Buffer, Chunks, Parser, Source, StreamError, Summary};
use crate::threads;

struct Baton<P, W> {
    parser: P,
    output: W,
}

/// What a thread locks to take the next chunk, and with it the next place in the relay.
struct Queue<R, P, W> {
    chunks: Chunks<R>,
    /// Where the baton arrives once every chunk taken so far is written.
    last: Receiver<Baton<P, W>>,
    midstream: P,
}

pub fn run<R: Read + Send, P: Parser, W: Write + Send>(
    Source { chunks, parser }: Source<R, P>,
    output: W,
    threads: Option<NonZeroUsize>,
    answers: &Answers,
    on_error: &(dyn Fn(&StreamError) + Sync),
) -> Result<Summary, StreamError> {
    let (start, last) = sync_channel(1);
    let queue = Mutex::new(Queue { chunks, last, midstream: parser.midstream() });
    start.send(Baton { parser, output }).expect("the queue holds the receiver");

    let failure = OnceLock::new();
    threads::run(threads, || {
        if let Err(error) = take_turns(&queue, answers.clone(), &failure) {
            on_error(failure.get_or_init(|| error));
        }
    });

    if let Some(error) = failure.into_inner() {
        return Err(error);
    }
    let queue = queue.into_inner().expect("a thread's panic has been passed on");
    let baton = queue.last.recv().expect("only a failure drops the baton");
    baton.parser.finish().inspect_err(on_error)
}

fn take_turns<R: Read, P: Parser, W: Write>(
    queue: &Mutex<Queue<R, P, W>>,
    mut answers: Answers,
    failure: &OnceLock<StreamError>,
) -> Result<(), StreamError> {
    let (mut buffer, mut boards) = (Buffer::default(), Vec::new());
    while let Ok(mut queue) = queue.lock()
        && failure.get().is_none()
        && let Some(chunk) = queue.chunks.next(&mut buffer).transpose()
    {
        let (pass_on, last) = sync_channel(1);
        let turn = mem::replace(&mut queue.last, last);
        let mut ahead = queue.midstream.midstream();
        drop(queue);

        boards.clear();
        let parsed = chunk.as_ref().is_ok_and(|chunk| ahead.parse(chunk, &mut boards).is_ok());
        answers.look_up(&boards);

        let Ok(Baton { mut parser, mut output }) = turn.recv() else { break };
        let chunk = chunk.map_err(StreamError::Read)?;
        if parsed && parser.adopt(&ahead) {
            answers.write_to(&mut output).map_err(StreamError::Write)?;
        } else {
            parser.deliver(chunk, &mut boards, |boards| {
                answers.look_up(boards).write_to(&mut output)
            })?;
        }
        if pass_on.send(Baton { parser, output }).is_err() {
            break;
        }
    }
    Ok(())
}
