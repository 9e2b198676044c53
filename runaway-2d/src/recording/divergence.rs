//! The error of a replay that takes another course.

use std::fmt;

/// The world of a replay differs from the recorded one. [`Game::replay`](crate::Game::replay) gives this error.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "desync")]
pub struct Divergence {
    /// The first frame after which it is known to differ. Frame 0 is the filling of the first scene.
    pub frame: u64,
    /// The last frame after which it was the same. A game in a window does not check every frame.
    pub last_agreed: Option<u64>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the world differs from the recorded one at frame {}", self.frame)?;
        match self.last_agreed {
            None if self.frame == 0 => f.write_str(", as its first scene is filled")?,
            Some(agreed) if agreed + 1 < self.frame => {
                write!(f, ", and was last the same at frame {agreed}")?
            }
            _ => {}
        }
        f.write_str("; either the code or an asset has changed, or the game uses something that a recording does not hold, such as the system's clock")
    }
}

/// The same as `Display`, because `main` prints an error this way.
impl fmt::Debug for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Divergence {}
