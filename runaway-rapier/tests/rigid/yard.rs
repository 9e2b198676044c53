//! The worlds and comparisons that the topics share.

use std::cell::RefCell;

pub use runaway::prelude::*;
pub use runaway_rapier::*;

pub const STEP: f32 = 1.0 / 64.0;
pub const GRAVITY: f32 = 900.0;

pub fn world_with(list: runaway::SystemList) -> World {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let mut world = World::new();
    runaway::register_2d(&mut world);
    register_rigid_bodies(&mut world);
    world.add_system(list.fixed_step(STEP));
    world
}

/// It has gravity, and nothing else.
pub fn sky() -> World {
    world_with(systems![move_rigid_bodies])
}

/// It has no gravity.
pub fn space() -> World {
    let mut world = sky();
    world.insert_resource(RigidSettings::default().gravity(Vec2::ZERO));
    world
}

/// Its top is at y = 100.
pub fn floor() -> (Transform, Collider) {
    (Transform::at(0.0, 110.0), Collider::rect(4000.0, 20.0).solid())
}

/// Its side is 32 and its mass is 1.
pub fn block(x: f32, y: f32, body: RigidBody) -> (Transform, Collider, RigidBody) {
    (Transform::at(x, y), Collider::rect(32.0, 32.0).solid(), body)
}

pub fn dynamic() -> RigidBody {
    RigidBody::dynamic()
}

pub trait Yard {
    fn run(&mut self, seconds: f32);
    fn at(&self, entity: Entity) -> Vec2;
    fn angle(&self, entity: Entity) -> f32;
    fn place(&mut self, entity: Entity) -> &mut Transform;
    fn body(&mut self, entity: Entity) -> &mut RigidBody;
}

impl Yard for World {
    fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / STEP).round() as u32 {
            self.update(STEP);
        }
    }

    fn at(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).unwrap().position
    }

    fn angle(&self, entity: Entity) -> f32 {
        self.get::<Transform>(entity).unwrap().rotation
    }

    fn place(&mut self, entity: Entity) -> &mut Transform {
        self.get_mut(entity).unwrap()
    }

    fn body(&mut self, entity: Entity) -> &mut RigidBody {
        self.get_mut(entity).unwrap()
    }
}

#[track_caller]
pub fn assert_within(found: f32, expected: f32, slack: f32) {
    assert!((found - expected).abs() <= slack, "{found} is not within {slack} of {expected}");
}

#[track_caller]
pub fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.distance(vec2(x, y)) <= 0.5, "{found} is not near [{x}, {y}]");
}

thread_local! {
    static LOGGED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOGGED.with_borrow_mut(|logged| logged.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// What this thread has logged since it last asked.
pub fn logged() -> Vec<String> {
    LOGGED.take()
}

#[track_caller]
pub fn assert_logged_once(words: &str) {
    let logged = logged();
    assert!(matches!(&logged[..], [only] if only.contains(words)), "{logged:?}");
}
