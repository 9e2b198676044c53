//! Turns an entity to one colour for a moment.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Color;
use crate::plugin::{Setup, Stage};

/// Mixes a colour into an entity and its descendants, and keeps their outlines. Unlike a tint, it can
/// make a picture brighter.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::effects::Flash;
///
/// #[on_event]
/// fn show_hit(_: &ContactStarted, entity: Entity, commands: &mut Commands) {
///     commands.insert(entity, Flash::new(Color::WHITE).fading(0.15));
/// }
/// ```
#[derive(Component, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "hit_flash", alias = "silhouette")]
pub struct Flash {
    /// The colour. Its alpha is multiplied by `amount`.
    pub color: Color,
    /// How much of the colour shows, from 0 to 1.
    pub amount: f32,
    /// If set, `amount` falls by 1 in this many seconds, and the component is removed at 0. It follows
    /// the frames and no list's clock, so it also fades while the game is stopped for a hit.
    pub fade_time: Option<f32>,
}

impl Default for Flash {
    fn default() -> Flash {
        Flash::new(Color::WHITE)
    }
}

impl Flash {
    /// All of a colour, for as long as the entity has it.
    pub const fn new(color: Color) -> Flash {
        Flash { color, amount: 1.0, fade_time: None }
    }

    /// Sets [`amount`](Self::amount).
    #[must_use]
    pub const fn amount(self, amount: f32) -> Flash {
        Flash { amount, ..self }
    }

    /// Sets [`fade_time`](Self::fade_time).
    #[must_use]
    pub const fn fading(self, seconds: f32) -> Flash {
        Flash { fade_time: Some(seconds), ..self }
    }

    pub(super) fn to_bytes(self) -> [u8; 4] {
        self.color.with_alpha(self.color.a * self.amount.min(1.0)).to_bytes()
    }
}

/// Fading comes before the updates, so that a flash which they insert is first drawn in full.
pub(super) fn install(setup: &mut Setup) {
    setup.at(Stage::AfterInput, |world, frame| fade(world, frame.dt().max(0.0)));
}

fn fade(world: &mut World, dt: f32) {
    let mut faded = Vec::new();
    for (entity, flash) in world.view_mut::<(Entity, &mut Flash)>() {
        if let Some(seconds) = flash.fade_time {
            flash.amount -= dt / seconds.max(0.0);
            if flash.amount <= 0.0 || flash.amount.is_nan() {
                faded.push(entity);
            }
        }
    }
    for entity in faded {
        world.remove::<Flash>(entity);
    }
}
