//! Loads one room at a time, with its light and its music, and follows Wick from room to room.

use runaway::cameras::Follow;
use runaway::lights::Lighting;
use runaway::maps::{MapRoom, map_level};
use runaway::particles::{self, Emitter};
use runaway::physics::PathGrid;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::hero::Hero;
use crate::progress::Progress;
use crate::{VIEW, WALLS};

pub const WORLD: &str = "caves/rooms/caves.world";
const HUD: i32 = 10;
/// What glows is in higher layers, which the darkness leaves alone.
const LIT_LAYERS: [i32; 6] = [-4, -3, -2, -1, 0, 1];

/// The mood of a room. Each map sets it in its properties.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Area {
    pub name: String,
    ambient: Color,
    motes: Color,
    music: Handle<Sound>,
}

/// Gives a scene its prefabs and its cameras.
pub fn set_stage(world: &mut World) -> runaway::Result {
    for file in crate::PREFABS {
        world.load_asset(file)?;
    }
    world.spawn((Transform::from(VIEW / 2.0), Camera::default().snap_to_pixels()));
    world.spawn(Camera::hud([HUD]));
    world.add_system(systems![set_mood]);
    Ok(())
}

#[on_add]
fn set_mood(
    area: &Area,
    room: &MapRoom,
    mut cameras: View<&mut Camera, With<Transform>>,
    sounds: &mut Sounds,
    commands: &mut Commands,
) {
    for camera in cameras.iter_mut() {
        camera.bounds = Some(room.bounds);
    }
    sounds.play_music(area.music);
    commands.insert_resource(Lighting::ambient(area.ambient).layers(LIT_LAYERS));
    commands.spawn_prefab("fade in", ());

    let clear = area.motes.with_alpha(0.0);
    let motes = Emitter::new(room.bounds.w * room.bounds.h / 20_000.0)
        .area(particles::Area::Rect(room.bounds.w, room.bounds.h))
        .speed(2.0..7.0)
        .life(3.0..6.0)
        .warm_up(6.0)
        .dot(particles::Dot::Square)
        .sizes([1.0])
        .colors([clear, area.motes.with_alpha(0.8), clear]);
    commands.spawn((Transform::from(room.bounds.center()), motes, Layer(2)));
}

pub fn enter(world: &mut World, name: &str) -> runaway::Result {
    world.change_level(map_level(&format!("{WORLD}#{name}")))?;
    world.resource_mut::<Progress>().visited.insert(name.into());
    for follow in world.view_mut::<&mut Follow>() {
        follow.teleport();
    }
    let bounds = world.view::<&MapRoom>().single().ok_or("there must be one room")?.bounds;
    let mut grid = PathGrid::new(bounds, 16.0);
    grid.scan(&Collisions::of(world), &Collider::circle(6.0).stopped_by(WALLS));
    world.insert_resource(grid);
    Ok(())
}

#[update]
pub fn cross_over(world: &mut World) -> runaway::Result {
    match next_room(world) {
        Some(name) => enter(world, &name),
        None => Ok(()),
    }
}

/// The room that the hero is in, if that is not the one that is loaded.
fn next_room(world: &World) -> Option<String> {
    let (hero, _) = world.view::<(&Transform, &Hero)>().single()?;
    let room = world.view::<&MapRoom>().single()?;
    let next = world.resource::<Assets>().get(room.file)?.room_at(hero.position)?;
    (next.name != room.name).then(|| next.name.clone())
}
