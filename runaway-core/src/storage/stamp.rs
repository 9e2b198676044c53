//! Tells whether anything in a store has moved, so that what was found there can be kept.

use std::sync::atomic::{AtomicU64, Ordering};

/// Two stamps of one kind are equal only if they come from one store, and nothing that they count has
/// happened in between: see invariants 8 and 9. Loose values do not count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// It is unique to a store, from its making or its last restore on.
    pub(super) era: Era,
    pub(super) changes: u64,
}

impl Stamp {
    /// No store ever has this one.
    pub const NONE: Stamp = Stamp { era: Era(0), changes: 0 };
}

/// Each one that is made differs from all others.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Era(u64);

impl Default for Era {
    fn default() -> Era {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Era(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
