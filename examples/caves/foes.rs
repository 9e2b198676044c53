//! Beetles that patrol, watchers that spit at what they see, and bats that find their way to Wick.

use runaway::effects::Flash;
use runaway::physics::{Body, Bumped, GridPath, PathGrid};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::WALLS;
use crate::hero::Hero;

const BAT_SPEED: f32 = 58.0;

/// Anything that can be struck.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Foe {
    pub health: u32,
    /// How fast a strike throws it back.
    knockback: f32,
    /// For how many more seconds it reels from a strike.
    stun: f32,
}

#[derive(Event)]
pub struct Struck {
    pub way: f32,
}

/// Is sent to a foe just before it is despawned.
#[derive(Event)]
pub struct Beaten;

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Beetle {
    /// Negative is to the left.
    speed: f32,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Watcher {
    /// For how many seconds it has seen the hero since it last spat.
    stare: f32,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bat {
    pub is_awake: bool,
    /// The seconds until it looks for a new path.
    patience: f32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Spit;

/// The hero's place, if it is within `range` and no wall is in between.
fn spot(
    eye: Vec2,
    range: f32,
    heroes: &View<&Transform, With<Hero>>,
    collisions: &Collisions,
) -> Option<Vec2> {
    let hero = heroes.single()?.position;
    (eye.distance(hero) < range && collisions.raycast(eye, hero, WALLS).is_none()).then_some(hero)
}

pub fn spit(from: Vec2, way: Vec2, commands: &mut Commands) {
    commands.spawn_prefab("spit", (Transform::from(from), Body::default().velocity(way * 85.0)));
}

#[on_event]
pub fn take_strike(
    struck: &Struck,
    entity: Entity,
    foe: &mut Foe,
    body: Option<&mut Body>,
    at: &Transform,
    commands: &mut Commands,
) {
    foe.health = foe.health.saturating_sub(1);
    foe.stun = 0.25;
    if let Some(body) = body.filter(|_| foe.knockback > 0.0) {
        body.velocity = vec2(struck.way, -0.5) * foe.knockback;
    }
    commands.insert(entity, Flash::new(Color::WHITE).fading(0.25));
    commands.spawn_prefab(if foe.health > 0 { "hit" } else { "pop" }, *at);
    if foe.health == 0 {
        commands.send_to(entity, Beaten);
        commands.despawn(entity);
    }
}

#[update]
pub fn recover(foe: &mut Foe, dt: f32) {
    foe.stun = (foe.stun - dt).max(0.0);
}

#[update]
pub fn patrol(
    beetle: &mut Beetle,
    foe: &Foe,
    body: &mut Body,
    sprite: &mut Sprite,
    at: &Transform,
    collisions: &Collisions,
) {
    if foe.stun > 0.0 || !body.on_floor() {
        return;
    }
    let nose = at.position + vec2(beetle.speed.signum() * 9.0, 0.0);
    let is_at_wall = collisions.raycast(at.position, nose, WALLS).is_some();
    let is_at_edge = collisions.raycast(nose, nose + vec2(0.0, 12.0), WALLS).is_none();
    if is_at_wall || is_at_edge {
        beetle.speed = -beetle.speed;
    }
    body.velocity.x = beetle.speed;
    sprite.flip_x = beetle.speed < 0.0;
}

#[update]
pub fn watch(
    watcher: &mut Watcher,
    at: &Transform,
    sprite: &mut Sprite,
    animation: &mut Animation,
    heroes: View<&Transform, With<Hero>>,
    collisions: &Collisions,
    commands: &mut Commands,
    dt: f32,
) {
    if let Some(hero) = spot(at.position, 150.0, &heroes, collisions) {
        sprite.flip_x = hero.x < at.position.x;
        watcher.stare += dt;
        if watcher.stare > 1.7 {
            watcher.stare = 0.0;
            spit(at.position, (hero - at.position).normalize_or(Vec2::X), commands);
        }
    } else {
        watcher.stare = watcher.stare.min(0.8);
    }
    // Its glare warns the player.
    animation.play(if watcher.stare > 1.1 { "glare" } else { "watcher" });
}

#[on_event(with(Spit))]
pub fn splash(_: &Bumped, entity: Entity, at: &Transform, commands: &mut Commands) {
    commands.spawn_prefab("splash", *at);
    commands.despawn(entity);
}

#[update]
pub fn wake(
    bat: &mut Bat,
    at: &Transform,
    animation: &mut Animation,
    heroes: View<&Transform, With<Hero>>,
    collisions: &Collisions,
    sounds: &mut Sounds,
) {
    if !bat.is_awake && spot(at.position, 150.0, &heroes, collisions).is_some() {
        bat.is_awake = true;
        animation.play("bat");
        sounds.play(Playback::new("caves/sounds/screech.ogg").at(at.position));
    }
}

#[update]
pub fn hunt(
    bat: &mut Bat,
    foe: &Foe,
    path: &mut GridPath,
    body: &mut Body,
    at: &Transform,
    heroes: View<&Transform, With<Hero>>,
    grid: &PathGrid,
    dt: f32,
) {
    let Some(hero) = heroes.single().filter(|_| bat.is_awake && foe.stun == 0.0) else { return };
    bat.patience -= dt;
    if bat.patience < 0.0 {
        bat.patience = 0.5;
        // It comes in from the side, where it can be struck.
        let gap = at.position - hero.position;
        let circles = gap.y.abs() > 14.0 && !path.is_finished();
        let side = if circles { gap.x.signum() * 40.0 } else { 0.0 };
        *path = grid.path_towards(at.position, hero.position + vec2(side, -3.0)).tolerance(4.0);
    }
    // A path ends in an open cell, which may be a little short of the hero.
    let straight = (hero.position - at.position).normalize_or_zero() * BAT_SPEED;
    let wanted = if path.is_finished() { straight } else { path.steer(at.position, BAT_SPEED, dt) };
    body.velocity = body.velocity.lerp(wanted, 8.0 * dt);
}
