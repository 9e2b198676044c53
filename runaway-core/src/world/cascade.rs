//! Applies queued commands, and the commands that those lead to, depth first.
//!
//! The queue is a stack: whatever a command queues lands above it and applies before the next. No
//! recursion is involved, except where a `run` command calls the world itself.

use std::sync::Arc;

use super::World;
use crate::function::Function;
use crate::storage::PackedQueue;

/// The longest allowed chain of commands, in which each command sets off a hook or listener that
/// queues the next.
const MAX_DEPTH: usize = 16_384;

/// The longest allowed chain through `Commands::run`. It is shorter, as it uses the thread's stack.
const MAX_NESTING: usize = 128;

#[derive(Default)]
pub(crate) struct Queue {
    pub commands: PackedQueue<World>,
    /// The batches that wait for a deeper one to finish.
    waiting: Vec<Batch>,
    /// The hooks and listeners with commands in the queue, and where each one's start.
    sources: Vec<(usize, Arc<Function>)>,
    /// Set by a command that only resumes the delivery of an event, and so adds no depth.
    pub(super) resumed: bool,
    pub(super) nesting: usize,
}

/// The commands that one command led to.
#[derive(Clone, Copy)]
struct Batch {
    start: usize,
    next: usize,
    end: usize,
    depth: usize,
}

impl Queue {
    #[inline]
    pub(super) fn note_source(&mut self, start: usize, function: &Arc<Function>) {
        if self.commands.len() > start {
            self.sources.push((start, function.clone()));
        }
    }

    /// The hook or listener that queued a command of the batch that starts at `batch_start`, if one did.
    pub(super) fn source_of(&self, command: usize, batch_start: usize) -> Option<&Arc<Function>> {
        let earlier = self.sources.partition_point(|&(start, _)| start <= command);
        let (start, function) = self.sources[..earlier].last()?;
        (*start >= batch_start).then_some(function)
    }

    fn truncate(&mut self, len: usize) {
        while self.sources.pop_if(|(start, _)| *start >= len).is_some() {}
        self.commands.truncate(len);
    }

    #[cold]
    fn panic_past_limit(&self, limit: &str) -> ! {
        let mut names = Vec::new();
        for (_, function) in &self.sources[self.sources.len() / 2..] {
            let name = format!("`{}`", function.name);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let culprits = if names.is_empty() { "`run` commands".into() } else { names.join(", ") };
        panic!(
            "a cascade of commands went past {limit}, through {culprits}; \
             each change there sets off another, so add a condition that ends the chain"
        )
    }
}

/// Puts the queue back as it was, if user code unwinds.
struct UnwindGuard<'w> {
    world: &'w mut World,
    serial: u64,
    len: usize,
}

impl Drop for UnwindGuard<'_> {
    #[cold]
    fn drop(&mut self) {
        if self.world.serial == self.serial {
            self.world.queue.truncate(self.len);
        }
    }
}

/// Leaves one level of `apply_from`, however that ends.
struct NestingGuard<'w> {
    world: &'w mut World,
    serial: u64,
    waiting: usize,
}

impl Drop for NestingGuard<'_> {
    fn drop(&mut self) {
        if self.world.serial == self.serial {
            let queue = &mut self.world.queue;
            queue.waiting.truncate(self.waiting);
            queue.nesting = queue.nesting.saturating_sub(1);
        }
    }
}

impl World {
    /// Makes a change, drops the values that it removed, and applies the commands that it led to.
    #[inline(always)]
    pub(crate) fn cascade<R>(&mut self, change: impl FnOnce(&mut World) -> R) -> R {
        let serial = self.serial;
        let len = self.queue.commands.len();
        let guard = UnwindGuard { world: self, serial, len };
        let result = change(guard.world);
        guard.world.store.empty_trash();
        if guard.world.queue.commands.len() > len && guard.world.serial == serial {
            guard.world.apply_from(len);
        }
        std::mem::forget(guard);
        result
    }

    fn apply_from(&mut self, start: usize) {
        match self.instruments.watch_calls() {
            None => self.apply_each_from(start, |world, command, _| world.apply_command(command)),
            Some(calls) => (calls.apply_from)(self, start),
        }
    }

    #[inline(always)]
    pub(super) fn apply_command(&mut self, command: usize) {
        PackedQueue::run(self, |world| &mut world.queue.commands, command);
    }

    /// `apply` is given the place of each command, and that of the first command of its batch.
    #[inline(always)]
    pub(super) fn apply_each_from(
        &mut self,
        start: usize,
        apply: impl Fn(&mut World, usize, usize),
    ) {
        let serial = self.serial;
        let waiting = self.queue.waiting.len();
        self.queue.nesting += 1;
        let guard = NestingGuard { world: self, serial, waiting };
        let world = &mut *guard.world;
        if world.queue.nesting > MAX_NESTING {
            world.queue.panic_past_limit(&format!("{MAX_NESTING} nested calls of the world"));
        }
        let mut batch = Batch { start, next: start, end: world.queue.commands.len(), depth: 1 };
        loop {
            while batch.next < batch.end {
                apply(world, batch.next, batch.start);
                if world.serial != serial {
                    return;
                }
                world.store.empty_trash();
                batch.next += 1;
                let queue = &mut world.queue;
                if queue.commands.len() > batch.end {
                    let was_resumed = std::mem::take(&mut queue.resumed);
                    let depth = if was_resumed { batch.depth } else { batch.depth + 1 };
                    if depth > MAX_DEPTH {
                        queue.panic_past_limit(&format!("a depth of {MAX_DEPTH}"));
                    }
                    queue.waiting.push(batch);
                    let start = batch.end;
                    batch = Batch { start, next: start, end: queue.commands.len(), depth };
                }
            }
            world.queue.truncate(batch.start);
            if world.queue.waiting.len() <= waiting {
                return;
            }
            batch = world.queue.waiting.pop().expect("it is not empty");
        }
    }
}
