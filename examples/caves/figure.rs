//! How Wick looks. The picture is a child of the hero, so that it can squash without the light.

use runaway::particles::Emitter;
use runaway::physics::{Body, Bumped, Platformer};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::health::Health;
use crate::hero::Hero;

/// The child that has the hero's sprite.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Figure(Entity);

fn squash(figure: &Figure, scale: Vec2, commands: &mut Commands) {
    commands.insert(figure.0, Tween::scale_to(1.0, 0.2).starting_at(scale).ease(Ease::QuadOut));
}

fn at_feet(hero: &Transform) -> Transform {
    Transform::from(hero.position + vec2(0.0, 6.0))
}

#[update]
pub fn take_off(
    hero: &mut Hero,
    platformer: &Platformer,
    figure: &Figure,
    at: &Transform,
    commands: &mut Commands,
) {
    if platformer.has_jumped() {
        squash(figure, vec2(0.7, 1.3), commands);
        if platformer.air_jumps_used() > 0 {
            hero.since_flap = 0.0;
            commands.spawn_prefab("flap", *at);
        } else {
            commands.spawn_prefab("jump", at_feet(at));
        }
    }
}

#[on_event]
pub fn land(bump: &Bumped, figure: &Figure, at: &Transform, commands: &mut Commands) {
    if bump.normal.y < -0.5 && bump.speed > 130.0 {
        squash(figure, vec2(1.35, 0.7), commands);
        commands.spawn_prefab("land", at_feet(at));
    }
}

#[update]
pub fn animate(
    hero: &Hero,
    health: &Health,
    body: &Body,
    figure: &Figure,
    trail: &mut Emitter,
    mut pictures: View<(&mut Sprite, &mut Animation)>,
) {
    let Some((sprite, animation)) = pictures.get_mut(figure.0) else { return };
    trail.emitting = hero.is_dashing();
    sprite.flip_x = hero.facing < 0.0;
    let blinks = health.mercy % 0.16 > 0.08;
    sprite.tint = Color::WHITE.with_alpha(if blinks { 0.35 } else { 1.0 });
    animation.play(if hero.stun > 0.0 {
        "hurt"
    } else if hero.is_dashing() {
        "dash"
    } else if hero.since_strike < 0.14 {
        "strike"
    } else if hero.since_flap < 0.3 {
        "flap"
    } else if !body.on_floor() {
        if body.velocity.y < 0.0 { "rise" } else { "fall" }
    } else if body.velocity.x.abs() > 10.0 {
        "run"
    } else {
        "idle"
    });
}
