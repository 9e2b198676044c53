//! The directions in which frames are played.

use serde::{Deserialize, Serialize};

/// The order in which a [`Clip`](crate::Clip) shows its frames.
///
/// ```
/// # use runaway::prelude::*;
/// let wave = Animation::new(Clip::from("wave").mode(PlayMode::PingPong));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "LoopMode", alias = "WrapMode", alias = "RepeatAnimation")]
pub enum PlayMode {
    /// First to last, and it stays there.
    Once,
    /// Last to first, and it stays there.
    OnceReversed,
    /// First to last, over and over.
    #[default]
    Loop,
    /// Last to first, over and over.
    LoopReversed,
    /// There and back, showing neither end twice in a row: 0 1 2 3 2 1 0 1.
    PingPong,
    /// The same, from the last frame.
    PingPongReversed,
}
