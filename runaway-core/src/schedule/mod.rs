//! Which functions a world has, in what order, and on what clocks.

mod clock;
mod condition;
mod copy;
mod list;
mod plan;
mod saved;
mod state;
mod tree;

pub(crate) use clock::snap_to_whole;
pub use clock::{Clock, Time};
pub use condition::ConditionInput;
pub use list::{Annotated, System, SystemList};
pub(crate) use plan::{Entry, ListPlan, Plan, Step};
pub(crate) use saved::SavedClock;
pub use tree::SystemId;
pub(crate) use tree::{Node, NodeIndex, Presence, Schedule};
