//! What stands in the rooms: lifts, ice, lanterns, treasures and the Great Lamp.

use runaway::lights::Light;
use runaway::maps::{MapObject, MapRoom};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::health::Health;
use crate::moth::Moth;
use crate::progress::Progress;
use crate::talk;

/// Goes to and fro, and waits a moment at each end.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lift {
    pub travel: Vec2,
    /// How long one way takes.
    seconds: f32,
    age: f32,
}

impl Lift {
    fn offset(&self) -> Vec2 {
        let to_and_fro = 1.0 - (self.age / self.seconds % 2.0 - 1.0).abs();
        let share = (to_and_fro * 1.2 - 0.1).clamp(0.0, 1.0);
        self.travel * share * share * (3.0 - 2.0 * share)
    }
}

/// A checkpoint. A room has one at most.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Lantern;

#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Treasure {
    Spark,
    Heart,
    Cinder,
    Wings,
}

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Lamp;

#[derive(Event)]
pub struct Melted;

#[derive(Event)]
pub struct LampLit;

#[update]
pub fn move_lift(lift: &mut Lift, at: &mut Transform, dt: f32) {
    let before = lift.offset();
    lift.age += dt;
    at.position += lift.offset() - before;
}

#[on_add]
pub fn remove_taken(
    entity: Entity,
    object: &MapObject,
    progress: &Progress,
    commands: &mut Commands,
) {
    if progress.taken.contains(&object.id) {
        commands.despawn(entity);
    }
}

#[on_event]
pub fn melt(
    _: &Melted,
    entity: Entity,
    object: &MapObject,
    at: &Transform,
    progress: &mut Progress,
    commands: &mut Commands,
) {
    progress.taken.insert(object.id.clone());
    commands.spawn_prefab("shatter", *at);
    commands.despawn(entity);
}

#[on_event(with(Lantern))]
pub fn rest(
    contact: &ContactStarted,
    at: &Transform,
    mut heroes: View<&mut Health>,
    rooms: View<&MapRoom>,
    progress: &mut Progress,
    storage: &Storage,
    commands: &mut Commands,
) -> runaway::Result {
    let (Some(health), Some(room)) = (heroes.get_mut(contact.other), rooms.single()) else {
        return Ok(());
    };
    if progress.room != room.name || health.hearts < progress.hearts {
        commands.spawn_prefab("rest", *at);
    }
    health.hearts = progress.hearts;
    progress.room.clone_from(&room.name);
    progress.store(storage)
}

/// Only the lantern at which the hero would wake is burning.
#[update(with(Lantern))]
pub fn tend_lantern(
    animation: &mut Animation,
    light: &mut Light,
    rooms: View<&MapRoom>,
    progress: &Progress,
) {
    let is_lit = rooms.iter().any(|room| room.name == progress.room);
    animation.play(if is_lit { "lantern lit" } else { "lantern" });
    light.intensity = if is_lit { 1.0 } else { 0.2 };
}

#[on_event]
pub fn collect(
    contact: &ContactStarted,
    entity: Entity,
    treasure: &Treasure,
    object: &MapObject,
    at: &Transform,
    mut heroes: View<&mut Health>,
    progress: &mut Progress,
    storage: &Storage,
    commands: &mut Commands,
) -> runaway::Result {
    let Some(health) = heroes.get_mut(contact.other) else { return Ok(()) };
    match treasure {
        Treasure::Spark => progress.sparks += 1,
        Treasure::Heart => progress.hearts += 1,
        Treasure::Cinder => progress.has_dash = true,
        Treasure::Wings => progress.has_wings = true,
    }
    let is_small = *treasure == Treasure::Spark;
    health.hearts = progress.hearts.min(if is_small { health.hearts + 1 } else { u32::MAX });
    progress.taken.insert(object.id.clone());
    commands.spawn_prefab(if is_small { "twinkle" } else { "fanfare" }, *at);
    commands.send_to(entity, talk::Speak);
    commands.despawn(entity);
    progress.store(storage)
}

#[update(with(Lamp))]
pub fn light_lamp(
    entity: Entity,
    at: &Transform,
    heroes: View<Entity, With<Health>>,
    moths: View<&Moth>,
    collisions: &Collisions,
    commands: &mut Commands,
) {
    if moths.count() == 0 && heroes.iter().any(|hero| collisions.is_touching(entity, hero)) {
        commands.spawn_prefab("lit lamp", *at);
        commands.spawn_prefab("fanfare", *at);
        commands.despawn(entity);
        commands.send(LampLit);
    }
}
