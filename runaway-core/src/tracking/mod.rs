//! What a function remembers from one run to the next: the values that it has seen, and the events
//! that wait for it.

mod inbox;
mod mirror;
mod seen;
mod watch;

pub use inbox::{EventIter, Events};
pub(crate) use inbox::{Inbox, Sent};
pub(crate) use mirror::for_each_difference;
pub use seen::Previous;
pub(crate) use seen::Seen;
pub(crate) use watch::{Watch, WatchOf};
