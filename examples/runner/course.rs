//! Levels: the pieces that they are made of, the ten files, and the generator that follows them.

use runaway::Result;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::hero::AIR_TIME;

pub const TILE: f32 = 16.0;
/// How many levels come from files.
pub const FILES: usize = 10;
/// Generated levels use these sky colours in turn.
const SKIES: [u32; 5] = [0x62b8f5, 0x6fcfb5, 0xf5936b, 0x9a6fc9, 0x45489c];

#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Course {
    pub name: String,
    pub hint: String,
    pub speed: f32,
    pub sky: Color,
    /// From 0 to 1 in a generated level, and `None` in a level from a file.
    pub difficulty: Option<f32>,
}

/// A place in tiles, with `y` up. It becomes a `Transform` when the piece is spawned.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct At {
    pub x: i32,
    pub y: i32,
    /// The width in tiles, which is 1 by default.
    pub w: Option<i32>,
}

/// Something solid, and the frames that it is tiled with.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Block {
    pub top: usize,
    pub fill: usize,
    pub rows: i32,
}

/// Is replaced by a copy of the prefab `of` on each of its tiles. The row curves up, so that its
/// middle is about `arch` tiles higher.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Row {
    of: String,
    arch: f32,
}

/// Gives each new piece its place in pixels, and expands rows into their prefabs.
#[on_add(without(Transform))]
pub fn lay_out(
    entity: Entity,
    at: &At,
    block: Option<&Block>,
    row: Option<&Row>,
    commands: &mut Commands,
) {
    let corner = ivec2(at.x, -at.y).as_vec2() * TILE;
    let width = at.w.unwrap_or(1);
    // The centre of the tile that is `x` tiles to the right of the corner and `y` tiles above it.
    let tile_center = |x: f32, y: f32| Transform::from(corner + vec2(x + 0.5, -y - 0.5) * TILE);
    if let Some(block) = block {
        let size = ivec2(width, block.rows).as_vec2() * TILE;
        let solid = Collider::rect(size.x, size.y).mask(0).solid();
        commands.insert(entity, (Transform::from(corner + size / 2.0), solid));
    } else if let Some(row) = row {
        for x in 0..width {
            let along = x as f32 / (width - 1).max(1) as f32;
            let height = row.arch * (0.25 + 3.5 * along * (1.0 - along));
            commands.spawn_prefab(&row.of, tile_center(x as f32, height));
        }
        commands.despawn(entity);
    } else {
        commands.insert(entity, tile_center(0.0, 0.0));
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

/// One prefab of a generated level. Its place and width are in tiles.
struct Piece {
    prefab: &'static str,
    x: i32,
    y: i32,
    width: i32,
}

fn piece(prefab: &'static str, x: i32, y: i32, width: i32) -> Piece {
    Piece { prefab, x, y, width }
}

struct Obstacle {
    /// Their places are relative to the start of the obstacle.
    pieces: Vec<Piece>,
    /// How many tiles of ground it stands on.
    ground: i32,
    /// How many tiles of pit follow that ground.
    pit: i32,
}

/// A level gets harder after a good result, and easier after a poor one.
fn next_difficulty(last: Option<&Outcome>) -> f32 {
    let previous = last.and_then(|last| last.difficulty).unwrap_or(0.3);
    let change = match last.map(|last| last.stars) {
        None => 0.0,
        Some(1) => -0.15,
        Some(2) => 0.05,
        Some(_) => 0.15,
    };
    (previous + change).clamp(0.0, 1.0)
}

/// `reach` is the length of a jump in tiles. Sizes are based on it, so that the hero can pass every
/// obstacle at any speed.
fn random_obstacle(random: &mut Random, difficulty: f32, reach: i32) -> Obstacle {
    let width = 1 + (difficulty * random.range(1..=reach) as f32) as i32;
    // The last three kinds appear only as the difficulty rises.
    let kinds = 5 + (3.0 * difficulty) as i32;
    match random.range(0..kinds) {
        0 => Obstacle {
            pieces: vec![piece("spikes", 0, 0, width), piece("arch", -2, 0, width + 4)],
            ground: width + 3,
            pit: 0,
        },
        1 => Obstacle {
            pieces: vec![
                piece("crates", 0, 2, 3),
                piece("coins", 0, 2, 3),
                piece("spikes", 3, 0, 1),
            ],
            ground: 7,
            pit: 0,
        },
        2 => Obstacle {
            pieces: vec![piece("saw", 2, 2, 1), piece("coins", 0, 0, 5), piece("saw", 9, 0, 1)],
            ground: 12,
            pit: 0,
        },
        3 => Obstacle {
            pieces: vec![piece("spring", 0, 0, 1), piece("arch", 1, 3, reach + 1)],
            ground: 2,
            pit: reach,
        },
        4 | 5 => {
            Obstacle { pieces: vec![piece("arch", -1, 0, width + 4)], ground: 0, pit: width + 2 }
        }
        6 => Obstacle {
            pieces: vec![piece("pillar", reach, 1, 3), piece("coins", reach, 1, 3)],
            ground: 0,
            pit: 2 * reach + 3,
        },
        _ => Obstacle {
            pieces: vec![piece("balloon", reach, 0, 1), piece("arch", reach + 1, 3, 6)],
            ground: 0,
            pit: 2 * reach + 1,
        },
    }
}

/// Lays out eight stretches of ground, each with a run-up and one obstacle.
fn generate(
    world: &mut World,
    random: &mut Random,
    number: usize,
    last: Option<&Outcome>,
) -> Result {
    let difficulty = next_difficulty(last);
    let speed = 120.0 + 70.0 * difficulty;
    let reach = (speed * AIR_TIME / TILE) as i32;

    let mut pieces = vec![piece("hero", 3, 0, 1), piece("ground", -12, 0, 24)];
    let mut x = 12;
    let mut y = 0;
    for stretch in 0..8 {
        let run_up = random.range(8..11) - (3.0 * difficulty) as i32;
        let obstacle = random_obstacle(random, difficulty, reach);
        if stretch % 3 == 2 {
            pieces.push(piece("flag", x + 1, y, 1));
        }
        pieces.push(piece("ground", x, y, run_up + obstacle.ground));
        x += run_up;
        for part in obstacle.pieces {
            pieces.push(Piece { x: x + part.x, y: y + part.y, ..part });
        }
        x += obstacle.ground + obstacle.pit;
        // The height of the ground changes only across a pit.
        let climb = random.range(-1..=1);
        if obstacle.pit > 0 {
            y = (y + climb).clamp(0, 3);
        }
    }
    pieces.push(piece("ground", x, y, 30));
    pieces.push(piece("carrot", x + 9, y, 1));

    for Piece { prefab, x, y, width } in pieces {
        world.spawn_prefab(prefab, At { x, y, w: Some(width) })?;
    }
    world.insert_resource(Course {
        name: format!("Endless {}", number + 1),
        hint: format!("Difficulty {:.0}%", difficulty * 100.0),
        speed,
        sky: Color::hex(SKIES[number % SKIES.len()]),
        difficulty: Some(difficulty),
    });
    Ok(())
}
