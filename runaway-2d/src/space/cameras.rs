//! Places a scene's cameras once a frame, and finds the one under the pointer.

use runaway::prelude::*;

use super::hooks::adjust_view;
use super::{Camera, CameraView, Layer, Placements, Transform};
use crate::base::sort_by_key;

/// One camera of this frame. The layers of HUD cameras are among those that it ignores.
#[derive(Clone)]
pub(crate) struct PlacedCamera {
    /// `None` for the camera that a scene without one gets.
    pub entity: Option<Entity>,
    pub camera: Camera,
    pub view: CameraView,
}

impl PlacedCamera {
    /// A camera that shows design pixels, from the top left.
    pub fn plain(view_size: Vec2) -> PlacedCamera {
        let camera = Camera { order: i32::MIN, ..Camera::default() };
        let view = camera.view(&Transform::from(view_size / 2.0), view_size);
        PlacedCamera { entity: None, camera, view }
    }
}

/// A resource with a scene's cameras as they were last drawn: what the player is pointing at.
///
/// ```
/// # use runaway::prelude::*;
/// #[update]
/// fn plant(input: &Input, cameras: &Cameras, commands: &mut Commands) {
///     if input.pressed(MouseButton::Left) && let Some(spot) = cameras.pointer() {
///         commands.spawn((Transform::from(spot), Sprite::new("tree.png")));
///     }
/// }
/// ```
#[derive(Resource, Clone, Default)]
pub struct Cameras {
    /// The cameras, in drawing order.
    pub(crate) placed: Vec<PlacedCamera>,
    pub(super) pointer: Vec2,
}

impl Cameras {
    /// What a camera shows. It is `None` for one that is inactive, or has no area or zoom.
    pub fn get(&self, camera: Entity) -> Option<CameraView> {
        Some(self.placed.iter().find(|placed| placed.entity == Some(camera))?.view)
    }

    /// The point of a camera's world under the pointer, even if that is outside its viewport.
    pub fn pointer_in(&self, camera: Entity) -> Option<Vec2> {
        Some(self.get(camera)?.screen_to_world(self.pointer))
    }

    /// The point of the world under the pointer, through the topmost camera there that is not a HUD.
    #[doc(alias = "get_global_mouse_position")]
    pub fn pointer(&self) -> Option<Vec2> {
        Some(self.camera_under_pointer()?.view.screen_to_world(self.pointer))
    }

    /// The topmost camera under the pointer that is not a HUD.
    pub fn under_pointer(&self) -> Option<Entity> {
        self.camera_under_pointer()?.entity
    }

    /// What the first camera that is not a HUD shows. In most games that is the only one.
    pub fn main(&self) -> Option<CameraView> {
        Some(self.placed.iter().find(|placed| !placed.camera.hud)?.view)
    }

    fn camera_under_pointer(&self) -> Option<&PlacedCamera> {
        self.placed
            .iter()
            .rfind(|placed| !placed.camera.hud && placed.view.viewport().contains(self.pointer))
    }

    pub(super) fn refresh(&mut self, world: &World, placements: &Placements, view_size: Vec2) {
        self.placed.clear();
        for (entity, camera) in world.view::<(Entity, &Camera)>() {
            let position = placements.position(entity).unwrap_or_default();
            let rotation = placements.summed_rotation(entity, world);
            let mut view = camera.view(&Transform::from(position).rotated(rotation), view_size);
            adjust_view(world, entity, &mut view);
            self.placed.push(PlacedCamera { entity: Some(entity), camera: camera.clone(), view });
        }
        if self.placed.iter().all(|placed| placed.camera.hud) {
            self.placed.push(PlacedCamera::plain(view_size));
        }
        self.hide_hud_layers();
        self.placed.retain(|placed| placed.view.shows_anything());
        sort_by_key(&mut self.placed, |placed| {
            (placed.camera.order, placed.entity.map(|entity| world.spawn_order(entity)))
        });
    }

    /// Hides the layers of HUD cameras from each camera that does not list its own layers.
    fn hide_hud_layers(&mut self) {
        let huds = self.placed.iter().filter(|placed| placed.camera.hud);
        let hud_layers: Vec<Layer> =
            huds.filter_map(|hud| hud.camera.only_layers.as_ref()).flatten().copied().collect();
        for placed in &mut self.placed {
            if placed.camera.only_layers.is_none() {
                placed.camera.ignored_layers.extend(&hud_layers);
            }
        }
    }
}
