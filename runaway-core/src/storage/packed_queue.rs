//! A list of values of any types, packed into one buffer, each of which is consumed at most once.
//!
//! It holds queued commands and values that wait to be dropped, and allocates only to grow.
#![allow(unsafe_code)]

use std::mem::{ManuallyDrop, MaybeUninit};

/// Moves a value out of unaligned bytes, and either uses it on the target or drops it.
pub(super) type Consume<T> = unsafe fn(*const u8, Option<&mut T>);

pub(super) unsafe fn drop_unaligned<V>(value: *const u8, _: Option<&mut ()>) {
    // SAFETY: an entry's function is called once, on the bytes of the `V` stored with it.
    drop(unsafe { value.cast::<V>().read_unaligned() })
}

unsafe fn call_unaligned<T, F: FnOnce(&mut T)>(action: *const u8, target: Option<&mut T>) {
    // SAFETY: as in `drop_unaligned`. The bytes are read before the target can change them.
    let action = unsafe { action.cast::<F>().read_unaligned() };
    if let Some(target) = target {
        action(target);
    }
}

struct Entry<T> {
    /// `None` once the value has been consumed.
    consume: Option<Consume<T>>,
    offset: usize,
}

/// It is `Send` and `Sync`, because every value in it is `Send`, and none can be reached through a
/// shared reference.
pub(crate) struct PackedQueue<T> {
    entries: Vec<Entry<T>>,
    bytes: Vec<MaybeUninit<u8>>,
}

impl<T> Default for PackedQueue<T> {
    fn default() -> Self {
        PackedQueue { entries: Vec::new(), bytes: Vec::new() }
    }
}

impl<T> PackedQueue<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn push<F: FnOnce(&mut T) + Send + 'static>(&mut self, action: F) {
        let action = ManuallyDrop::new(action);
        // SAFETY: the bytes are an `F`, which is `Send + 'static` and not used here again.
        unsafe { self.push_raw((&raw const action).cast(), size_of::<F>(), call_unaligned::<T, F>) }
    }

    /// # Safety
    /// `value` points to `size` bytes of a `Send + 'static` value that the caller gives up, and
    /// `consume` is for its type.
    #[inline]
    pub(super) unsafe fn push_raw(&mut self, value: *const u8, size: usize, consume: Consume<T>) {
        let offset = self.bytes.len();
        // SAFETY: the caller vouches for the bytes, and `MaybeUninit` allows padding.
        self.bytes.extend_from_slice(unsafe { std::slice::from_raw_parts(value.cast(), size) });
        self.entries.push(Entry { consume: Some(consume), offset });
    }

    /// Moves all of another queue to the end of this one.
    #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
    pub fn append(&mut self, mut other: PackedQueue<T>) {
        let shift = self.bytes.len();
        self.bytes.append(&mut other.bytes);
        let moved =
            other.entries.drain(..).map(|entry| Entry { offset: entry.offset + shift, ..entry });
        self.entries.extend(moved);
    }

    /// Runs entry `index` on `target`, unless it has run already. The queue is a part of that
    /// target, and `queue_of` finds it there.
    #[inline]
    pub fn run(target: &mut T, queue_of: impl FnOnce(&mut T) -> &mut Self, index: usize) {
        if let Some((consume, value)) = queue_of(target).claim(index) {
            // SAFETY: `claim` gives each entry out once, and nothing has touched the bytes since.
            unsafe { consume(value, Some(target)) }
        }
    }

    #[inline]
    fn claim(&mut self, index: usize) -> Option<(Consume<T>, *const u8)> {
        let entry = self.entries.get_mut(index)?;
        Some((entry.consume.take()?, self.bytes.as_ptr().wrapping_add(entry.offset).cast()))
    }

    /// Drops every entry that has not run, and keeps their places, so that a loop over them can go on.
    pub fn cancel(&mut self) {
        self.drop_from(0);
    }

    fn drop_from(&mut self, first: usize) {
        for index in first..self.entries.len() {
            if let Some((consume, value)) = self.claim(index) {
                // SAFETY: as in `run`.
                unsafe { consume(value, None) }
            }
        }
    }

    /// Drops the unconsumed entries from `len` on, in order. If one's drop panics, the later ones
    /// stay.
    pub fn truncate(&mut self, len: usize) {
        let Some(offset) = self.entries.get(len).map(|entry| entry.offset) else { return };
        self.drop_from(len);
        self.entries.truncate(len);
        self.bytes.truncate(offset);
    }
}

impl<T> Drop for PackedQueue<T> {
    fn drop(&mut self) {
        self.truncate(0);
    }
}
