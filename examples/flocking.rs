//! Birds that each watch only their neighbours, and so end up flying as one flock.

use runaway::prelude::*;

const BIRDS: usize = 80;
const SKY: Vec2 = vec2(72.0, 36.0);
const SPEED: f32 = 8.0;
const SIGHT: f32 = 7.0;
const ALIGNMENT: f32 = 1.5;
const COHESION: f32 = 0.6;
const SEPARATION: f32 = 6.0;

#[derive(Component)]
struct Position(Vec2);

#[derive(Component)]
struct Velocity(Vec2);

#[update]
fn steer(
    position: &Position,
    velocity: &mut Velocity,
    flock: Others<(&Position, &Velocity)>,
    dt: f32,
) {
    let mut force = Vec2::ZERO;
    let mut neighbours = 0.0_f32;
    for (other_position, other_velocity) in &flock {
        // The sky wraps, so the shortest way to a bird may cross an edge.
        let offset = (other_position.0 - position.0 + SKY / 2.0).rem_euclid(SKY) - SKY / 2.0;
        if offset.length() < SIGHT {
            force += (other_velocity.0 - velocity.0) * ALIGNMENT + offset * COHESION;
            force -= offset / offset.length_squared().max(0.01) * SEPARATION;
            neighbours += 1.0;
        }
    }
    let mean_force = force / neighbours.max(1.0);
    velocity.0 = (velocity.0 + mean_force * dt).normalize_or(Vec2::X) * SPEED;
}

#[update]
fn fly(position: &mut Position, velocity: &Velocity, dt: f32) {
    position.0 = (position.0 + velocity.0 * dt).rem_euclid(SKY);
}

#[update]
fn show(birds: View<(&Position, &Velocity)>, time: &Time) {
    // A character is about twice as tall as it is wide.
    let columns = SKY.x as usize;
    let rows = SKY.y as usize / 2;
    let mut picture = vec![vec![' '; columns]; rows];
    let mut headings = Vec2::ZERO;
    for (position, velocity) in &birds {
        let quarter_turns = velocity.0.to_angle() / std::f32::consts::FRAC_PI_2;
        let arrow = ['>', 'v', '<', '^'][quarter_turns.round().rem_euclid(4.0) as usize];
        let row = position.0.y as usize / 2 % rows;
        let column = position.0.x as usize % columns;
        picture[row][column] = arrow;
        headings += velocity.0 / SPEED;
    }
    // The alignment is near 0 when the headings are random, and 1 when they all agree.
    let alignment = headings.length() / birds.count() as f32;
    println!("\n{:.0} s, alignment {alignment:.2}", time.elapsed());
    for row in picture {
        println!("|{}|", String::from_iter(row));
    }
}

fn main() {
    let mut world = World::new();
    world.add_system(systems![steer, fly]);
    world.add_system(systems![show].fixed_step(5.0));

    let mut random = Random::new(1);
    for _ in 0..BIRDS {
        let position = vec2(random.f32(), random.f32()) * SKY;
        world.spawn((Position(position), Velocity(random.direction() * SPEED)));
    }
    for _ in 0..30 * 30 {
        world.update(1.0 / 30.0);
    }
}
