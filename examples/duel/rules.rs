//! The simulation, which both machines run. It knows nothing of the network, or of how it looks.
//!
//! It uses no `sin` or `cos`, whose last bits differ between platforms.

use runaway::prelude::*;
use runaway::rollback::Seat;
use serde::{Deserialize, Serialize};

use crate::Pad;

pub const MIDDLE: Vec2 = vec2(480.0, 298.0);
/// From the middle to a corner.
pub const REACH: Vec2 = vec2(456.0, 218.0);
/// Their centres and radii.
pub const PILLARS: [(Vec2, f32); 5] = [
    (MIDDLE, 46.0),
    (vec2(290.0, 190.0), 28.0),
    (vec2(670.0, 190.0), 28.0),
    (vec2(290.0, 406.0), 28.0),
    (vec2(670.0, 406.0), 28.0),
];
pub const SHIP_RADIUS: f32 = 17.0;
pub const SHIELD_RADIUS: f32 = 34.0;
pub const FULL_HEALTH: u8 = 5;
pub const FULL_AMMO: f32 = 3.0;
pub const PAUSE_SECONDS: f32 = 2.0;
const BOLT_RADIUS: f32 = 5.0;
const DASH_SECONDS: f32 = 0.25;
const DASH_RECHARGE: f32 = 1.2;

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Ship {
    pub aim: Vec2,
    pub health: u8,
    pub ammo: f32,
    since_dash: f32,
}

impl Ship {
    pub fn is_dashing(&self) -> bool {
        self.since_dash < DASH_SECONDS
    }

    pub fn can_dash(&self) -> bool {
        self.since_dash >= DASH_RECHARGE
    }
}

#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    pub owner: usize,
    bounces_left: u8,
}

#[derive(Component, Clone, Serialize, Deserialize)]
struct Velocity(Vec2);

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Round {
    pub scores: [u32; 2],
    /// The seconds until the next round, once this one is over.
    next_in: Option<f32>,
}

/// Something to see and hear at once, at the ship in this seat.
#[derive(Event, Clone, Copy, PartialEq, Debug)]
pub enum Cue {
    Shot(Seat),
    Dash(Seat),
    Parry(Seat),
    Hit(Seat),
}

/// A round is over. If both ships went down in one tick, nobody has won it.
#[derive(Event, Clone, Copy, PartialEq, Debug)]
pub struct Won(pub Option<Seat>);

#[update]
fn fly(
    pad: &Pad,
    seat: &Seat,
    ship: &mut Ship,
    velocity: &mut Velocity,
    commands: &mut Commands,
    dt: f32,
) {
    ship.since_dash += dt;
    let thrust = if ship.health > 0 { pad.fly } else { Vec2::ZERO };
    velocity.0 += (thrust * 280.0 - velocity.0) * 5.0 * dt;
    if pad.dash.pressed() && ship.can_dash() && ship.health > 0 {
        ship.since_dash = 0.0;
        velocity.0 = thrust.normalize_or(ship.aim) * 760.0;
        commands.send(Cue::Dash(*seat));
    }
}

#[update]
fn aim(ship: &mut Ship, place: &Transform, rivals: Others<&Transform, With<Seat>>) {
    if let Some(rival) = rivals.iter().next() {
        ship.aim = (rival.position - place.position).normalize_or(ship.aim);
    }
}

#[update]
fn fire(
    pad: &Pad,
    seat: &Seat,
    ship: &mut Ship,
    place: &Transform,
    velocity: &Velocity,
    commands: &mut Commands,
    dt: f32,
) {
    ship.ammo = (ship.ammo + 1.5 * dt).min(FULL_AMMO);
    if pad.fire.pressed() && ship.ammo >= 1.0 && ship.health > 0 {
        ship.ammo -= 1.0;
        commands.spawn((
            Bolt { owner: seat.0, bounces_left: 2 },
            Transform::from(place.position + ship.aim * SHIP_RADIUS),
            // The ship's own motion bends the shot, which is how to lead a target.
            Velocity(ship.aim * 480.0 + velocity.0 * 0.4),
            Smooth::default(),
        ));
        commands.send(Cue::Shot(*seat));
    }
}

#[update]
fn travel(
    entity: Entity,
    place: &mut Transform,
    velocity: &mut Velocity,
    bolt: Option<&mut Bolt>,
    commands: &mut Commands,
    dt: f32,
) {
    place.position += velocity.0 * dt;
    let radius = if bolt.is_some() { BOLT_RADIUS } else { SHIP_RADIUS };
    let push = way_out(place.position, radius);
    place.position += push;
    if let Some(normal) = push.try_normalize()
        && velocity.0.dot(normal) < 0.0
    {
        velocity.0 = velocity.0.reflect(normal);
        match bolt {
            Some(Bolt { bounces_left: 0, .. }) => commands.despawn(entity),
            Some(bolt) => bolt.bounces_left -= 1,
            None => {}
        }
    }
}

/// The move that takes a circle out of the walls and the pillars.
fn way_out(centre: Vec2, radius: f32) -> Vec2 {
    let room = REACH - radius;
    let mut push = centre.clamp(MIDDLE - room, MIDDLE + room) - centre;
    for (pillar, size) in PILLARS {
        let away = centre - pillar;
        push += away.normalize_or(Vec2::X) * (size + radius - away.length()).max(0.0);
    }
    push
}

/// A dashing ship sends a bolt back, and faster.
#[update]
fn strike(
    entity: Entity,
    bolt: &mut Bolt,
    place: &Transform,
    velocity: &mut Velocity,
    mut ships: View<(&mut Ship, &Seat, &Transform)>,
    commands: &mut Commands,
) {
    for (ship, &seat, target) in ships.iter_mut() {
        let distance = target.position.distance(place.position) - BOLT_RADIUS;
        if seat.0 == bolt.owner || ship.health == 0 {
            continue;
        }
        if ship.is_dashing() && distance < SHIELD_RADIUS {
            *bolt = Bolt { owner: seat.0, bounces_left: 2 };
            velocity.0 = ship.aim * 720.0;
            commands.send(Cue::Parry(seat));
            return;
        }
        if distance < SHIP_RADIUS {
            ship.health -= 1;
            commands.despawn(entity);
            commands.send(Cue::Hit(seat));
            return;
        }
    }
}

#[update]
fn judge(round: &mut Round, ships: View<(&Ship, &Seat)>, commands: &mut Commands) {
    if round.next_in.is_none() && ships.iter().any(|(ship, _)| ship.health == 0) {
        let winner = ships.iter().find(|(ship, _)| ship.health > 0).map(|(_, &seat)| seat);
        if let Some(seat) = winner {
            round.scores[seat.0] += 1;
        }
        round.next_in = Some(PAUSE_SECONDS);
        commands.send(Won(winner));
    }
}

#[update]
fn next_round(
    round: &mut Round,
    moving: View<Entity, With<Velocity>>,
    commands: &mut Commands,
    dt: f32,
) {
    round.next_in = round.next_in.map(|seconds| seconds - dt);
    if round.next_in.take_if(|seconds| *seconds <= 0.0).is_some() {
        moving.iter().for_each(|entity| commands.despawn(entity));
        commands.run(spawn_ships);
    }
}

fn spawn_ships(world: &mut World) {
    for (seat, aim) in [(Seat(0), Vec2::X), (Seat(1), Vec2::NEG_X)] {
        let ship = Ship { aim, health: FULL_HEALTH, ammo: FULL_AMMO, since_dash: DASH_RECHARGE };
        let place = Transform::from(MIDDLE - aim * 370.0);
        world.spawn((seat, Pad::default(), ship, place, Velocity(Vec2::ZERO), Smooth::default()));
    }
}

pub fn fill(world: &mut World) -> runaway::Result<SystemList> {
    // Checksums cover what is registered.
    world.register::<(Ship, Bolt, Velocity, Round)>();
    world.insert_resource(Round::default());
    spawn_ships(world);
    Ok(systems![fly, aim, fire, travel, strike, judge, next_round])
}
