//! The same data in two forms: entities of four components, and rows of a `Vec`.

use runaway::motion::{Position, Velocity};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub now: u32,
    pub max: u32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Name(pub String);

/// It has no newtypes, which would only give ron more brackets to read.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Row {
    position: [f32; 3],
    velocity: [f32; 3],
    health: Health,
    name: String,
}

pub fn rows(count: usize) -> Vec<Row> {
    let mut random = Random::new(1);
    let row = |_| Row {
        position: [(); 3].map(|()| random.range(-1000.0..1000.0)),
        velocity: [(); 3].map(|()| random.range(-10.0..10.0)),
        health: Health { now: random.range(1..=100), max: 100 },
        name: format!("runner {}", random.range(1000..10_000)),
    };
    (0..count).map(row).collect()
}

pub fn empty_world() -> World {
    let mut world = World::new();
    world.register::<(Health, Name)>();
    world
}

pub fn world_of(rows: &[Row]) -> World {
    let mut world = empty_world();
    world.spawn_batch(rows.iter().map(|row| {
        let name = Name(row.name.clone());
        (Position(row.position.into()), Velocity(row.velocity.into()), row.health, name)
    }));
    world
}

pub fn rows_of(world: &World) -> Vec<Row> {
    let row = |entity| Row {
        position: world.get::<Position>(entity).unwrap().0.into(),
        velocity: world.get::<Velocity>(entity).unwrap().0.into(),
        health: *world.get::<Health>(entity).unwrap(),
        name: world.get::<Name>(entity).unwrap().0.clone(),
    };
    world.entities().into_iter().map(row).collect()
}
