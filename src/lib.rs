#![doc = include_str!("../README.md")]

// Generated code names this crate.
#[cfg(all(feature = "rollback", not(target_family = "wasm")))]
extern crate self as runaway;

#[cfg(doctest)]
mod guide;
#[cfg(all(feature = "rollback", not(target_family = "wasm")))]
pub mod rollback;

#[cfg(feature = "2d")]
pub use runaway_2d::*;
pub use runaway_core::*;

/// The names that most programs use.
pub mod prelude {
    #[cfg(feature = "2d")]
    pub use runaway_2d::prelude::*;
    pub use runaway_core::prelude::*;
}
