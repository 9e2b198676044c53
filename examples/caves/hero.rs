//! How Wick runs, jumps, dashes and strikes.

use runaway::physics::{Body, Platformer};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::controls::Pad;
use crate::foes::Struck;
use crate::progress::Progress;
use crate::things::Melted;
use crate::{FOES, ICE};

const DASH_SPEED: f32 = 300.0;
const DASH_TIME: f32 = 0.2;
const DASH_PAUSE: f32 = 0.45;
const STRIKE_PAUSE: f32 = 0.3;
/// The box in front of the hero that a strike hits.
const REACH: Vec2 = vec2(32.0, 28.0);

/// The times count up from the last such move.
#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Hero {
    /// 1 for right, and −1 for left.
    pub facing: f32,
    pub since_dash: f32,
    pub since_strike: f32,
    pub since_flap: f32,
    /// There is one dash for each time in the air.
    has_dashed: bool,
    /// For how many more seconds a blow keeps the player from steering.
    pub stun: f32,
}

impl Default for Hero {
    fn default() -> Hero {
        let long_ago = 9.0;
        Hero {
            facing: 1.0,
            since_dash: long_ago,
            since_strike: long_ago,
            since_flap: long_ago,
            has_dashed: false,
            stun: 0.0,
        }
    }
}

impl Hero {
    /// A hero who has just taken a blow, which ends any move.
    pub fn stunned(facing: f32) -> Hero {
        Hero { facing, stun: 0.3, ..Hero::default() }
    }

    pub fn is_dashing(&self) -> bool {
        self.since_dash < DASH_TIME
    }
}

#[update]
pub fn steer(
    pad: &Pad,
    hero: &mut Hero,
    platformer: &mut Platformer,
    progress: &Progress,
    dt: f32,
) {
    hero.stun = (hero.stun - dt).max(0.0);
    hero.since_flap += dt;
    let is_free = hero.stun == 0.0;
    platformer.run = if is_free { pad.run } else { 0.0 };
    platformer.jump = is_free && (pad.jump.down() || pad.jump.pressed());
    platformer.down = pad.down.down();
    platformer.air_jumps = u32::from(progress.has_wings);
    if platformer.run != 0.0 && !hero.is_dashing() {
        hero.facing = platformer.run.signum();
    }
}

#[update]
pub fn dash(
    pad: &Pad,
    hero: &mut Hero,
    body: &mut Body,
    platformer: &Platformer,
    at: &Transform,
    progress: &Progress,
    commands: &mut Commands,
    dt: f32,
) {
    let was_dashing = hero.is_dashing();
    // A jump cuts a dash short.
    hero.since_dash += if was_dashing && platformer.has_jumped() { DASH_TIME } else { dt };
    hero.has_dashed &= !body.on_floor();
    let can_dash = progress.has_dash && !hero.has_dashed && hero.since_dash > DASH_PAUSE;
    if pad.dash.pressed() && can_dash && hero.stun == 0.0 {
        (hero.since_dash, hero.has_dashed) = (0.0, !body.on_floor());
        commands.spawn_prefab("dash", *at);
    }
    if hero.is_dashing() {
        body.velocity = vec2(hero.facing * DASH_SPEED, 0.0);
    } else if was_dashing {
        body.velocity.x = hero.facing * platformer.run_speed;
    }
}

#[update]
pub fn melt_ice(hero: &Hero, at: &Transform, collisions: &Collisions, commands: &mut Commands) {
    if hero.is_dashing() {
        for ice in collisions.in_radius(at.position + Vec2::X * hero.facing * 8.0, 6.0, ICE) {
            commands.send_to(ice, Melted);
        }
    }
}

#[update]
pub fn strike(
    entity: Entity,
    pad: &Pad,
    hero: &mut Hero,
    at: &Transform,
    collisions: &Collisions,
    commands: &mut Commands,
    dt: f32,
) {
    hero.since_strike += dt;
    let wants_to = pad.strike.down() || pad.strike.pressed();
    if !wants_to || hero.since_strike < STRIKE_PAUSE || hero.stun > 0.0 {
        return;
    }
    hero.since_strike = 0.0;
    let mut ahead = Transform::at(hero.facing * 14.0, -2.0);
    ahead.scale.x = hero.facing;
    let slash = commands.spawn_prefab("slash", ahead);
    commands.set_parent(slash, entity);
    for foe in collisions.in_area(Rect::from_center(at.position + ahead.position, REACH), FOES) {
        commands.send_to(foe, Struck { way: hero.facing });
    }
}
