//! The component of a thing that the simulation moves.
//!
//! It holds all that a game reads and writes, so it needs no handle and can be copied like any other.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// What moves a [`RigidBody`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, forces, contacts and joints.
    #[default]
    Dynamic,
    /// Its velocity alone. Nothing stops it.
    Kinematic,
    /// Only what writes its `Transform`, as with a solid that has no rigid body.
    #[doc(alias = "Static")]
    Fixed,
}

/// Makes [`move_rigid_bodies`](crate::move_rigid_bodies) move and turn an entity. Its shape is its solid
/// `Collider`, together with those of its descendants. Write its `Transform` to teleport it.
///
/// ```
/// use runaway::prelude::*;
/// use runaway_rapier::RigidBody;
///
/// #[update]
/// fn kick(input: &Input, body: &mut RigidBody) {
///     if input.pressed(Key::Space) {
///         body.apply_impulse(vec2(200.0, -400.0));
///     }
/// }
///
/// # let mut world = World::new();
/// world.spawn((Transform::at(0.0, 0.0), Collider::circle(16.0).solid(), RigidBody::dynamic().bounce(0.7)));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = crate::plugin::warn_if_unmoved)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "RigidBody2D", alias = "Rigidbody2D")]
pub struct RigidBody {
    /// What moves it.
    pub kind: BodyKind,
    /// That of its centre of mass, in the world's units a second.
    #[doc(alias = "linvel", alias = "linear_velocity")]
    pub velocity: Vec2,
    /// In radians a second, clockwise.
    #[doc(alias = "angvel", alias = "spin")]
    pub angular_velocity: f32,
    /// Its whole mass. By default that follows from its area and its [`density`](Self::density).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f32>,
    /// The mass of each 32 by 32 pixels, or square [`meter`](crate::RigidSettings::meter); 1 by default.
    pub density: f32,
    /// How well it grips; 0.5 by default. A contact has the square root of the product of the two, so
    /// everything slides on 0.
    pub friction: f32,
    /// The part of its speed into a solid with which it comes back, from 0, the default, to 1. A contact has
    /// the larger of the two.
    #[doc(alias = "restitution")]
    pub bounce: f32,
    /// How quickly it slows down: each second leaves about `1 / e^drag` of its velocity. It is 0 by default.
    #[doc(alias = "linear_damping")]
    pub drag: f32,
    /// The same for its angular velocity.
    #[doc(alias = "angular_damping")]
    pub angular_drag: f32,
    /// By how much the world's gravity is multiplied for it; 1 by default.
    pub gravity_scale: f32,
    /// Whether no contact, joint or torque can turn it.
    #[doc(alias = "lock_rotation", alias = "freezeRotation", alias = "fixed_rotation")]
    pub upright: bool,
    /// Whether it cannot pass through moving things at any speed. No body passes through still ones.
    #[doc(alias = "ccd", alias = "continuous_cd")]
    pub bullet: bool,
    /// Whether it stays awake however slowly it moves.
    #[doc(alias = "can_sleep")]
    pub never_sleeps: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) force: Push,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) impulse: Push,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) found: Found,
}

/// The sum of the forces, or of the impulses, that wait for the next tick.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Push {
    pub linear: Vec2,
    /// It has the torque of each push at a point about the world's origin, as the centre of mass is only
    /// known in the tick. That is a large number of which little is left, so it needs `f64`.
    angular: f64,
    /// The sum of the pushes at a point.
    at_points: DVec2,
}

impl Push {
    fn add_at(&mut self, push: Vec2, point: Vec2) {
        self.linear += push;
        self.at_points += push.as_dvec2();
        self.angular += point.as_dvec2().perp_dot(push.as_dvec2());
    }

    pub fn angular_about(&self, center: Vec2) -> f32 {
        (self.angular - center.as_dvec2().perp_dot(self.at_points)) as f32
    }
}

/// What the last tick has found out about a body.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Found {
    pub mass: f32,
    pub is_asleep: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for RigidBody {
    /// A dynamic body at rest.
    fn default() -> RigidBody {
        RigidBody {
            kind: BodyKind::Dynamic,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            mass: None,
            density: 1.0,
            friction: 0.5,
            bounce: 0.0,
            drag: 0.0,
            angular_drag: 0.0,
            gravity_scale: 1.0,
            upright: false,
            bullet: false,
            never_sleeps: false,
            force: Push::default(),
            impulse: Push::default(),
            found: Found::default(),
        }
    }
}

impl RigidBody {
    /// A body that falls, tumbles and is pushed.
    pub fn dynamic() -> RigidBody {
        RigidBody::default()
    }

    /// A body that moves by its velocity alone, and pushes dynamic ones out of its way.
    pub fn kinematic() -> RigidBody {
        RigidBody { kind: BodyKind::Kinematic, ..RigidBody::default() }
    }

    /// A body that the simulation does not move. Use it to give a floor its friction and bounce.
    pub fn fixed() -> RigidBody {
        RigidBody { kind: BodyKind::Fixed, ..RigidBody::default() }
    }

    /// Sets [`velocity`](Self::velocity).
    #[must_use]
    pub fn velocity(self, velocity: Vec2) -> RigidBody {
        RigidBody { velocity, ..self }
    }

    /// Sets [`angular_velocity`](Self::angular_velocity).
    #[must_use]
    pub fn angular_velocity(self, angular_velocity: f32) -> RigidBody {
        RigidBody { angular_velocity, ..self }
    }

    /// Sets [`mass`](Self::mass).
    #[must_use]
    pub fn mass(self, mass: f32) -> RigidBody {
        RigidBody { mass: Some(mass), ..self }
    }

    /// Sets [`density`](Self::density).
    #[must_use]
    pub fn density(self, density: f32) -> RigidBody {
        RigidBody { density, ..self }
    }

    /// Sets [`friction`](Self::friction).
    #[must_use]
    pub fn friction(self, friction: f32) -> RigidBody {
        RigidBody { friction, ..self }
    }

    /// Sets [`bounce`](Self::bounce).
    #[must_use]
    pub fn bounce(self, bounce: f32) -> RigidBody {
        RigidBody { bounce, ..self }
    }

    /// Sets [`drag`](Self::drag).
    #[must_use]
    pub fn drag(self, drag: f32) -> RigidBody {
        RigidBody { drag, ..self }
    }

    /// Sets [`angular_drag`](Self::angular_drag).
    #[must_use]
    pub fn angular_drag(self, angular_drag: f32) -> RigidBody {
        RigidBody { angular_drag, ..self }
    }

    /// Sets [`gravity_scale`](Self::gravity_scale).
    #[must_use]
    pub fn gravity_scale(self, gravity_scale: f32) -> RigidBody {
        RigidBody { gravity_scale, ..self }
    }

    /// Sets [`upright`](Self::upright).
    #[must_use]
    pub fn upright(self) -> RigidBody {
        RigidBody { upright: true, ..self }
    }

    /// Sets [`bullet`](Self::bullet).
    #[must_use]
    pub fn bullet(self) -> RigidBody {
        RigidBody { bullet: true, ..self }
    }

    /// Sets [`never_sleeps`](Self::never_sleeps).
    #[must_use]
    pub fn never_sleeps(self) -> RigidBody {
        RigidBody { never_sleeps: true, ..self }
    }

    /// Pushes it throughout the next tick. For a lasting force, call this in each tick.
    #[doc(alias = "AddForce", alias = "add_force")]
    pub fn apply_force(&mut self, force: Vec2) {
        self.force.linear += force;
    }

    /// Like [`apply_force`](Self::apply_force), at a point in the world, so that it also turns.
    pub fn apply_force_at(&mut self, force: Vec2, point: Vec2) {
        self.force.add_at(force, point);
    }

    /// Turns it throughout the next tick, clockwise.
    pub fn apply_torque(&mut self, torque: f32) {
        self.force.angular += f64::from(torque);
    }

    /// Adds the impulse, divided by its mass, to its velocity at the start of the next tick.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.impulse.linear += impulse;
    }

    /// Like [`apply_impulse`](Self::apply_impulse), at a point in the world, so that it also turns.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        self.impulse.add_at(impulse, point);
    }

    /// Adds the impulse, divided by its moment of inertia, to its angular velocity.
    #[doc(alias = "apply_torque_impulse")]
    pub fn apply_angular_impulse(&mut self, impulse: f32) {
        self.impulse.angular += f64::from(impulse);
    }

    /// The mass that it had in its last tick as a dynamic body. It is 0 before the first.
    pub fn total_mass(&self) -> f32 {
        self.found.mass
    }

    /// Whether it has come to rest. It wakes when something touches, pushes or moves it.
    #[doc(alias = "is_sleeping")]
    pub fn is_asleep(&self) -> bool {
        self.found.is_asleep
    }
}
