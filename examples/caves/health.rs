//! What hurts Wick, and what happens then.

use runaway::effects::Flash;
use runaway::maps::TileMap;
use runaway::physics::Body;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::hero::Hero;
use crate::{FOES, WALLS};

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    pub hearts: u32,
    /// For how many more seconds nothing costs a heart.
    pub mercy: f32,
    /// Where spikes send the hero back to.
    firm_ground: Vec2,
}

impl Health {
    pub fn new(hearts: u32, firm_ground: Vec2) -> Health {
        Health { hearts, mercy: 0.0, firm_ground }
    }
}

#[derive(Event)]
pub struct Hurt {
    knockback: Vec2,
}

/// The hero has lost its last heart.
#[derive(Event)]
pub struct WentOut;

#[update]
pub fn touch_foes(
    entity: Entity,
    hero: &Hero,
    health: &mut Health,
    at: &Transform,
    places: View<&Transform>,
    collisions: &Collisions,
    commands: &mut Commands,
    dt: f32,
) {
    health.mercy = (health.mercy - dt).max(0.0);
    if health.mercy > 0.0 || hero.is_dashing() {
        return;
    }
    // This is smaller than the hero, so that a near miss is a miss.
    let touched = collisions.in_radius(at.position, 5.0, FOES);
    if let Some(foe) = touched.first().and_then(|&foe| places.get(foe)) {
        let away = (at.position.x - foe.position.x).signum();
        commands.send_to(entity, Hurt { knockback: vec2(away * 150.0, -150.0) });
    }
}

#[update]
pub fn find_firm_ground(health: &mut Health, body: &Body, at: &Transform, collisions: &Collisions) {
    let has_ground = |x| {
        let from = at.position + vec2(x, 0.0);
        collisions.raycast(from, from + vec2(0.0, 10.0), WALLS).is_some()
    };
    let is_on_tile = body.floor().is_some_and(|floor| floor.cell.is_some());
    if is_on_tile && has_ground(-10.0) && has_ground(10.0) {
        health.firm_ground = at.position;
    }
}

#[update]
pub fn touch_spikes(
    entity: Entity,
    health: &Health,
    at: &mut Transform,
    smooth: &mut Smooth,
    layers: View<(&TileMap, &Transform), Without<Health>>,
    commands: &mut Commands,
) {
    let is_on_spikes = layers.iter().any(|(tiles, layer)| {
        let kind = tiles.kind_at(tiles.cell_at(at.position - layer.position));
        kind.is_some_and(|kind| kind.class == "spikes")
    });
    if is_on_spikes {
        commands.spawn_prefab("hit", *at);
        at.position = health.firm_ground;
        smooth.teleport();
        commands.send_to(entity, Hurt { knockback: Vec2::ZERO });
    }
}

#[on_event]
pub fn suffer(
    hurt: &Hurt,
    entity: Entity,
    hero: &mut Hero,
    health: &mut Health,
    body: &mut Body,
    at: &Transform,
    commands: &mut Commands,
) {
    // A hero who is knocked into spikes loses only one heart.
    if health.mercy == 0.0 {
        health.hearts = health.hearts.saturating_sub(1);
        health.mercy = 1.4;
    }
    *hero = Hero::stunned(hero.facing);
    body.velocity = hurt.knockback;
    commands.insert(entity, Flash::new(Color::RED).fading(0.4));
    commands.spawn_prefab("hurt", *at);
    if health.hearts == 0 {
        commands.spawn_prefab("snuff", *at);
        commands.despawn(entity);
        commands.send(WentOut);
    }
}
