//! An allocator that counts its calls and the bytes that are held.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System as Heap};
use std::cell::Cell;

// Tests run side by side, so each thread counts for itself.
thread_local! {
    pub static CALLS: Cell<usize> = const { Cell::new(0) };
    pub static BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: the system allocator does the work, and the counters neither allocate nor unwind.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        BYTES.set(BYTES.get().wrapping_add_unsigned(layout.size()));
        // SAFETY: the caller's promises about `layout` carry over.
        unsafe { Heap.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get().wrapping_sub_unsigned(layout.size()));
        // SAFETY: `block` came from `alloc` above, with this layout.
        unsafe { Heap.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;
