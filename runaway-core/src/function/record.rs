//! What a debug build remembers of a function's matches, in order to warn if it has none.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

/// Its fields are atomic only because plans and threads share a function.
#[derive(Default)]
pub(crate) struct MatchRecord {
    has_matched: AtomicBool,
    near_misses: AtomicU8,
}

impl MatchRecord {
    #[inline(always)]
    pub fn note_match(&self) {
        if cfg!(debug_assertions) {
            self.has_matched.store(true, Relaxed);
        }
    }

    pub fn has_matched(&self) -> bool {
        self.has_matched.load(Relaxed)
    }

    /// How many looks in a row have found entities that lack only one of its components.
    pub fn near_misses(&self) -> u8 {
        self.near_misses.load(Relaxed)
    }

    pub fn set_near_misses(&self, looks: u8) {
        self.near_misses.store(looks, Relaxed);
    }
}
