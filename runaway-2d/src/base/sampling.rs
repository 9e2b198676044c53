//! How images are filtered.

use serde::{Deserialize, Serialize};

/// How an image looks when its pixels do not line up with the display's.
///
/// ```
/// # use runaway::prelude::*;
/// let sharp = Sprite::new("hero.png").sampling(Sampling::Pixelated);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "filter", alias = "FilterMode", alias = "TextureFilter", alias = "nearest")]
pub enum Sampling {
    /// Neighbouring pixels blend.
    #[default]
    Smooth,
    /// Pixels stay sharp squares, as pixel art wants.
    Pixelated,
}
