//! The Gloom Moth, who guards the Great Lamp. She spits, shivers, dives and rests, over and over.

use runaway::maps::MapObject;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::foes::{self, Beaten, Foe};
use crate::hero::Hero;
use crate::progress::Progress;

pub const HEALTH: u32 = 20;
/// How far to each side of her first place she flies, and how far below it she lands.
const RANGE: Vec2 = vec2(105.0, 86.0);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Waiting,
    Circling,
    Shivering,
    Diving,
    Resting,
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Moth {
    pub mood: Mood,
    /// How long she has been in this mood.
    seconds: f32,
    pub home: Vec2,
    pub goal: Vec2,
}

#[on_add]
pub fn settle(moth: &mut Moth, at: &Transform) {
    (moth.home, moth.goal) = (at.position, at.position);
}

#[update]
pub fn think(
    moth: &mut Moth,
    foe: &Foe,
    at: &Transform,
    heroes: View<&Transform, With<Hero>>,
    commands: &mut Commands,
    dt: f32,
) {
    let Some(hero) = heroes.single().map(|hero| hero.position) else { return };
    let is_angry = foe.health <= HEALTH / 2;
    let has_arrived = at.position == moth.goal;
    moth.seconds += dt;
    moth.mood = match moth.mood {
        Mood::Waiting | Mood::Resting if moth.seconds > 1.5 => {
            let far_side = (moth.home.x - hero.x).signum();
            moth.goal = moth.home + vec2(far_side * RANGE.x, 0.0);
            Mood::Circling
        }
        Mood::Circling if has_arrived && moth.seconds > 1.6 => {
            let aim = (hero - at.position).normalize_or(Vec2::Y);
            let fan: &[f32] =
                if is_angry { &[-0.9, -0.4, 0.0, 0.4, 0.9] } else { &[-0.45, 0.0, 0.45] };
            for &aside in fan {
                foes::spit(at.position, (aim + aim.perp() * aside).normalize(), commands);
            }
            Mood::Shivering
        }
        Mood::Shivering if moth.seconds > if is_angry { 1.5 } else { 2.0 } => {
            let across = (hero.x - moth.home.x).clamp(-RANGE.x - 25.0, RANGE.x + 25.0);
            moth.goal = moth.home + vec2(across, RANGE.y);
            commands.spawn_prefab("screech", *at);
            Mood::Diving
        }
        Mood::Diving if has_arrived => {
            commands.spawn_prefab("thud", Transform::from(at.position + vec2(0.0, 16.0)));
            Mood::Resting
        }
        _ => return,
    };
    moth.seconds = 0.0;
}

#[update]
pub fn fly(
    moth: &Moth,
    at: &mut Transform,
    sprite: &mut Sprite,
    animation: &mut Animation,
    dt: f32,
) {
    let speed = if moth.mood == Mood::Diving { 230.0 } else { 120.0 };
    at.position = at.position.move_towards(moth.goal, speed * dt);

    let shivers = moth.mood == Mood::Shivering && moth.seconds > 0.8;
    let blinks = shivers && moth.seconds % 0.12 < 0.06;
    sprite.tint = if blinks { Color::hex(0xff7070) } else { Color::WHITE };
    animation.speed = if shivers { 2.5 } else { 1.0 };
    animation.play(if moth.mood == Mood::Resting { "moth rests" } else { "moth" });
}

#[on_event(with(Moth))]
pub fn fall(
    _: &Beaten,
    object: &MapObject,
    at: &Transform,
    progress: &mut Progress,
    sounds: &mut Sounds,
    commands: &mut Commands,
) {
    progress.taken.insert(object.id.clone());
    sounds.stop_music(1.5);
    commands.spawn_prefab("boom", *at);
}
