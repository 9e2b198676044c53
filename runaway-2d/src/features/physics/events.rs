//! What a game is told of its bodies.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

/// An event that is sent when a [`Body`](super::Body) lands, bounces, or comes up against a wall or a
/// ceiling. The body gets one, and then the solid does.
///
/// A body only rests against a solid and does not overlap it, so there is no
/// [`ContactStarted`](crate::ContactStarted) for that.
///
/// ```
/// use runaway::physics::Bumped;
/// use runaway::prelude::*;
///
/// # #[derive(Component)] struct Brick;
/// #[on_event(with(Brick))]
/// fn shatter(_: &Bumped, brick: Entity, commands: &mut Commands) {
///     commands.despawn(brick);
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "OnControllerColliderHit", alias = "get_slide_collision", alias = "landed")]
pub struct Bumped {
    /// The solid, or the body if the solid is told. It is alive.
    pub other: Entity,
    /// Where the two meet.
    pub point: Vec2,
    /// The direction, of length 1, from the other to the entity that is told.
    pub normal: Vec2,
    /// How fast the body was moving into the solid.
    pub speed: f32,
    /// If the solid is a tile map, the cell of the tile.
    pub cell: Option<IVec2>,
}

/// An event that is sent to a [`Body`](super::Body) when it is inside a solid, and others keep it from
/// getting out. If the game does nothing, it stays there until it has room.
///
/// ```
/// use runaway::physics::Crushed;
/// use runaway::prelude::*;
///
/// #[on_event]
/// fn squash(_: &Crushed, body: Entity, commands: &mut Commands) {
///     commands.despawn(body);
/// }
/// ```
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "squish")]
pub struct Crushed {
    /// The solid that it is inside.
    pub by: Entity,
}

#[derive(Clone, Copy)]
pub(super) enum Report {
    Bumped(Bumped),
    Crushed(Crushed),
}

/// They go in the spawn order of their bodies, and each body's in the order in which they happened.
pub(super) fn send(mut reports: Vec<(Entity, Report)>, world: &mut World) {
    radsort::sort_by_cached_key(&mut reports, |&(body, _)| world.spawn_order(body).unwrap_or(0));
    for (body, report) in reports {
        match report {
            Report::Crushed(crushed) => world.send_to(body, crushed),
            Report::Bumped(bumped) => {
                if world.contains(bumped.other) {
                    world.send_to(body, bumped);
                }
                if world.contains(body) {
                    let normal = Vec2::ZERO - bumped.normal;
                    world.send_to(bumped.other, Bumped { other: body, normal, ..bumped });
                }
            }
        }
    }
}
