//! What a game is told of contacts.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// An event that is sent to an entity when its collider starts to overlap one in its mask.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Spikes;
/// #[on_event(with(Spikes))]
/// fn impale(contact: &ContactStarted, commands: &mut Commands) {
///     commands.despawn(contact.other);
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(
    alias = "body_entered",
    alias = "area_entered",
    alias = "OnTriggerEnter2D",
    alias = "OnCollisionEnter2D"
)]
pub struct ContactStarted {
    /// The other entity. It is alive.
    pub other: Entity,
    /// A point of the other collider's surface where the two meet.
    #[serde(default)]
    pub point: Vec2,
    /// The direction, of length 1, from that surface to the entity that is told.
    #[serde(default)]
    pub normal: Vec2,
    /// If the other is a tile map, the cell of the tile that is met.
    #[serde(default)]
    pub cell: Option<IVec2>,
}

/// No contact that collision finds has a NaN.
impl Eq for ContactStarted {}

impl ContactStarted {
    /// For a plugin that finds contacts of its own.
    pub fn new(other: Entity, point: Vec2, normal: Vec2) -> ContactStarted {
        ContactStarted { other, point, normal, cell: None }
    }
}

/// An event that is sent to an entity when a contact is over.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct FloorSwitch;
/// #[on_event(with(FloorSwitch))]
/// fn spring_back(_: &ContactEnded, sprite: &mut Sprite) {
///     sprite.frame = "up".into();
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(
    alias = "body_exited",
    alias = "area_exited",
    alias = "OnTriggerExit2D",
    alias = "OnCollisionExit2D"
)]
pub struct ContactEnded {
    /// The other entity, which may be dead by now.
    pub other: Entity,
}

impl ContactEnded {
    /// For a plugin that finds contacts of its own.
    pub fn new(other: Entity) -> ContactEnded {
        ContactEnded { other }
    }
}
