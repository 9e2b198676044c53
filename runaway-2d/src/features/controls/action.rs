//! What one button of a player's controls is doing.

use serde::{Deserialize, Serialize};

/// A thing that a player does with a button, such as jumping. Its default is at rest.
///
/// An AI sets it once a tick with [`set`](Action::set), which works out the presses and releases:
///
/// ```
/// use runaway::controls::Action;
///
/// let mut jump = Action::default();
/// jump.set(true);
/// assert!(jump.pressed() && jump.down());
/// jump.set(true);
/// assert!(!jump.pressed() && jump.down());
/// jump.set(false);
/// assert!(jump.released());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub(super) down: bool,
    pub(super) pressed: bool,
    pub(super) released: bool,
}

impl Action {
    /// It is at rest.
    pub const IDLE: Action = Action { down: false, pressed: false, released: false };
    /// It has just gone down.
    pub const PRESSED: Action = Action { down: true, pressed: true, released: false };
    /// It went down in an earlier tick.
    pub const HELD: Action = Action { down: true, pressed: false, released: false };
    /// It has just come up.
    pub const RELEASED: Action = Action { down: false, pressed: false, released: true };
    /// It went down and came up again since the last tick.
    pub const TAPPED: Action = Action { down: false, pressed: true, released: true };

    /// Whether it is held now.
    #[doc(alias = "held")]
    pub fn down(&self) -> bool {
        self.down
    }

    /// Whether any of its buttons went down since the last tick, even if that is up again.
    #[doc(alias = "just_pressed")]
    pub fn pressed(&self) -> bool {
        self.pressed
    }

    /// Whether the last of its held buttons came up since the last tick.
    #[doc(alias = "just_released")]
    pub fn released(&self) -> bool {
        self.released
    }

    /// Says whether it is held in this tick. Call it in every tick, or a press would last until the next call.
    pub fn set(&mut self, down: bool) {
        *self = Action { down, pressed: down && !self.down, released: self.down && !down };
    }
}
