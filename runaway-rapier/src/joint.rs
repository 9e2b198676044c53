//! The component that ties two entities together.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// What a [`Joint`] lets its two entities do.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum JointKind {
    /// They move as one.
    Fixed,
    /// They turn about the anchor.
    Hinge,
    /// The second slides along this direction, which turns with the first.
    Slider(Vec2),
    /// The anchors are at most this far apart.
    Rope(f32),
    /// The anchors are pulled and pushed towards a distance.
    Spring {
        /// The distance at which it has no force.
        length: f32,
        /// Its force for each unit by which it is stretched.
        stiffness: f32,
        /// Its force against each unit a second at which it stretches.
        damping: f32,
    },
}

/// What drives a hinge or a slider.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Motor {
    /// What it aims for, in radians or the world's units a second. At 0 it is a brake.
    pub speed: f32,
    /// The most torque or force that it uses. It may be `f32::INFINITY`.
    #[doc(alias = "max_force", alias = "max_torque")]
    pub strength: f32,
}

/// Ties two entities together. It can be on either of them, or on an entity of its own.
///
/// An entity with no rigid body holds its end wherever its `Transform` is. A joint does nothing while one
/// of its entities is inactive or dead.
///
/// ```
/// # use runaway::prelude::*;
/// # use runaway_rapier::{Joint, RigidBody};
/// # let mut world = World::new();
/// let post = world.spawn(Transform::at(0.0, 0.0));
/// let gate = world.spawn((Transform::at(40.0, 0.0), Collider::rect(80.0, 8.0).solid(), RigidBody::dynamic()));
/// world.spawn(Joint::hinge(post, gate).anchor(vec2(-40.0, 0.0)).limits(-1.0, 1.0));
/// ```
#[derive(Component, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "ImpulseJoint", alias = "Joint2D", alias = "constraint")]
pub struct Joint {
    /// What it lets them do.
    pub kind: JointKind,
    /// The entity that holds the other, such as a wall or a car.
    pub first: Entity,
    /// The entity that is held, such as a door or a wheel.
    pub second: Entity,
    /// Where it is attached to the second entity, in that one's coordinates; its origin by default.
    #[serde(default)]
    pub anchor: Vec2,
    /// Where it is attached to the first entity, in that one's coordinates. For a rope or a spring the
    /// default is its origin. Other joints fill it in at their first tick, with where the anchor then is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_anchor: Option<Vec2>,
    /// The second's rotation less the first's, which a fixed joint or a slider keeps, and from which a
    /// hinge's limits count. They fill it in at their first tick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest_angle: Option<f32>,
    /// The least and the most by which a hinge can turn, from -π to π, or a slider can slide.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<(f32, f32)>,
    /// What drives a hinge or a slider.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub motor: Option<Motor>,
    /// Whether the two still stop each other. By default they do only on a rope or a spring.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(alias = "collide_connected", alias = "contacts_enabled")]
    pub collides: Option<bool>,
}

impl Joint {
    /// A joint of any kind.
    pub fn new(kind: JointKind, first: Entity, second: Entity) -> Joint {
        Joint {
            kind,
            first,
            second,
            anchor: Vec2::ZERO,
            first_anchor: None,
            rest_angle: None,
            limits: None,
            motor: None,
            collides: None,
        }
    }

    /// Glues the two together as they are.
    #[doc(alias = "weld")]
    pub fn fixed(first: Entity, second: Entity) -> Joint {
        Joint::new(JointKind::Fixed, first, second)
    }

    /// Lets the second turn about its [`anchor`](Self::anchor), which stays where it is on the first.
    #[doc(alias = "revolute", alias = "pin")]
    pub fn hinge(first: Entity, second: Entity) -> Joint {
        Joint::new(JointKind::Hinge, first, second)
    }

    /// Lets the second slide along a direction in the first's coordinates.
    #[doc(alias = "prismatic", alias = "groove")]
    pub fn slider(first: Entity, second: Entity, direction: Vec2) -> Joint {
        Joint::new(JointKind::Slider(direction), first, second)
    }

    /// Keeps the two at most `length` apart.
    #[doc(alias = "distance")]
    pub fn rope(first: Entity, second: Entity, length: f32) -> Joint {
        Joint::new(JointKind::Rope(length), first, second)
    }

    /// Pulls and pushes the two towards being `length` apart. For a mass of 1, try a stiffness of 100 and a
    /// damping of 5.
    pub fn spring(
        first: Entity,
        second: Entity,
        length: f32,
        stiffness: f32,
        damping: f32,
    ) -> Joint {
        Joint::new(JointKind::Spring { length, stiffness, damping }, first, second)
    }

    /// Sets [`anchor`](Self::anchor).
    #[must_use]
    pub fn anchor(self, anchor: Vec2) -> Joint {
        Joint { anchor, ..self }
    }

    /// Sets [`first_anchor`](Self::first_anchor).
    #[must_use]
    pub fn first_anchor(self, anchor: Vec2) -> Joint {
        Joint { first_anchor: Some(anchor), ..self }
    }

    /// Sets [`limits`](Self::limits).
    #[must_use]
    pub fn limits(self, least: f32, most: f32) -> Joint {
        Joint { limits: Some((least, most)), ..self }
    }

    /// Sets [`motor`](Self::motor).
    #[must_use]
    pub fn motor(self, speed: f32, strength: f32) -> Joint {
        Joint { motor: Some(Motor { speed, strength }), ..self }
    }

    /// Sets [`collides`](Self::collides).
    #[must_use]
    pub fn collides(self, collides: bool) -> Joint {
        Joint { collides: Some(collides), ..self }
    }

    /// Changes the speed of its motor, if it has one.
    pub fn set_motor_speed(&mut self, speed: f32) {
        if let Some(motor) = &mut self.motor {
            motor.speed = speed;
        }
    }

    /// Whether its anchors may be apart, and its entities turn as they like.
    pub(crate) fn is_loose(&self) -> bool {
        matches!(self.kind, JointKind::Rope(_) | JointKind::Spring { .. })
    }
}
