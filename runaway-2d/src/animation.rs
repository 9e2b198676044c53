//! The names for [`Animation`](crate::Animation) that are not in the prelude.

pub use crate::features::animation::FrameEvent;
