//! Counts heap bytes on request. At other times an allocation pays only for reading a flag.

#![allow(dead_code, reason = "each benchmark uses one of the two measures")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

static COUNTING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The bytes that `work` allocates and does not free.
pub fn growth(work: impl FnOnce()) -> isize {
    watch(work);
    BYTES.load(Relaxed)
}

/// The most bytes that `work` holds at once, its result included.
pub fn peak<T>(work: impl FnOnce() -> T) -> f64 {
    watch(work);
    PEAK.load(Relaxed) as f64
}

fn watch<T>(work: impl FnOnce() -> T) {
    BYTES.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    std::hint::black_box(work());
    COUNTING.store(false, Relaxed);
}

fn count(gained: usize, freed: usize) {
    if COUNTING.load(Relaxed) {
        let change = gained as isize - freed as isize;
        PEAK.fetch_max(BYTES.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

struct Counter;

#[global_allocator]
static ALLOCATOR: Counter = Counter;

// SAFETY: every call goes unchanged to the system allocator.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller's promises are passed on with its arguments.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: as in `alloc`; the block came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: as in `alloc`; the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
