//! Levels: the pieces that they are made of, the ten files, and the generator that follows them.

use runaway::Result;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::hero::AIR_TIME;

pub const TILE: f32 = 16.0;
pub const FILES: usize = 10;

#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Course {
    pub name: String,
    pub hint: String,
    pub speed: f32,
    pub sky: Color,
    /// From 0 to 1, in a generated level.
    pub difficulty: Option<f32>,
}

/// A place in tiles, with `y` up. It becomes a `Transform` when the piece is spawned.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct At {
    pub x: i32,
    pub y: i32,
    pub w: Option<i32>,
}

/// Something solid, and the frames that it is tiled with.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Block {
    pub top: usize,
    pub fill: usize,
    pub rows: i32,
}

/// Stands for a prefab on each of its tiles, `arch` tiles higher in the middle.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Row {
    of: String,
    arch: f32,
}

#[on_add(without(Transform))]
pub fn lay_out(me: Entity, at: &At, block: Option<&Block>, row: Option<&Row>, out: &mut Commands) {
    let (corner, w) = (ivec2(at.x, -at.y).as_vec2() * TILE, at.w.unwrap_or(1));
    let above = |x: f32, y: f32| Transform::from(corner + vec2(x + 0.5, -y - 0.5) * TILE);
    if let Some(block) = block {
        let size = ivec2(w, block.rows).as_vec2() * TILE;
        let solid = Collider::rect(size.x, size.y).mask(0).solid();
        out.insert(me, (Transform::from(corner + size / 2.0), solid));
    } else if let Some(row) = row {
        for x in 0..w {
            let t = x as f32 / (w - 1).max(1) as f32;
            out.spawn_prefab(&row.of, above(x as f32, row.arch * (0.25 + 3.5 * t * (1.0 - t))));
        }
        out.despawn(me);
    } else {
        out.insert(me, above(0.0, 0.0));
    }
}

/// How a level went.
#[derive(Resource, Clone, Copy)]
pub struct Outcome {
    pub stars: usize,
    pub difficulty: Option<f32>,
}

pub fn files() -> LevelAssets {
    LevelAssets::new((1..=FILES).map(|number| format!("runner/levels/{number}.ron")))
}

pub fn levels(seed: u64) -> impl LevelSource<Outcome> {
    files().then(LevelGenerator::new(seed, generate))
}

/// Lays out stretches of ground with one obstacle each. Sizes are in terms of a jump's reach, so
/// that all can be passed at any speed.
fn generate(world: &mut World, dice: &mut Random, number: usize, last: Option<&Outcome>) -> Result {
    let change = last.map_or(0.0, |last| [-0.15, 0.05, 0.15][last.stars - 1]);
    let hard = (last.and_then(|last| last.difficulty).unwrap_or(0.3) + change).clamp(0.0, 1.0);
    let speed = 120.0 + 70.0 * hard;
    let reach = (speed * AIR_TIME / TILE) as i32;
    let mut pieces = vec![("hero", 3, 0, 1), ("ground", -12, 0, 24)];
    let (mut x, mut y) = (12, 0);
    for stretch in 0..8 {
        let run_up = dice.range(8..11) - (3.0 * hard) as i32;
        let (at, w) = (x + run_up, 1 + (hard * dice.range(1..=reach) as f32) as i32);
        if stretch % 3 == 2 {
            pieces.push(("flag", x + 1, y, 1));
        }
        // Its pieces, and how much ground and then how much pit they take.
        let (obstacle, ground, pit) = match dice.range(0..5 + (3.0 * hard) as i32) {
            0 => (vec![("spikes", 0, 0, w), ("arch", -2, 0, w + 4)], w + 3, 0),
            1 => (vec![("crates", 0, 2, 3), ("coins", 0, 2, 3), ("spikes", 3, 0, 1)], 7, 0),
            2 => (vec![("saw", 2, 2, 1), ("coins", 0, 0, 5), ("saw", 9, 0, 1)], 12, 0),
            3 => (vec![("spring", 0, 0, 1), ("arch", 1, 3, reach + 1)], 2, reach),
            4 | 5 => (vec![("arch", -1, 0, w + 4)], 0, w + 2),
            6 => (vec![("pillar", reach, 1, 3), ("coins", reach, 1, 3)], 0, 2 * reach + 3),
            _ => (vec![("balloon", reach, 0, 1), ("arch", reach + 1, 3, 6)], 0, 2 * reach + 1),
        };
        pieces.push(("ground", x, y, run_up + ground));
        pieces.extend(obstacle.into_iter().map(|(name, dx, dy, w)| (name, at + dx, y + dy, w)));
        x = at + ground + pit;
        y = (y + dice.range(-1..=1) * pit.min(1)).clamp(0, 3);
    }
    pieces.extend([("ground", x, y, 30), ("carrot", x + 9, y, 1)]);
    for (name, x, y, w) in pieces {
        world.spawn_prefab(name, At { x, y, w: Some(w) })?;
    }
    world.insert_resource(Course {
        name: format!("Endless {}", number + 1),
        hint: format!("Difficulty {:.0}%", hard * 100.0),
        speed,
        sky: Color::hex([0x62b8f5, 0x6fcfb5, 0xf5936b, 0x9a6fc9, 0x45489c][number % 5]),
        difficulty: Some(hard),
    });
    Ok(())
}
