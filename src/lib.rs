#![doc = include_str!("../README.md")]

#[cfg(doctest)]
mod guide;

pub use runaway_core::*;

/// The names that most programs use.
pub mod prelude {
    pub use runaway_core::prelude::*;
}
