//! The workloads on plain macroquad: `draw_texture_ex` over a `Vec`, with the default settings.
//!
//! To y-sort, it sorts the `Vec` itself, which stays in last frame's order, and then draws straight
//! through it. Several sorts are timed, and Runaway is compared with the fastest. In a level it tests
//! each tile's position against the view.

use macroquad::miniquad::conf::{Conf, Platform};
use macroquad::prelude::{Color, DrawTextureParams, Texture2D, WHITE, draw_texture_ex, next_frame};
use runaway::prelude::Vec2;

use crate::meter;
use crate::workloads::{CAMERA_STEP, IMAGE, Scene, WALKERS, WINDOW, Workload, image};

struct Bunny {
    position: Vec2,
    velocity: Vec2,
    tint: Color,
    image: u32,
}

/// No y is negative, so its bits sort as it does, and faster.
fn depth(bunny: &Bunny) -> u32 {
    bunny.position.y.to_bits()
}

pub fn unsorted(workload: Workload) {
    play(workload, |_| {});
}

pub fn stable_sort(workload: Workload) {
    play(workload, |bunnies| bunnies.sort_by_key(depth));
}

pub fn unstable_sort(workload: Workload) {
    play(workload, |bunnies| bunnies.sort_unstable_by_key(depth));
}

pub fn radix_sort(workload: Workload) {
    play(workload, |bunnies| radsort::sort_by_key(bunnies, depth));
}

fn play(workload: Workload, sort: fn(&mut [Bunny])) {
    let config = Conf {
        window_title: "macroquad".into(),
        window_width: WINDOW.x as i32,
        window_height: WINDOW.y as i32,
        platform: Platform { swap_interval: Some(0), ..Default::default() },
        ..Default::default()
    };
    macroquad::Window::from_config(config, frames(workload, sort));
}

async fn frames(workload: Workload, sort: fn(&mut [Bunny])) {
    meter::install(workload);
    let texture = |number| {
        Texture2D::from_rgba8(IMAGE.x as u16, IMAGE.y as u16, image(number).pixels().as_flattened())
    };
    let textures: Vec<_> = (0..workload.images).map(texture).collect();
    let is_level = matches!(workload.scene, Scene::Level { .. });
    let tiles = if is_level { workload.tiles() } else { Vec::new() };
    let mut camera = Vec2::ZERO;
    let mut bunnies: Vec<_> = (workload.starts())
        .take(if is_level { WALKERS } else { workload.sprites })
        .map(|start| Bunny {
            position: start.position,
            velocity: start.velocity,
            tint: start.tint.to_bytes().into(),
            image: start.image as u32,
        })
        .collect();
    let (pen, dest_size) = (workload.pen(), workload.size.map(|size| size.to_array().into()));
    while meter::start_frame() {
        for bunny in &mut bunnies {
            pen.advance(&mut bunny.position, &mut bunny.velocity);
        }
        sort(&mut bunnies);
        if is_level {
            camera += CAMERA_STEP;
        }
        let (min, max) = (camera - workload.size.unwrap_or_default(), camera + WINDOW.as_vec2());
        for &tile in tiles.iter().filter(|tile| (tile.cmpgt(min) & tile.cmplt(max)).all()) {
            let Vec2 { x, y } = tile - camera;
            let params = DrawTextureParams { dest_size, ..Default::default() };
            draw_texture_ex(&textures[0], x, y, WHITE, params);
        }
        for Bunny { position, tint, image, .. } in &bunnies {
            let params = DrawTextureParams { dest_size, ..Default::default() };
            let Vec2 { x, y } = *position - camera;
            draw_texture_ex(&textures[*image as usize], x, y, *tint, params);
        }
        next_frame().await;
    }
}
