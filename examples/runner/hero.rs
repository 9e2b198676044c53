//! The hero: how it moves, what it collects, and how that looks and sounds.

use std::f32::consts::TAU;

use runaway::particles::{Dot, Emitter};
use runaway::prelude::*;
use runaway::saves::NotSaved;
use serde::{Deserialize, Serialize};

use crate::course::Course;

pub const STEP: f32 = 1.0 / 64.0;
const GRAVITY: f32 = 900.0;
const JUMP_SPEED: f32 = 270.0;
pub const AIR_TIME: f32 = 2.0 * JUMP_SPEED / GRAVITY;
const SPRING_SPEED: f32 = 400.0;
/// The hero can still jump for this many seconds after running off an edge (coyote time), and a
/// press this long before landing still counts (jump buffering).
const GRACE: f32 = 0.1;
/// A hero below this y has fallen into a pit.
const PIT_BOTTOM: f32 = 70.0;

// These collider groups are also used in `assets/runner/prefabs.ron`.
const HURTS: u32 = 2;
const BOUNCES: u32 = 4;
pub const HEROES: u32 = 8;

const JUMP: [Button; 3] =
    [Button::Key(Key::Space), Button::Key(Key::Up), Button::Mouse(MouseButton::Left)];

#[derive(Component, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hero {
    pub velocity: Vec2,
    /// Seconds since the hero started or respawned. It stands still for the first second.
    pub age: f32,
    /// Seconds since it last stood on something.
    airborne: f32,
    /// Seconds for which the last press can still become a jump.
    #[serde(alias = "wish")] // Older saves use this name.
    jump_buffer: f32,
    /// Whether it has used its double jump, which is a somersault.
    pub flipped: bool,
    /// Whether it was launched by a jump, which the player can cut short, and not by a spring.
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

/// The state of the jump button in one step.
#[derive(Clone, Copy)]
pub struct JumpButton {
    pub pressed: bool,
    pub held: bool,
}

/// What happened to the hero in one step.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum HeroEvent {
    Jumped,
    Flipped,
    Bounced(Entity),
    Landed,
    Fell,
}

impl Hero {
    /// Runs one step of physics. It changes only the hero and `position`, so a bot can use it to
    /// look ahead.
    pub fn step(
        &mut self,
        position: &mut Vec2,
        collider: &Collider,
        button: JumpButton,
        speed: f32,
        collisions: &Collisions,
    ) -> Option<HeroEvent> {
        self.age += STEP;
        self.checkpoint.get_or_insert(*position);
        if self.age < 1.0 {
            return None;
        }
        let mut event = self.try_to_jump(button);

        // Letting go of the button on the way up makes the jump lower.
        let cut_short = self.jumping && !button.held && self.velocity.y < 0.0;
        let gravity_scale = if cut_short { 1.7 } else { 1.0 };
        self.velocity.y += GRAVITY * STEP * gravity_scale;
        self.velocity.x = speed;
        self.airborne += STEP;

        let slide = collisions.slide(Entity::DEAD, collider, position, &mut self.velocity, STEP);
        if slide.floor.is_some() {
            if event.is_none() && self.airborne > GRACE {
                event = Some(HeroEvent::Landed);
            }
            self.airborne = 0.0;
            self.flipped = false;
        }

        let touched =
            |group| collisions.in_area(collider.bounds(*position), group).first().copied();
        if let Some(spring) = touched(BOUNCES)
            && self.velocity.y > -JUMP_SPEED
        {
            self.velocity.y = -SPRING_SPEED;
            self.airborne = GRACE;
            self.flipped = false;
            self.jumping = false;
            event = Some(HeroEvent::Bounced(spring));
        }
        if position.y > PIT_BOTTOM || touched(HURTS).is_some() {
            return Some(HeroEvent::Fell);
        }
        event
    }

    fn try_to_jump(&mut self, button: JumpButton) -> Option<HeroEvent> {
        self.jump_buffer = if button.pressed { GRACE } else { self.jump_buffer - STEP };
        let in_the_air = self.airborne >= GRACE;
        if self.jump_buffer <= 0.0 || (in_the_air && self.flipped) {
            return None;
        }
        self.velocity.y = self.velocity.y.min(-JUMP_SPEED);
        // This ends the coyote time, so that the next jump is the double jump.
        self.airborne = GRACE;
        self.flipped = in_the_air;
        self.jumping = true;
        self.jump_buffer = 0.0;
        Some(if in_the_air { HeroEvent::Flipped } else { HeroEvent::Jumped })
    }
}

#[update]
pub fn control(
    entity: Entity,
    hero: &mut Hero,
    transform: &mut Transform,
    collider: &Collider,
    input: &Input,
    course: &Course,
    collisions: &Collisions,
    commands: &mut Commands,
) {
    let button = JumpButton { pressed: input.pressed(JUMP), held: input.down(JUMP) };
    hero.seconds += STEP;
    if let Some(event) =
        hero.step(&mut transform.position, collider, button, course.speed, collisions)
    {
        commands.send_to(entity, event);
    }
}

#[on_event]
pub fn react(
    event: &HeroEvent,
    entity: Entity,
    hero: &mut Hero,
    transform: &mut Transform,
    smooth: &mut Smooth,
    sounds: &mut Sounds,
    commands: &mut Commands,
) {
    // Stretch the hero now, and let the tween bring it back to its normal shape.
    transform.rotation = 0.0;
    transform.scale = vec2(0.75, 1.25);
    let mut tween = Tween::scale_to(1.0, 0.2);
    match *event {
        HeroEvent::Jumped => {
            sounds.play("runner/jump.wav");
        }
        HeroEvent::Flipped => {
            sounds.play(Playback::new("runner/jump.wav").speed(1.35));
            tween = tween.with(Tween::rotate_to(TAU, 0.35));
        }
        HeroEvent::Bounced(spring) => {
            sounds.play("runner/bounce.wav");
            commands.insert(spring, Tween::scale_to(1.4, 0.08).then(Tween::scale_to(1.0, 0.2)));
        }
        HeroEvent::Landed => transform.scale = vec2(1.3, 0.8),
        HeroEvent::Fell => {
            sounds.play("runner/fall.wav");
            burst(commands, transform.position, 36.0, Color::hex(0xf0484f));
            let Hero { checkpoint, coins, falls, seconds, .. } = *hero;
            *hero = Hero { checkpoint, coins, falls: falls + 1, seconds, ..Hero::default() };
            *transform = Transform::from(checkpoint.unwrap_or_default()).scaled(0.0);
            smooth.teleport();
            tween = tween.ease(Ease::BackOut).delay(0.4);
        }
    }
    burst(commands, transform.position + vec2(0.0, 7.0), 7.0, Color::WHITE);
    commands.insert(entity, tween);
}

/// Spawns sparks that fly about `radius` far.
fn burst(commands: &mut Commands, from: Vec2, radius: f32, color: Color) {
    let sparks = Emitter::explosion(6 + radius as u32 / 3)
        .speed(radius * 4.0..radius * 7.0)
        .drag(5.0)
        .life(0.25..0.4)
        .dot(Dot::Square)
        .sizes([2.0 + radius / 9.0, 0.0])
        .colors([color]);
    commands.spawn((Transform::from(from), sparks, Layer(4), InLevel, NotSaved));
}

#[on_event]
pub fn collect(
    contact: &ContactStarted,
    entity: Entity,
    prize: &Prize,
    transform: &Transform,
    mut heroes: View<&mut Hero>,
    sounds: &mut Sounds,
    scenes: &mut Scenes,
    commands: &mut Commands,
) {
    let Some(hero) = heroes.get_mut(contact.other) else { return };
    commands.remove::<Prize>(entity);
    match prize {
        Prize::Coin => {
            hero.coins += 1;
            let pitch = 1.0 + (hero.coins % 5) as f32 * 0.06;
            sounds.play(Playback::new("runner/coin.wav").speed(pitch));
            let rise = Tween::move_by(vec2(0.0, -20.0), 0.3).ease(Ease::QuadOut);
            commands.insert(entity, rise.with(Tween::fade_to(0.0, 0.3)).despawn());
        }
        Prize::Flag => {
            hero.checkpoint = Some(transform.position);
            sounds.play(Playback::new("runner/win.wav").speed(2.0).volume(0.5));
            commands.insert(entity, Tween::color_to(Color::hex(0x7dff6b), 0.2));
        }
        Prize::Carrot => scenes.push_overlay(crate::scenes::finish),
    }
}

#[late_update]
pub fn choose_clip(hero: &Hero, animation: &mut Animation) {
    let clip = if hero.velocity.y < 0.0 {
        Clip::frames([6]) // rising
    } else if hero.airborne > 0.0 {
        Clip::frames([7]) // falling
    } else if hero.velocity.x == 0.0 {
        Clip::frames(0..2).fps(3.0) // standing
    } else {
        Clip::frames(2..6).fps(14.0) // running
    };
    animation.play(clip);
}
