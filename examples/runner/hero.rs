//! The hero: how it moves, what it collects, and how that looks and sounds.

use std::f32::consts::TAU;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::course::Course;

pub const STEP: f32 = 1.0 / 64.0;
const GRAVITY: f32 = 900.0;
const JUMP_SPEED: f32 = 270.0;
pub const AIR_TIME: f32 = 2.0 * JUMP_SPEED / GRAVITY;
/// A jump still counts this long after the edge, or this long before the landing.
const GRACE: f32 = 0.1;
const HURTS: u32 = 2;
const BOUNCES: u32 = 4;
pub const HEROES: u32 = 8;
const JUMP: [Button; 3] =
    [Button::Key(Key::Space), Button::Key(Key::Up), Button::Mouse(MouseButton::Left)];

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hero {
    pub velocity: Vec2,
    /// Seconds since it started or came back; it stands for the first.
    pub age: f32,
    /// Seconds since it last stood on something.
    airborne: f32,
    /// Seconds for which a press still waits to become a jump.
    wish: f32,
    pub flipped: bool,
    jumping: bool,
    checkpoint: Option<Vec2>,
    pub coins: usize,
    pub falls: usize,
    pub seconds: f32,
}

#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Prize {
    Coin,
    Flag,
    Carrot,
}

#[derive(Event, Clone, Copy, PartialEq)]
pub enum Feat {
    Jumped,
    Flipped,
    Bounced(Entity),
    Landed,
    Fell,
}

impl Hero {
    /// One step of physics. It changes nothing else, so a bot can use it to look ahead.
    pub fn step(
        &mut self,
        position: &mut Vec2,
        body: &Collider,
        (pressed, held): (bool, bool),
        speed: f32,
        all: &Collisions,
    ) -> Option<Feat> {
        self.age += STEP;
        self.checkpoint.get_or_insert(*position);
        if self.age < 1.0 {
            return None;
        }
        let mut feat = None;
        self.wish = if pressed { GRACE } else { self.wish - STEP };
        if self.wish > 0.0 && (self.airborne < GRACE || !self.flipped) {
            self.flipped = self.airborne >= GRACE;
            feat = Some(if self.flipped { Feat::Flipped } else { Feat::Jumped });
            (self.velocity.y, self.airborne) = (self.velocity.y.min(-JUMP_SPEED), GRACE);
            (self.wish, self.jumping) = (0.0, true);
        }
        let cut_short = self.jumping && !held && self.velocity.y < 0.0;
        self.velocity.y += GRAVITY * STEP * if cut_short { 1.7 } else { 1.0 };
        self.velocity.x = speed;
        self.airborne += STEP;
        if all.slide(Entity::DEAD, body, position, &mut self.velocity, STEP).floor.is_some() {
            feat = feat.or((self.airborne > GRACE).then_some(Feat::Landed));
            (self.airborne, self.flipped) = (0.0, false);
        }
        let touched = |group| all.in_area(body.bounds(*position), group).first().copied();
        if let Some(spring) = touched(BOUNCES).filter(|_| self.velocity.y > -JUMP_SPEED) {
            (self.velocity.y, self.airborne) = (-400.0, GRACE);
            (self.flipped, self.jumping) = (false, false);
            feat = Some(Feat::Bounced(spring));
        }
        if position.y > 70.0 || touched(HURTS).is_some() { Some(Feat::Fell) } else { feat }
    }
}

#[update]
pub fn control(
    me: Entity,
    hero: &mut Hero,
    at: &mut Transform,
    body: &Collider,
    input: &Input,
    course: &Course,
    all: &Collisions,
    commands: &mut Commands,
) {
    let button = (input.pressed(JUMP), input.down(JUMP));
    hero.seconds += STEP;
    if let Some(feat) = hero.step(&mut at.position, body, button, course.speed, all) {
        commands.send_to(me, feat);
    }
}

#[on_event]
pub fn react(
    feat: &Feat,
    me: Entity,
    hero: &mut Hero,
    at: &mut Transform,
    smooth: &mut Smooth,
    sounds: &mut Sounds,
    commands: &mut Commands,
) {
    let mut tween = Tween::scale_to(1.0, 0.2);
    (at.rotation, at.scale) = (0.0, vec2(0.75, 1.25));
    match *feat {
        Feat::Jumped => _ = sounds.play("runner/jump.wav"),
        Feat::Flipped => {
            sounds.play(Playback::new("runner/jump.wav").speed(1.35));
            tween = tween.with(Tween::rotate_to(TAU, 0.35));
        }
        Feat::Bounced(spring) => {
            sounds.play("runner/bounce.wav");
            commands.insert(spring, Tween::scale_to(1.4, 0.08).then(Tween::scale_to(1.0, 0.2)));
        }
        Feat::Landed => at.scale = vec2(1.3, 0.8),
        Feat::Fell => {
            sounds.play("runner/fall.wav");
            burst(commands, at.position, 36.0, Color::hex(0xf0484f));
            let Hero { checkpoint, coins, falls, seconds, .. } = *hero;
            *hero = Hero { checkpoint, coins, falls: falls + 1, seconds, ..Hero::default() };
            *at = Transform::from(checkpoint.unwrap_or_default()).scaled(0.0);
            smooth.teleport();
            tween = tween.ease(Ease::BackOut).delay(0.4);
        }
    }
    burst(commands, at.position + vec2(0.0, 7.0), 7.0, Color::WHITE);
    commands.insert(me, tween);
}

fn burst(commands: &mut Commands, from: Vec2, radius: f32, color: Color) {
    for spoke in 0..7 {
        let fly = Tween::move_by(Vec2::from_angle(spoke as f32 * TAU / 7.0) * radius, 0.35);
        let tween = fly.ease(Ease::QuadOut).with(Tween::scale_to(0.0, 0.35)).despawn();
        let spark = Shape::rect(2.0 + radius / 9.0, 2.0 + radius / 9.0, color);
        commands.spawn((Transform::from(from), spark, Layer(4), tween, InLevel));
    }
}

#[on_event]
pub fn collect(
    touch: &ContactStarted,
    me: Entity,
    prize: &Prize,
    at: &Transform,
    mut heroes: View<&mut Hero>,
    sounds: &mut Sounds,
    scenes: &mut Scenes,
    commands: &mut Commands,
) {
    let Some(hero) = heroes.get_mut(touch.other) else { return };
    commands.remove::<Prize>(me);
    match prize {
        Prize::Coin => {
            hero.coins += 1;
            let pitch = 1.0 + (hero.coins % 5) as f32 * 0.06;
            sounds.play(Playback::new("runner/coin.wav").speed(pitch));
            let rise = Tween::move_by(vec2(0.0, -20.0), 0.3).ease(Ease::QuadOut);
            commands.insert(me, rise.with(Tween::fade_to(0.0, 0.3)).despawn());
        }
        Prize::Flag => {
            hero.checkpoint = Some(at.position);
            sounds.play(Playback::new("runner/win.wav").speed(2.0).volume(0.5));
            commands.insert(me, Tween::color_to(Color::hex(0x7dff6b), 0.2));
        }
        Prize::Carrot => scenes.push_overlay(crate::scenes::finish),
    }
}

#[late_update]
pub fn choose_clip(hero: &Hero, animation: &mut Animation) {
    animation.play(match hero.velocity {
        Vec2 { y: ..0.0, .. } => Clip::frames([6]),
        _ if hero.airborne > 0.0 => Clip::frames([7]),
        Vec2 { x: 0.0, .. } => Clip::frames(0..2).fps(3.0),
        _ => Clip::frames(2..6).fps(14.0),
    });
}
