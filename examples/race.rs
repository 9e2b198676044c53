//! Bob runs at a steady 10 m/s. Alice starts at rest and gains 1 m/s every second.

use runaway::motion::{Acceleration, Position, Velocity};
use runaway::prelude::*;

const TICKS_PER_SECOND: u32 = 60;
const SECONDS: u32 = 22;
const METRES_PER_COLUMN: f32 = 6.0;

#[derive(Component)]
struct Name(&'static str);

#[update]
fn accelerate(velocity: &mut Velocity, acceleration: &Acceleration, dt: f32) {
    velocity.0 += acceleration.0 * dt;
}

#[update]
fn advance(position: &mut Position, velocity: &Velocity, dt: f32) {
    position.0 += velocity.0 * dt;
}

#[update(ordered)]
fn report(name: &Name, position: &Position, velocity: &Velocity, time: &Time) {
    if time.tick().is_multiple_of(TICKS_PER_SECOND.into()) {
        let seconds = time.elapsed();
        let z = position.0.z;
        let speed = velocity.0.length();
        let track = ".".repeat((z / METRES_PER_COLUMN) as usize);
        println!("{seconds:2.0} s  {:5}  z = {z:6.2}  speed {speed:5.2}  |{track}>", name.0);
    }
}

fn main() {
    let mut world = World::new();
    world.add_system(systems![accelerate, advance, report]);

    let alice = world.spawn((
        Name("Alice"),
        Position(Vec3::ZERO),
        Velocity(Vec3::ZERO),
        Acceleration(Vec3::Z),
    ));
    let bob = world.spawn((Name("Bob"), Position(Vec3::X * 5.0), Velocity(Vec3::Z * 10.0)));

    let dt = 1.0 / TICKS_PER_SECOND as f32;
    let mut alice_leads = false;
    for tick in 1..=SECONDS * TICKS_PER_SECOND {
        world.update(dt);
        let z = |runner| world.get::<Position>(runner).unwrap().0.z;
        if !alice_leads && z(alice) > z(bob) {
            alice_leads = true;
            println!("Alice overtakes Bob at {:.2} s, z = {:.1}", tick as f32 * dt, z(alice));
        }
    }
}
