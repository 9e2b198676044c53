//! Splits a walk over threads, with the same results as on one.
//!
//! Chunks are claimed in rising order, each has a queue of its own, and the queues are joined in
//! that order. A chunk's `spawn` waits until all earlier chunks have finished, so ids come out in
//! the serial order; those chunks are already running, so the wait always ends.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::entity::{Entity, Ids};
use crate::query::Span;
use crate::storage::PackedQueue;
use crate::world::World;

/// Having more chunks than threads evens out the load when some entities cost more than others.
const CHUNKS_PER_THREAD: usize = 16;

/// Runs the function on one chunk, with that chunk's queue and source of ids.
pub(super) type RunChunk<'a> =
    dyn Fn(&[Span], &mut PackedQueue<World>, &(dyn Fn() -> Entity + Sync)) + Sync + 'a;

struct Progress<'a> {
    ids: &'a mut Ids,
    /// The queue of each chunk that has finished.
    queues: Vec<Option<PackedQueue<World>>>,
    first_unfinished: usize,
}

struct Turns<'a> {
    progress: Mutex<Progress<'a>>,
    advanced: Condvar,
}

impl<'a> Turns<'a> {
    fn lock(&self) -> MutexGuard<'_, Progress<'a>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reserve(&self, chunk: usize) -> Entity {
        let turn =
            self.advanced.wait_while(self.lock(), |progress| progress.first_unfinished < chunk);
        turn.unwrap_or_else(PoisonError::into_inner).ids.reserve()
    }
}

thread_local! {
    static IN_CHUNK: Cell<bool> = const { Cell::new(false) };
}

/// Finishes a chunk even if it panics, so that no later one waits for ever.
struct ChunkGuard<'t, 'a> {
    turns: &'t Turns<'a>,
    chunk: usize,
    queue: PackedQueue<World>,
    was_in_chunk: bool,
}

impl Drop for ChunkGuard<'_, '_> {
    fn drop(&mut self) {
        IN_CHUNK.set(self.was_in_chunk);
        let mut progress = self.turns.lock();
        progress.queues[self.chunk] = Some(std::mem::take(&mut self.queue));
        while matches!(progress.queues.get(progress.first_unfinished), Some(Some(_))) {
            progress.first_unfinished += 1;
        }
        self.turns.advanced.notify_all();
    }
}

pub(super) fn run(
    spans: Vec<Span>,
    queue: &mut PackedQueue<World>,
    ids: &mut Ids,
    run_chunk: &RunChunk,
) {
    let threads = rayon::current_num_threads();
    let chunks = split_into_chunks(spans, threads * CHUNKS_PER_THREAD);
    let queues = chunks.iter().map(|_| None).collect();
    let progress = Mutex::new(Progress { ids, queues, first_unfinished: 0 });
    let turns = Turns { progress, advanced: Condvar::new() };
    let next = AtomicUsize::new(0);
    let work = || {
        loop {
            let chunk = next.fetch_add(1, Ordering::Relaxed);
            let Some(spans) = chunks.get(chunk) else { return };
            let was_in_chunk = IN_CHUNK.replace(true);
            let mut running =
                ChunkGuard { turns: &turns, chunk, queue: PackedQueue::default(), was_in_chunk };
            run_chunk(spans, &mut running.queue, &|| turns.reserve(chunk));
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..threads.min(chunks.len()) {
            // A thread that waits on rayon inside a chunk may pick up this task. If it started a
            // later chunk, that could wait for ever for the earlier one, further down the same
            // stack.
            scope.spawn(|_| {
                if !IN_CHUNK.get() {
                    work();
                }
            });
        }
        work();
    });
    for finished in turns.lock().queues.drain(..).flatten() {
        queue.append(finished);
    }
}

/// Cuts the spans, in order, into at most `max_chunks` chunks of equal numbers of entities.
fn split_into_chunks(spans: Vec<Span>, max_chunks: usize) -> Vec<Vec<Span>> {
    let size = spans.iter().map(|span| span.entities().len()).sum::<usize>().div_ceil(max_chunks);
    let mut chunks = Vec::new();
    let mut room = 0;
    for span in spans {
        let len = span.entities().len();
        let mut start = 0;
        while start < len {
            if room == 0 {
                chunks.push(Vec::new());
                room = size;
            }
            let taken = room.min(len - start);
            let last = chunks.len() - 1;
            chunks[last].push(span.part(start, taken));
            start += taken;
            room -= taken;
        }
    }
    chunks
}
