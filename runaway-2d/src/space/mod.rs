//! Where things are: from an entity's own coordinates to the world's, and through cameras to the view.

mod camera;
mod cameras;
mod hooks;
mod kept;
mod local;
mod placement;
mod transform;

pub use camera::{Camera, CameraView};
pub use cameras::Cameras;
pub(crate) use cameras::PlacedCamera;
pub use local::LocalTransforms;
pub use placement::Placements;
use runaway::prelude::*;
pub(crate) use transform::Axes;
pub use transform::{Layer, Transform, YSorted};

use crate::input::Input;
use crate::plugin::{Setup, Stage};
use crate::screen::Screen;

pub(crate) fn install(setup: &mut Setup) {
    setup.scene_resource::<Placements>();
    setup.scene_resource::<Cameras>();
    setup.register::<(Transform, Layer, Camera, YSorted)>();
    setup.each_scene(World::reset_on_resume::<Placements>);
    setup.at(Stage::AfterInput, |world, _| prepare_for_updates(world));
}

/// A world that has been resumed since it was last drawn has no placements yet.
fn prepare_for_updates(world: &mut World) {
    if world.get_resource().is_some_and(Placements::is_blank) {
        place(world);
    } else {
        track_pointer(world);
    }
}

/// Brings a scene's placements and cameras up to date.
pub(crate) fn place(world: &mut World) {
    hooks::before_placing(world);
    let mut placements = world.remove_resource::<Placements>().unwrap_or_default();
    let mut cameras = world.remove_resource::<Cameras>().unwrap_or_default();
    placements.refresh(world);
    cameras.refresh(world, &placements, world.resource::<Screen>().size());
    world.insert_resource(placements);
    world.insert_resource(cameras);
    track_pointer(world);
}

fn track_pointer(world: &mut World) {
    let pointer = world.resource::<Input>().pointer();
    if let Some(cameras) = world.get_resource_mut::<Cameras>() {
        cameras.pointer = pointer;
    }
}
