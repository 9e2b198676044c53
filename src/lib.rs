#![doc = include_str!("../README.md")]

#[cfg(doctest)]
mod guide;

#[cfg(feature = "2d")]
pub use runaway_2d::*;
pub use runaway_core::*;

/// The names that most programs use.
pub mod prelude {
    #[cfg(feature = "2d")]
    pub use runaway_2d::prelude::*;
    pub use runaway_core::prelude::*;
}
