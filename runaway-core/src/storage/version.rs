//! Counts how often one column may have been written, at next to no cost to its writers.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// It is odd from a lending until the next reading, so all lendings in between store once.
///
/// It is atomic because views and functions lend through a shared reference. Threads that race on it all
/// store the same number, since nothing reads it while a column is lent.
#[derive(Default)]
pub(super) struct LendCount(AtomicU64);

impl LendCount {
    #[inline(always)]
    pub fn note_lent(&self) {
        let count = self.0.load(Relaxed);
        if count & 1 == 0 {
            std::hint::cold_path();
            self.0.store(count + 1, Relaxed);
        }
    }

    /// Returns the count, and whether the column was lent since the last reading.
    #[inline]
    pub fn read(&self) -> (u64, bool) {
        let count = self.0.load(Relaxed);
        let even = count + (count & 1);
        self.0.store(even, Relaxed);
        (even, even != count)
    }
}
