//! Annotated functions: their parameters, the check that those cannot alias, and their loops.
//!
//! Updates, hooks and listeners all get their parameters in this one way.

mod blocks;
mod check;
mod declare;
mod found;
mod loops;
mod memory;
#[cfg(all(feature = "parallel", not(target_family = "wasm")))]
mod parallel;
mod param;
mod record;
mod recovery;
mod run;
mod supply;
#[cfg(all(feature = "parallel", not(target_family = "wasm")))]
mod threads;

pub(crate) use blocks::{LocalRun, Pass, Stretch};
pub use check::Declared;
pub(crate) use check::Function;
pub use declare::{
    Options, Outcome, Trigger, and, any, changed, choice, declare, field, param, with, without,
};
pub(crate) use found::FoundRows;
pub(crate) use memory::Memory;
pub use param::Param;
pub(crate) use recovery::HasAttribute;
pub use recovery::{Understood, if_supplied, judge, second, view_param};
pub(crate) use run::{RunContext, Target};
pub use supply::{Receiver, ReceiverMut, ReceiverSync};
