#![doc = include_str!("../README.md")]

pub use runaway_core::*;

/// The names that most programs use.
pub mod prelude {
    pub use runaway_core::prelude::*;
}
