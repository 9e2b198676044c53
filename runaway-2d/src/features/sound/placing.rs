//! How loud a sound at a point of the world is, on each side, to a scene's cameras.

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::levels::{clamp_or, panned};
use crate::screen::Screen;
use crate::space::{Camera, CameraView, Cameras, Transform};

/// The pan at the edge of a viewport, and beyond. A sound in only one ear is unpleasant in headphones.
const WIDEST_PAN: f32 = 0.75;

/// Marks a [`Camera`] that hears [placed sounds](super::Playback::at).
///
/// If no active camera of a scene has it, then all of them hear, except for HUDs. So it is only needed to
/// leave a camera out, such as a minimap's.
#[derive(Component, Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
#[doc(alias = "AudioListener", alias = "AudioListener2D", alias = "SpatialListener")]
pub struct Listener;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Place {
    Point(Vec2),
    Entity(Entity),
}

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(super) struct Placing {
    pub place: Option<Place>,
    pub range: Option<(f32, f32)>,
    pub camera: Option<Entity>,
}

/// The views of the cameras that hear.
pub(super) fn listeners(world: &World) -> Vec<CameraView> {
    let all: Vec<_> = world.view::<(Entity, &Camera)>().into_iter().collect();
    let is_listener = |camera: Entity| world.get::<Listener>(camera).is_some();
    let are_chosen = all.iter().any(|&(camera, _)| is_listener(camera));
    if !are_chosen && all.iter().all(|(_, camera)| camera.hud) {
        let size = world.resource::<Screen>().size();
        return vec![Camera::default().view(&Transform::from(size / 2.0), size)];
    }
    all.iter()
        .filter(|&&(entity, camera)| if are_chosen { is_listener(entity) } else { !camera.hud })
        .filter_map(|&(entity, _)| view_of(entity, world))
        .collect()
}

fn view_of(camera: Entity, world: &World) -> Option<CameraView> {
    world.get_resource::<Cameras>()?.get(camera)
}

impl Placing {
    /// The gains of the left and the right. Each is that of the camera that hears it best, so a sound is no
    /// louder for having two cameras near, and does not jump as it passes from one to the other.
    pub fn sides(
        &self,
        point: Vec2,
        pan: f32,
        listeners: &[CameraView],
        world: &World,
    ) -> [f32; 2] {
        let chosen = self.camera.map(|camera| view_of(camera, world));
        let views = chosen.as_ref().map_or(listeners, Option::as_slice);
        let heard = views.iter().map(|view| self.sides_for(view, point, pan));
        heard.fold([0.0; 2], |best, [left, right]| [best[0].max(left), best[1].max(right)])
    }

    fn sides_for(&self, view: &CameraView, point: Vec2, pan: f32) -> [f32; 2] {
        let zoom = view.matrix().matrix2.x_axis.length();
        let half_size = view.viewport().size() / 2.0;
        let on_screen = view.world_to_screen(point) - view.viewport().center();
        let reach = half_size.max_element() / zoom;
        let (near, far) = self.range.unwrap_or((reach, 3.0 * reach));
        let distance = on_screen.length() / zoom;
        let closeness = if distance <= near {
            1.0
        } else {
            clamp_or(1.0 - (distance - near) / (far - near).max(0.0), 0.0, 1.0, 0.0)
        };
        let side = WIDEST_PAN * (on_screen.x / half_size.x).clamp(-1.0, 1.0);
        panned(clamp_or(pan, -1.0, 1.0, 0.0) + side).map(|gain| gain * closeness * closeness)
    }
}
