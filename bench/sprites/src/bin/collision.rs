//! Times a world update with moving colliders, at two counts and one density. It opens no window.
#![allow(unsafe_code)]

use runaway::prelude::*;

const COUNTS: [usize; 2] = [2_000, 20_000];
const AREA_OF_EACH: f32 = 40.0 * 40.0;
const STEP: f32 = 1.0 / 60.0;
const ROUNDS: usize = 41;
const TICKS_A_ROUND: usize = 10;

#[derive(Component)]
struct Velocity(Vec2);

#[derive(Resource)]
struct Field {
    side: f32,
    touches: usize,
}

#[update]
fn bounce(transform: &mut Transform, velocity: &mut Velocity, field: &Field, dt: f32) {
    let next = transform.position + velocity.0 * dt;
    let is_out = next.cmplt(Vec2::ZERO) | next.cmpgt(Vec2::splat(field.side));
    velocity.0 = Vec2::select(is_out, -velocity.0, velocity.0);
    transform.position += velocity.0 * dt;
}

#[on_event]
fn count(_: &ContactStarted, _: Entity, field: &mut Field) {
    field.touches += 1;
}

fn crowd(colliders: usize) -> World {
    let mut state = 1_u64;
    let mut between = |least: f32, most: f32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        least + (most - least) * (state >> 40) as f32 / (1 << 24) as f32
    };
    let side = (colliders as f32 * AREA_OF_EACH).sqrt();
    let mut world = World::new();
    world.insert_resource(Field { side, touches: 0 });
    world.add_system(systems![collide, bounce, count]);
    for number in 0..colliders {
        let collider = match number % 2 {
            0 => Collider::rect(between(6.0, 24.0), between(6.0, 24.0)),
            _ => Collider::circle(between(3.0, 12.0)),
        };
        let velocity = Velocity(vec2(between(-100.0, 100.0), between(-100.0, 100.0)));
        world.spawn((Transform::at(between(0.0, side), between(0.0, side)), collider, velocity));
    }
    world.update(STEP);
    world.resource_mut::<Field>().touches = 0;
    world
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The wall clock would also count the time given to other programs, which interrupt long updates
/// far more often than short ones.
fn processor_milliseconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes to `time`, which outlives the call.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    assert_eq!(status, 0, "this system has no clock of a thread's processor time");
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

fn milliseconds_a_tick(world: &mut World) -> f64 {
    let tick = |_| {
        let start = processor_milliseconds();
        world.update(STEP);
        processor_milliseconds() - start
    };
    median((0..TICKS_A_ROUND).map(tick).collect())
}

fn main() {
    let mut worlds = COUNTS.map(crowd);
    // They take turns, so that a busy moment of the machine slows both.
    let rounds: Vec<_> = (0..ROUNDS).map(|_| worlds.each_mut().map(milliseconds_a_tick)).collect();
    let times = [0, 1].map(|side| median(rounds.iter().map(|round| round[side]).collect()));
    println!(
        "| Moving colliders | Update, processor ms | `ContactStarted` an update |\n|---:|---:|---:|"
    );
    for ((colliders, world), time) in COUNTS.iter().zip(&worlds).zip(times) {
        let touches = world.resource::<Field>().touches / (ROUNDS * TICKS_A_ROUND);
        println!("| {colliders} | {time:.3} | {touches} |");
    }
    let ratio = times[1] / times[0];
    println!("\nTen times the colliders cost {ratio:.1}× as much.\n");
}
