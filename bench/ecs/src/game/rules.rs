//! The game's 40 functions, as a user of Runaway writes them, in the order in which they run.
//!
//! The peers call those that name no id, view or command, so all engines do the same arithmetic.

use runaway::params::Events;
use runaway::prelude::{Commands, Component, Entity, Resource, Vec2, View, on_event, update, vec2};

use super::parts::*;
use super::shapes::{UNITS, with_parts};

#[derive(Clone, Component)]
pub struct Target(pub Option<Entity>);

impl Fresh for Target {
    fn fresh(_: u32) -> Target {
        Target(None)
    }
}

#[derive(Clone, Component)]
pub struct Bullet {
    target: Entity,
    hit: Hit,
}

/// The entity in each slot.
#[derive(Resource)]
pub struct Roster(pub Vec<Entity>);

// The world.

#[update]
pub fn count_turn(turn: &mut Turn) {
    turn.0 += 1;
}

#[update]
pub fn change_weather(weather: &mut Weather, turn: &Turn) {
    let spell = turn.0 / 120;
    weather.wind = vec2(fraction(spell, 1), fraction(spell, 2)) * 20.0 - 10.0;
    weather.daylight = ((turn.0 % 2000) as f32 / 1000.0 - 1.0).abs();
}

// Decisions.

#[update]
pub fn choose_target(target: &mut Target, slot: &Slot, roster: &Roster, turn: &Turn) {
    if target.0.is_none() || (turn.0 + slot.0).is_multiple_of(512) {
        target.0 = Some(roster.0[(roll(turn.0, slot.0) % UNITS) as usize]);
    }
}

#[update]
pub fn take_aim(target: &mut Target, aim: &mut Aim, position: &Position, all: View<&Position>) {
    match target.0.and_then(|target| all.get(target)) {
        Some(goal) => aim.0 = (goal.0 - position.0).normalize_or_zero(),
        None => target.0 = None,
    }
}

#[update(with(Healer))]
pub fn tend(target: &Target, mut patients: View<&mut Health>) {
    if let Some(health) = target.0.and_then(|target| patients.get_mut(target)) {
        health.now = (health.now + 1).min(health.most);
    }
}

#[update]
pub fn wander(wander: &mut Wander, velocity: &mut Velocity, dt: f32) {
    wander.0 = wander.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    let push = vec2((wander.0 >> 24) as f32, ((wander.0 >> 16) & 255) as f32) - 127.5;
    velocity.0 += push * dt;
}

#[update(without(Stunned))]
pub fn chase(velocity: &mut Velocity, aim: &Aim, top: &TopSpeed, dt: f32) {
    velocity.0 += aim.0 * (top.0 * dt);
}

#[update]
pub fn home_in(
    velocity: &mut Velocity,
    bullet: &Bullet,
    position: &Position,
    all: View<&Position>,
) {
    if let Some(goal) = all.get(bullet.target) {
        velocity.0 = (goal.0 - position.0) * 4.0;
    }
}

// Motion.

#[update]
pub fn remember_position(last: &mut LastPosition, position: &Position) {
    last.0 = position.0;
}

#[update(without(Flying))]
pub fn fall(velocity: &mut Velocity, weight: &Weight, dt: f32) {
    velocity.0.y += weight.0 * dt;
}

#[update(with(Flying))]
pub fn blow(velocity: &mut Velocity, weight: Option<&Weight>, weather: &Weather, dt: f32) {
    velocity.0 += weather.wind * (dt / weight.map_or(1.0, |weight| weight.0));
}

#[update]
pub fn slow_down(velocity: &mut Velocity, drag: &Drag, dt: f32) {
    velocity.0 *= 1.0 - drag.0 * dt;
}

#[update]
pub fn limit_speed(velocity: &mut Velocity, top: &TopSpeed) {
    let speed = velocity.0.length();
    if speed > top.0 {
        velocity.0 *= top.0 / speed;
    }
}

#[update(without(Stunned))]
pub fn advance(position: &mut Position, velocity: &Velocity, slowed: Option<&Slowed>, dt: f32) {
    let pace = if slowed.is_some() { 0.5 } else { 1.0 };
    position.0 += velocity.0 * (pace * dt);
}

#[update(without(Lifetime))]
pub fn bounce(position: &mut Position, velocity: &mut Velocity) {
    let inside = position.0.clamp(Vec2::ZERO, Vec2::splat(FIELD));
    if inside != position.0 {
        position.0 = inside;
        velocity.0 = -velocity.0;
    }
}

#[update]
pub fn spin(angle: &mut Angle, spin: &Spin, dt: f32) {
    angle.0 += spin.0 * dt;
    if angle.0 > std::f32::consts::TAU {
        angle.0 -= std::f32::consts::TAU;
    }
}

// Combat.

#[update(without(Stunned))]
pub fn reload(gun: &mut Gun, dt: f32) {
    gun.wait -= dt;
}

#[update]
pub fn fire(
    gun: &mut Gun,
    target: &Target,
    slot: &Slot,
    position: &Position,
    turn: &Turn,
    commands: &mut Commands,
) {
    if gun.wait <= 0.0
        && let Some(target) = target.0
    {
        gun.wait = gun.reload;
        let bullet = Bullet { target, hit: Hit::of(slot, turn) };
        let looks = (Bounds::fresh(0), Sprite::fresh(0));
        commands.spawn((bullet, *position, Velocity(Vec2::ZERO), Lifetime(0.5), looks));
    }
}

#[update]
pub fn age(lifetime: &mut Lifetime, dt: f32) {
    lifetime.0 -= dt;
}

#[update]
pub fn strike(bullet: &Bullet, lifetime: &Lifetime, position: &Position, commands: &mut Commands) {
    if lifetime.0 <= 0.0 {
        commands.send_to(bullet.target, bullet.hit);
        let motion = (Velocity(Vec2::NEG_Y), Weight(50.0));
        commands.spawn((*position, motion, Lifetime(0.25), Light::fresh(0), Sprite::fresh(0)));
    }
}

#[on_event]
pub fn take_hit(
    hit: &Hit,
    health: &mut Health,
    armor: Option<&Armor>,
    shield: Option<&mut Shield>,
) {
    let mut damage = hit.damage - armor.map_or(0, |armor| armor.0);
    if let Some(shield) = shield {
        let absorbed = damage.min(shield.0);
        shield.0 -= absorbed;
        damage -= absorbed;
    }
    health.now -= damage;
}

#[on_event(with(Velocity))]
pub fn catch_status(hit: &Hit, unit: Entity, commands: &mut Commands) {
    match hit.element {
        Element::Plain => {}
        Element::Fire => commands.insert(unit, Burning::fresh(0)),
        Element::Frost => commands.insert(unit, Slowed::fresh(0)),
        Element::Shock => commands.insert(unit, Stunned::fresh(0)),
    }
}

#[update]
pub fn keep_score(hits: Events<Hit>, score: &mut Score) {
    for hit in hits.iter() {
        score.hits += 1;
        score.damage += i64::from(hit.damage);
    }
}

#[update]
pub fn expire(entity: Entity, lifetime: &Lifetime, commands: &mut Commands) {
    if lifetime.0 <= 0.0 {
        commands.despawn(entity);
    }
}

// Statuses, life and death.

#[update(with(Burning))]
pub fn burn(health: &mut Health, turn: &Turn) {
    health.now -= i32::from(turn.0.is_multiple_of(4));
}

#[update]
pub fn burn_out(unit: Entity, burning: &mut Burning, dt: f32, commands: &mut Commands) {
    burning.0 -= dt;
    if burning.0 <= 0.0 {
        commands.remove::<Burning>(unit);
    }
}

#[update]
pub fn thaw(unit: Entity, slowed: &mut Slowed, dt: f32, commands: &mut Commands) {
    slowed.0 -= dt;
    if slowed.0 <= 0.0 {
        commands.remove::<Slowed>(unit);
    }
}

#[update]
pub fn wake(unit: Entity, stunned: &mut Stunned, dt: f32, commands: &mut Commands) {
    stunned.0 -= dt;
    if stunned.0 <= 0.0 {
        commands.remove::<Stunned>(unit);
    }
}

#[update]
pub fn die(unit: Entity, health: &Health, slot: &Slot, commands: &mut Commands) {
    if health.now <= 0 {
        commands.despawn(unit);
        commands.send(Died(slot.0));
    }
}

#[update]
pub fn reinforce(deaths: Events<Died>, roster: &mut Roster, commands: &mut Commands) {
    macro_rules! spawn {
        ($($part:expr),*) => { commands.spawn(($($part,)*)) };
    }
    for &Died(slot) in deaths.iter() {
        roster.0[slot as usize] = with_parts!(slot, spawn);
    }
}

#[update(without(Burning))]
pub fn regenerate(health: &mut Health, regen: &Regen, turn: &Turn) {
    if turn.0.is_multiple_of(16) {
        health.now = (health.now + regen.0).min(health.most);
    }
}

#[update]
pub fn recharge(shield: &mut Shield, turn: &Turn) {
    shield.0 = (shield.0 + i32::from(turn.0.is_multiple_of(8))).min(30);
}

#[update(with(Ally))]
pub fn earn(income: &Income, gold: &mut Gold) {
    gold.0 += income.0;
}

// Looks.

#[update(with(Hero))]
pub fn follow_hero(position: &Position, camera: &mut Camera, dt: f32) {
    camera.0 += (position.0 - camera.0) * (4.0 * dt);
}

#[update]
pub fn animate(animation: &mut Animation, sprite: &mut Sprite, dt: f32) {
    animation.time += dt;
    if animation.time >= 0.1 {
        animation.time -= 0.1;
        sprite.frame = if sprite.frame + 1 < animation.frames { sprite.frame + 1 } else { 0 };
    }
}

#[update]
pub fn fade(sprite: &mut Sprite, lifetime: &Lifetime) {
    sprite.alpha = (lifetime.0 * 4.0).min(1.0);
}

#[update]
pub fn shine(light: &mut Light, weather: &Weather) {
    light.shown = light.power * (1.0 - weather.daylight);
}

#[update]
pub fn show_health(bar: &mut HealthBar, health: &Health) {
    bar.0 = health.now as f32 / health.most as f32;
}

#[update]
pub fn fit_bounds(bounds: &mut Bounds, position: &Position) {
    bounds.min = position.0 - bounds.half;
    bounds.max = position.0 + bounds.half;
}

#[update]
pub fn cull(sprite: &mut Sprite, bounds: &Bounds, camera: &Camera) {
    let (min, max) = (camera.0 - vec2(640.0, 360.0), camera.0 + vec2(640.0, 360.0));
    sprite.is_visible = (bounds.max.x > min.x)
        & (bounds.max.y > min.y)
        & (bounds.min.x < max.x)
        & (bounds.min.y < max.y);
}
