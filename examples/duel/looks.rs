//! How the duel looks and sounds. All this runs once a frame in the scene, and never goes back.

use runaway::cameras::{Shake, Shaking};
use runaway::effects::{Blend, Flash, Visible};
use runaway::particles::{Area, Emitter};
use runaway::prelude::*;
use runaway::rollback::Seat;

use crate::rules::*;

pub const COLORS: [Color; 2] = [Color::hex(0x3fe0ff), Color::hex(0xff7a59)];
const WALL: Color = Color::hex(0x7268e8);

#[derive(Resource)]
struct Eye(Entity);

/// Particles that start white, and fade through this colour.
fn glowing(emitter: Emitter, color: Color) -> Emitter {
    emitter.colors([Color::WHITE, color, color.with_alpha(0.0)]).blend(Blend::Add)
}

#[on_add(with(Ship))]
fn dress_ship(ship: Entity, seat: &Seat, commands: &mut Commands) {
    let hull = [vec2(22.0, 0.0), vec2(-15.0, 15.0), vec2(-7.0, 0.0), vec2(-15.0, -15.0)];
    commands.insert(ship, (Shape::polygon(hull, COLORS[seat.0]), Layer(2)));
    let exhaust = Emitter::new(90.0).direction(Vec2::NEG_X).spread(0.5).life(0.2..0.45);
    let exhaust = glowing(exhaust.sizes([14.0, 4.0]), COLORS[seat.0]);
    commands.spawn_child(ship, (Transform::at(-10.0, 0.0), exhaust, Layer(1)));
}

/// A parried bolt changes its owner, and so may one that a rollback corrects.
#[update(changed(Bolt))]
fn dress_bolt(entity: Entity, bolt: &Bolt, trail: Option<&mut Emitter>, commands: &mut Commands) {
    let sparks = Emitter::new(240.0).speed(0.0..14.0).life(0.15..0.3).sizes([20.0, 3.0]);
    let sparks = glowing(sparks, COLORS[bolt.owner]);
    match trail {
        Some(trail) => trail.colors = sparks.colors,
        None => commands.insert(entity, (Shape::circle(4.5, Color::WHITE), sparks, Layer(1))),
    }
}

#[update]
fn pose(entity: Entity, ship: &Ship, place: &mut Transform, commands: &mut Commands) {
    place.rotation = ship.aim.to_angle();
    commands.insert(entity, Visible(ship.health > 0));
}

/// A ring shows that the dash is ready, and dots show the shots that are left.
#[draw(layer = 3)]
fn gauges(ship: &Ship, seat: &Seat, place: &Transform, canvas: &mut Canvas) {
    let (color, at) = (COLORS[seat.0], place.position);
    if ship.health == 0 {
        return;
    }
    if ship.is_dashing() {
        canvas.draw(at, Shape::circle(SHIELD_RADIUS, color.with_alpha(0.25)));
        canvas.draw(at, Shape::circle(SHIELD_RADIUS, Color::WHITE).outline(2.5));
    } else if ship.can_dash() {
        canvas.draw(at, Shape::circle(27.0, color.with_alpha(0.35)).outline(1.5));
    }
    for shot in 0..FULL_AMMO as u8 {
        let alpha = if ship.ammo >= f32::from(shot + 1) { 1.0 } else { 0.2 };
        canvas.circle(at + vec2(f32::from(shot) * 10.0 - 10.0, 38.0), 3.0, color.with_alpha(alpha));
    }
}

#[on_event]
fn play_cue(
    cue: &Cue,
    ships: View<(Entity, &Seat, &Transform)>,
    eye: &Eye,
    sounds: &mut Sounds,
    commands: &mut Commands,
) {
    let (seat, sound, sparks) = match *cue {
        Cue::Shot(seat) => (seat, "runner/jump.wav", 6),
        Cue::Dash(seat) => (seat, "runner/click.wav", 14),
        Cue::Parry(seat) => (seat, "runner/coin.wav", 30),
        Cue::Hit(seat) => (seat, "runner/bounce.wav", 70),
    };
    sounds.play(sound);
    let Some((ship, _, place)) = ships.iter().find(|(_, own, _)| **own == seat) else { return };
    commands.spawn((*place, glowing(Emitter::explosion(sparks), COLORS[seat.0]), Layer(3)));
    if let Cue::Hit(_) = cue {
        commands.insert(ship, Flash::new(Color::WHITE).fading(0.25));
        commands.shake(eye.0, Shake::new(6.0, 0.25));
    }
}

#[on_event]
fn blow_up_the_loser(
    _: &Won,
    ships: View<(&Ship, &Seat, &Transform)>,
    eye: &Eye,
    sounds: &mut Sounds,
    commands: &mut Commands,
) {
    sounds.play("runner/win.wav");
    commands.shake(eye.0, Shake::new(16.0, 0.7));
    for (_, seat, place) in ships.iter().filter(|(ship, ..)| ship.health == 0) {
        let blast = Emitter::explosion(400).speed(40.0..700.0).life(0.6..1.6).sizes([22.0, 6.0]);
        commands.spawn((*place, glowing(blast, COLORS[seat.0]), Layer(3)));
    }
}

fn build_arena(world: &mut World) {
    let floor = |color| Shape::rounded_rect(REACH.x * 2.0, REACH.y * 2.0, 10.0, color);
    world.spawn((Transform::from(MIDDLE), floor(Color::hex(0x11142e))));
    let mut line = |offset: Vec2, reach: Vec2| {
        let line = Shape::line(-reach, reach, 1.0, WALL.with_alpha(0.13));
        world.spawn((Transform::from(MIDDLE + offset * 48.0), line));
    };
    (-9..=9).for_each(|column| line(Vec2::X * column as f32, REACH * Vec2::Y));
    (-4..=4).for_each(|row| line(Vec2::Y * row as f32, REACH * Vec2::X));
    let dust = Emitter::new(14.0).area(Area::Rect(REACH.x * 1.9, REACH.y * 1.8)).speed(2.0..8.0);
    let twinkle = [WALL.with_alpha(0.0), WALL, WALL.with_alpha(0.0)];
    world.spawn((Transform::from(MIDDLE), dust.life(4.0).warm_up(4.0).colors(twinkle)));

    let pillars =
        PILLARS.map(|(centre, radius)| (centre, Shape::circle(radius, Color::hex(0x1f2150))));
    for (centre, pillar) in &pillars {
        world.spawn((Transform::from(*centre), pillar.clone()));
    }
    for (centre, mut edge) in pillars.into_iter().chain([(MIDDLE, floor(WALL))]) {
        for (thickness, alpha) in [(12.0, 0.12), (6.0, 0.25), (2.0, 1.0)] {
            edge.color = WALL.with_alpha(alpha);
            world.spawn((Transform::from(centre), edge.clone().outline(thickness)));
        }
    }
}

pub fn add_to(world: &mut World) {
    build_arena(world);
    let eye = world.spawn((Transform::at(480.0, 270.0), Camera::default()));
    world.insert_resource(Eye(eye));
    world.add_system(systems![dress_ship, dress_bolt, pose, gauges, play_cue, blow_up_the_loser]);
}
