//! Raw memory for values of one type that is known only at run time.
//!
//! A column owns its memory but not its values: whoever knows how many there are drops them.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ptr::{self, NonNull};

use super::type_info::TypeInfo;

/// Columns start on a cache line, so that no vector load of a whole column straddles two.
const CACHE_LINE: usize = 64;

pub(super) struct Column {
    base: NonNull<u8>,
    capacity: usize,
    /// A copy of the type's size, which saves a load in the loops that move values.
    pub size: usize,
    pub info: &'static TypeInfo,
}

// SAFETY: a column only ever holds components, which are `Send + Sync`.
unsafe impl Send for Column {}
// SAFETY: as above. Writers through `&Column` hold the store exclusively.
unsafe impl Sync for Column {}

impl Column {
    pub const fn new(info: &'static TypeInfo) -> Column {
        let base = NonNull::new(ptr::without_provenance_mut(info.layout.align())).unwrap();
        Column { base, capacity: 0, size: info.size(), info }
    }

    /// The address of row 0. It is never null, and is aligned even while nothing is allocated.
    #[inline(always)]
    pub fn base(&self) -> *mut u8 {
        self.base.as_ptr()
    }

    #[inline(always)]
    pub fn start(&self) -> NonNull<u8> {
        self.base
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    pub fn at(&self, row: usize) -> *mut u8 {
        self.base().wrapping_add(row * self.size)
    }

    fn layout(&self, capacity: usize) -> Layout {
        let align = self.info.layout.align().max(CACHE_LINE);
        self.size
            .checked_mul(capacity)
            .and_then(|bytes| Layout::from_size_align(bytes, align).ok())
            // Unwinding from here could leave a group with only some of its columns grown.
            .unwrap_or_else(|| alloc::handle_alloc_error(self.info.layout))
    }

    /// Reallocates the column, and keeps the rows that still fit. The base address may change.
    pub fn set_capacity(&mut self, capacity: usize) {
        let (old, new) = (self.layout(self.capacity), self.layout(capacity));
        // SAFETY: `base` was allocated with `old` exactly when that is not empty, and no empty
        // layout reaches the allocator.
        let base = unsafe {
            match (old.size(), new.size()) {
                (from, to) if from == to => self.base(),
                (0, _) => alloc::alloc(new),
                (_, 0) => {
                    alloc::dealloc(self.base(), old);
                    ptr::without_provenance_mut(new.align())
                }
                (_, bytes) => alloc::realloc(self.base(), old, bytes),
            }
        };
        self.base = NonNull::new(base).unwrap_or_else(|| alloc::handle_alloc_error(new));
        self.capacity = capacity;
    }

    /// # Safety
    /// The first `len` rows hold live values, and nothing uses them afterwards.
    pub unsafe fn drop_values(&mut self, len: usize) {
        if let Some(drop_slice) = self.info.drop_slice {
            // SAFETY: passed on from the caller.
            unsafe { drop_slice(self.base(), len) }
        }
    }
}

impl Drop for Column {
    fn drop(&mut self) {
        self.set_capacity(0);
    }
}

/// Moves one value. Most components are small, and a call to `memcpy` costs more than they do.
///
/// # Safety
/// As for [`ptr::copy_nonoverlapping`] of `size` bytes.
#[inline(always)]
pub(super) unsafe fn move_value(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: each arm copies bytes within `0..size`, and together its copies cover them.
    unsafe {
        let copy_both_ends = |chunk: usize| {
            ptr::copy_nonoverlapping(from, to, chunk);
            ptr::copy_nonoverlapping(from.add(size - chunk), to.add(size - chunk), chunk);
        };
        match size {
            9..=16 => copy_both_ends(8),
            4 => ptr::copy_nonoverlapping(from, to, 4),
            5..=8 => copy_both_ends(4),
            0 => {}
            17..=32 => copy_both_ends(16),
            _ => ptr::copy_nonoverlapping(from, to, size),
        }
    }
}
