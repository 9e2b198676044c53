//! The component of a thing that moves among solids.

use std::f32::consts::FRAC_PI_4;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// Makes [`move_bodies`](super::move_bodies) move an entity by its velocity, as far as solids let its
/// [`Collider`](crate::Collider). It passes through none at any speed.
///
/// With gravity it walks on floors and slopes, and rides on what it stands on. Without, it slides along
/// whatever it meets, as in a top-down game. Bodies stop each other only if their colliders are solid.
///
/// ```
/// use runaway::physics::Body;
/// use runaway::prelude::*;
///
/// #[update]
/// fn steer(input: &Input, body: &mut Body) {
///     body.velocity.x = input.axis(Key::Left, Key::Right) * 120.0;
///     if input.pressed(Key::Space) && body.on_floor() {
///         body.velocity.y = -300.0;
///     }
/// }
///
/// # let mut world = World::new();
/// world.spawn((Transform::at(0.0, 0.0), Collider::rect(12.0, 20.0), Body::default().gravity(900.0)));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = super::install)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "CharacterBody2D", alias = "KinematicBody2D", alias = "CharacterController")]
pub struct Body {
    /// In the world's units a second. Its y is zero while it walks, on a slope too.
    pub velocity: Vec2,
    /// How much it speeds up downwards each second; 0 by default. If it is negative, the body falls up,
    /// and walks on what is above it.
    pub gravity: f32,
    /// How quickly it slows down: each second leaves `1 / e^drag` of its velocity. It is 0 by default.
    #[doc(alias = "damping", alias = "friction")]
    pub drag: f32,
    /// The most that its speed can be.
    #[doc(alias = "top_speed")]
    pub max_speed: Option<f32>,
    /// The most that its speed can be in the direction of gravity.
    #[doc(alias = "terminal_velocity")]
    pub max_fall_speed: Option<f32>,
    /// The part of its speed into a solid with which it comes back, from 0, the default, to 1.
    #[doc(alias = "restitution", alias = "bounciness")]
    pub bounce: f32,
    /// The steepest slope that is a floor, in radians; 45° by default. It slides down steeper ones.
    #[doc(alias = "floor_max_angle", alias = "slopeLimit")]
    pub max_slope: f32,
    /// The highest step that it walks up and down. It always takes one of a fiftieth of its own height.
    #[doc(alias = "stepOffset", alias = "stairs")]
    pub step_height: f32,
    /// How far it may be moved aside to get past a corner that it hits with its head; 0 by default.
    pub corner_correction: f32,
    #[serde(skip_serializing_if = "State::is_blank")]
    pub(super) state: State,
}

/// What a body has found out in its last move.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct State {
    pub floor: Option<SolidSurface>,
    pub wall: Option<SolidSurface>,
    pub ceiling: Option<SolidSurface>,
    /// Whether it has had its first tick.
    pub has_started: bool,
    /// Whether it has left its floor again by a bounce.
    pub has_bounced: bool,
    /// Its parent, and that one's matrix.
    pub parent: Option<(Entity, Affine2)>,
    pub is_crushed: bool,
    pub wants_to_drop: bool,
    /// The platform that it has dropped through, and for how many more seconds it passes that.
    pub passes: Option<(Entity, f32)>,
}

impl State {
    fn is_blank(&self) -> bool {
        *self == State::default()
    }
}

/// A solid that a [`Body`] is up against.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SolidSurface {
    /// The solid. It may have been despawned since.
    pub entity: Entity,
    /// The direction from it to the body, of length 1.
    pub normal: Vec2,
    /// If the solid is a tile map, the cell of the tile.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<IVec2>,
    /// Whether it is a one-way platform.
    #[serde(default)]
    pub is_one_way: bool,
}

impl Default for Body {
    /// A body at rest, with no gravity.
    fn default() -> Body {
        Body {
            velocity: Vec2::ZERO,
            gravity: 0.0,
            drag: 0.0,
            max_speed: None,
            max_fall_speed: None,
            bounce: 0.0,
            max_slope: FRAC_PI_4,
            step_height: 0.0,
            corner_correction: 0.0,
            state: State::default(),
        }
    }
}

impl Body {
    /// Sets [`velocity`](Self::velocity).
    #[must_use]
    pub fn velocity(self, velocity: Vec2) -> Body {
        Body { velocity, ..self }
    }

    /// Sets [`gravity`](Self::gravity).
    #[must_use]
    pub fn gravity(self, gravity: f32) -> Body {
        Body { gravity, ..self }
    }

    /// Sets [`drag`](Self::drag).
    #[must_use]
    pub fn drag(self, drag: f32) -> Body {
        Body { drag, ..self }
    }

    /// Sets [`max_speed`](Self::max_speed).
    #[must_use]
    pub fn max_speed(self, max_speed: f32) -> Body {
        Body { max_speed: Some(max_speed), ..self }
    }

    /// Sets [`max_fall_speed`](Self::max_fall_speed).
    #[must_use]
    pub fn max_fall_speed(self, max_fall_speed: f32) -> Body {
        Body { max_fall_speed: Some(max_fall_speed), ..self }
    }

    /// Sets [`bounce`](Self::bounce).
    #[must_use]
    pub fn bounce(self, bounce: f32) -> Body {
        Body { bounce, ..self }
    }

    /// Sets [`max_slope`](Self::max_slope).
    #[must_use]
    pub fn max_slope(self, max_slope: f32) -> Body {
        Body { max_slope, ..self }
    }

    /// Sets [`step_height`](Self::step_height).
    #[must_use]
    pub fn step_height(self, step_height: f32) -> Body {
        Body { step_height, ..self }
    }

    /// Sets [`corner_correction`](Self::corner_correction).
    #[must_use]
    pub fn corner_correction(self, corner_correction: f32) -> Body {
        Body { corner_correction, ..self }
    }

    /// What it stood on at the end of its last move. Without gravity, that is what stopped it going down.
    pub fn floor(&self) -> Option<SolidSurface> {
        self.state.floor
    }

    /// What stopped or pushed it from the side in its last move, if anything did.
    pub fn wall(&self) -> Option<SolidSurface> {
        self.state.wall
    }

    /// What stopped or pushed it from above in its last move, if anything did.
    pub fn ceiling(&self) -> Option<SolidSurface> {
        self.state.ceiling
    }

    /// Whether it has a [`floor`](Body::floor).
    #[doc(alias = "is_on_floor", alias = "isGrounded")]
    pub fn on_floor(&self) -> bool {
        self.state.floor.is_some()
    }

    /// Whether it has a [`wall`](Body::wall).
    #[doc(alias = "is_on_wall")]
    pub fn on_wall(&self) -> bool {
        self.state.wall.is_some()
    }

    /// Whether it has a [`ceiling`](Body::ceiling).
    #[doc(alias = "is_on_ceiling")]
    pub fn on_ceiling(&self) -> bool {
        self.state.ceiling.is_some()
    }

    /// Whether it is inside a solid, with no way out. [`Crushed`](super::Crushed) says when that starts.
    pub fn is_crushed(&self) -> bool {
        self.state.is_crushed
    }

    /// Lets it fall through the one-way platform that it stands on. On any other floor this does nothing.
    pub fn drop_through(&mut self) {
        self.state.wants_to_drop = self.state.floor.is_some_and(|floor| floor.is_one_way);
    }
}
