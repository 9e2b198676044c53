//! A test card with a cell for each effect, and the pixels that arithmetic expects in each. The browser
//! tests and the window tests both show it.
//!
//! Each cell has a layer and a camera of its own, so it draws from (0, 0) to (`SIDE`, `SIDE`).
//! Nothing in it changes after its first frames.

#[path = "cells.rs"]
mod cells;

use runaway::prelude::*;

pub use self::cells::{CELLS, add_systems};

pub type Rgb = [u8; 3];

/// Of the game that shows the card.
pub const SIZE: UVec2 = uvec2(800, 600);
const SIDE: u32 = 40;

pub struct Cell {
    pub name: &'static str,
    fill: fn(&mut Stage),
    /// The colour at the centre of a pixel, from 0 to 255, or `None` where it may be any.
    expected: fn(Vec2) -> Option<Vec3>,
}

/// What a cell fills.
struct Stage<'a> {
    world: &'a mut World,
    layer: Layer,
    camera: Entity,
}

impl Stage<'_> {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world.spawn((bundle, self.layer))
    }

    fn add<A: Asset>(&mut self, name: &str, asset: A) {
        self.world.resource_mut::<Assets>().insert(name, asset);
    }
}

fn corner(cell: usize) -> UVec2 {
    uvec2(cell as u32 % 8, cell as u32 / 8) * 50
}

pub fn spawn(world: &mut World) {
    for (number, cell) in CELLS.iter().enumerate() {
        let (start, size) =
            (corner(number).as_vec2() / SIZE.as_vec2(), SIDE as f32 / SIZE.as_vec2());
        let camera = Camera::default().viewport(start.x, start.y, size.x, size.y);
        let layer = Layer(number as i32);
        let camera = world.spawn((Transform::at(20.0, 20.0), camera.only_layers([layer.0])));
        (cell.fill)(&mut Stage { world, layer, camera });
    }
}

/// A line for each cell that has a wrong pixel. Drivers round differently, so a little is allowed.
pub fn faults(pixel: impl Fn(u32, u32) -> Rgb) -> Vec<String> {
    let first_fault = |(number, cell): (usize, &Cell)| {
        (0..SIDE * SIDE).map(|at| uvec2(at % SIDE, at / SIDE)).find_map(|place| {
            let expected = (cell.expected)(place.as_vec2() + 0.5)?;
            let UVec2 { x, y } = corner(number) + place;
            let found = Vec3::from(pixel(x, y).map(f32::from));
            let is_wrong = !found.abs_diff_eq(expected, 2.5);
            is_wrong.then(|| format!("{}: {place} is {found}, not {expected}", cell.name))
        })
    };
    CELLS.iter().enumerate().filter_map(first_fault).collect()
}
