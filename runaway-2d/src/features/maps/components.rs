//! What a game can read of the rooms, layers and objects that a map has spawned.

use std::f32::consts::TAU;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::file::MapFile;
use super::saved;
use crate::assets::Handle;
use crate::base::Rect;
use crate::features::collider::Collider;
use crate::features::map_model::ObjectShape;

/// How many corners stand for an ellipse that is no circle.
const ELLIPSE_CORNERS: u8 = 24;

/// One map of Tiled, or one level of LDtk. Its entity is the parent of its layers.
///
/// ```
/// use runaway::maps::MapRoom;
/// use runaway::prelude::*;
///
/// #[update]
/// fn keep_in_room(place: &Transform, camera: &mut Camera, rooms: View<&MapRoom>) {
///     camera.bounds = rooms.iter().map(|room| room.bounds).find(|it| it.contains(place.position));
/// }
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "LdtkLevel")]
pub struct MapRoom {
    /// The file that it is in.
    pub file: Handle<MapFile>,
    /// What follows `#` in its path.
    pub name: String,
    /// The class that it was given in the editor.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    /// Where it is in the world.
    pub bounds: Rect,
    /// The names of the rooms that touch or overlap it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(alias = "neighbours")]
    pub neighbors: Vec<String>,
}

impl MapRoom {
    /// The path that loads this room alone.
    pub fn path(&self) -> String {
        format!("{}#{}", self.file.path(), self.name)
    }
}

/// A layer of a loaded map, or a group of them. A layer of tiles also has a
/// [`TileMap`](crate::maps::TileMap), and one with an image has a `Sprite`.
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[component(plugin = saved::install, after_load = saved::fill_loaded_layers)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name in the editor. A save finds its tiles by that.
    pub name: String,
    /// The class that it was given in the editor.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    /// The file that it is in.
    pub file: Handle<MapFile>,
    /// The name of its room.
    pub room: String,
    /// How many of the room's tile layers behind it have its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) namesakes: usize,
}

/// An object of Tiled, or an entity of LDtk. Its entity lies at the centre of its shape.
///
/// ```
/// use runaway::maps::MapObject;
/// use runaway::prelude::*;
///
/// #[on_add]
/// fn arm_traps(entity: Entity, object: &MapObject, commands: &mut Commands) {
///     if object.class == "trap" {
///         commands.insert_missing(entity, object.collider());
///     }
/// }
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias = "EntityInstance")]
pub struct MapObject {
    /// The file that it is in.
    pub file: Handle<MapFile>,
    /// Its id in the editor, which no other object of that file has.
    pub id: String,
    /// Its name in the editor.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its class in Tiled, or its identifier in LDtk.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    /// The width and height of its shape, before that is turned.
    pub size: Vec2,
    /// The angle that it was given in the editor, in radians clockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: f32,
    /// Its shape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: ObjectShape,
    /// The entity of the room with which it is unloaded. Set it to `None` for one that travels, such as the
    /// hero. It then outlasts its room, and is not spawned again while it lives.
    pub room: Option<Entity>,
}

impl MapObject {
    /// A collider of its shape, which is not solid.
    pub fn collider(&self) -> Collider {
        let Vec2 { x: w, y: h } = self.size;
        let collider = match &self.shape {
            ObjectShape::Rect => Collider::rect(w, h),
            ObjectShape::Point => Collider::circle(0.0),
            ObjectShape::Ellipse => ellipse(self.size / 2.0),
            ObjectShape::Capsule => Collider::capsule(w, h),
            ObjectShape::Polygon(corners) => Collider::polygon(corners.iter().copied()),
            ObjectShape::Polyline(points) => Collider::polyline(points.iter().copied()),
        };
        if self.rotation == 0.0 { collider } else { collider.transformed() }
    }
}

pub(super) fn ellipse(radii: Vec2) -> Collider {
    if radii.x == radii.y {
        return Collider::circle(radii.x);
    }
    let angle = |corner| TAU * f32::from(corner) / f32::from(ELLIPSE_CORNERS);
    let point = |angle| vec2(libm::cosf(angle), libm::sinf(angle)) * radii;
    Collider::polygon((0..ELLIPSE_CORNERS).map(angle).map(point))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
