//! Lets a recording see what the computer answers, and a replay answer in its place.

use std::cell::RefCell;
use std::io;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Each method is given the real work as a closure, which it may leave undone.
pub(crate) trait Witness: Send + Sync + RefUnwindSafe {
    fn read(
        &self,
        key: &str,
        real: &dyn Fn() -> io::Result<Option<Vec<u8>>>,
    ) -> io::Result<Option<Vec<u8>>>;

    /// Writes a value, or with `None` removes it.
    fn change(
        &self,
        key: &str,
        value: Option<&[u8]>,
        real: &dyn Fn() -> io::Result<()>,
    ) -> io::Result<()>;

    /// Whether an asset's file can be read yet.
    fn has_arrived(&self, path: &'static str, real: &mut dyn FnMut() -> bool) -> bool;

    /// Returns whether the files that have arrived may be dropped.
    fn forget_arrivals(&self) -> bool;

    /// Whether this frame has time for one more queued asset.
    fn has_time_to_load(&self, real: bool) -> bool;
}

impl std::fmt::Debug for dyn Witness {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Witness")
    }
}

thread_local! {
    static CURRENT: RefCell<Option<Arc<dyn Witness>>> = const { RefCell::new(None) };
}

/// The witness of the frame that this thread is running. It also covers the stores that a game makes
/// for itself, and does not share.
pub(super) fn current() -> Option<Arc<dyn Witness>> {
    CURRENT.try_with(|current| current.borrow().clone()).ok().flatten()
}

/// Makes a witness this thread's, until it is dropped.
pub(crate) struct Witnessing(Option<Arc<dyn Witness>>);

impl Witnessing {
    pub fn start(witness: Arc<dyn Witness>) -> Witnessing {
        Witnessing(CURRENT.replace(Some(witness)))
    }
}

impl Drop for Witnessing {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}
