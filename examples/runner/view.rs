//! What is drawn besides sprites: the scenery, the blocks, the HUD and its map; and the camera.

use runaway::prelude::*;

use crate::course::{Block, Course, TILE};
use crate::hero::{HEROES, Hero, Prize};
use crate::scenes::Run;

pub const HUD: i32 = 10;
pub const INK: Color = Color::hex(0x2b2140);
pub const GOLD: Color = Color::hex(0xffd43b);
pub const PAUSE_BUTTON: Rect = Rect::new(880.0, 0.0, 80.0, 72.0);

fn art(frame: usize) -> Sprite {
    Sprite::new("runner/art.png").grid(Grid::new(16, 16).margin(1).spacing(2)).frame(frame)
}

pub fn star(radius: f32, color: Color) -> Shape {
    let corner = |n: i32| Vec2::from_angle((n as f32 * 36.0).to_radians()) / (1 + n % 2) as f32;
    Shape::polygon((0..10).map(|n| corner(n).perp() * -radius), color)
}

pub fn label(string: impl ToString, size: f32) -> Text {
    Text::new(string.to_string()).size(size).shadow(INK)
}

#[late_update(with(Camera), without(Smooth))]
pub fn follow(at: &mut Transform, hero: View<(&Transform, &Smooth)>, time: &Time, dt: f32) {
    let Some((place, smooth)) = hero.single() else { return };
    let hero = smooth.blended(place, time.blend()).position;
    let target = vec2(hero.x + 100.0, (hero.y * 0.6 - 30.0).min(-40.0));
    at.position += (target - at.position) * (1.0 - (vec2(-10.0, -4.0) * dt).exp());
}

/// The further away a band is, the more it moves with the camera and fades into the sky.
#[draw(layer = -1)]
pub fn backdrop(canvas: &mut Canvas, course: Option<&Course>) {
    let Some(seen) = canvas.view().map(|view| view.visible_bounds()) else { return };
    let sky = course.map_or(Color::hex(0x62b8f5), |course| course.sky);
    canvas.rect(seen.center(), seen.size(), sky);
    let haze = Sprite::new("runner/haze.png").size(seen.w, seen.h);
    canvas.sprite(seen.center(), haze.tint(sky.lerp(Color::WHITE, 0.6)));
    for (image, distance, y, color) in [
        ("runner/clouds.png", 0.93, 15.0, sky.lerp(Color::WHITE, 0.7)),
        ("runner/mountains.png", 0.85, 50.0, sky.lerp(Color::hex(0xb9b4e6), 0.5)),
        ("runner/forest.png", 0.6, 50.0, sky.lerp(Color::hex(0x17566b), 0.65)),
    ] {
        let origin = seen.center() * distance + vec2(0.0, y);
        let first = seen.x - (seen.x - origin.x).rem_euclid(256.0) + 128.0;
        for x in [0.0, 256.0, 512.0] {
            canvas.sprite(vec2(first + x, origin.y), Sprite::new(image).tint(color));
        }
    }
}

#[draw]
pub fn tiles(canvas: &mut Canvas, block: &Block, at: &Transform, body: &Collider) {
    let Some(seen) = canvas.view().map(|view| view.visible_bounds()) else { return };
    let bounds = body.bounds(at.position);
    let first = (bounds.min().max(seen.min()) / TILE).floor().as_ivec2();
    let end = (bounds.max().min(seen.max()) / TILE).ceil().as_ivec2();
    for (x, y) in (first.x..end.x).flat_map(|x| (first.y..end.y).map(move |y| (x, y))) {
        let corner = ivec2(x, y).as_vec2() * TILE;
        let frame = if corner.y == bounds.y { block.top } else { block.fill };
        canvas.sprite(corner + TILE / 2.0, art(frame));
    }
}

#[draw(layer = 10)]
pub fn hud(canvas: &mut Canvas, heroes: View<&Hero>, course: &Course, run: &Run) {
    let Some(hero) = heroes.single() else { return };
    canvas.sprite(Transform::at(34.0, 36.0).scaled(3.0), art(12));
    canvas.text(vec2(58.0, 36.0), label(hero.coins, 28.0).align(Align::Left));
    canvas.shape(vec2(134.0, 37.0), star(17.0, GOLD));
    canvas.text(vec2(158.0, 36.0), label(run.stars, 28.0).align(Align::Left));
    canvas.rect(PAUSE_BUTTON.center(), vec2(44.0, 44.0), INK.with_alpha(0.6));
    canvas.rect(PAUSE_BUTTON.center() - vec2(7.0, 0.0), vec2(7.0, 22.0), Color::WHITE);
    canvas.rect(PAUSE_BUTTON.center() + vec2(7.0, 0.0), vec2(7.0, 22.0), Color::WHITE);
    if hero.seconds < 4.0 {
        let white = Color::WHITE.with_alpha((4.0 - hero.seconds).min(1.0));
        canvas.text(vec2(480.0, 125.0), label(&course.name, 46.0).color(white));
        canvas.text(vec2(480.0, 172.0), label(&course.hint, 24.0).color(white));
    }
}

/// Squeezes the whole level into a strip.
#[draw(layer = 10)]
pub fn minimap(canvas: &mut Canvas, all: View<(&Transform, &Collider, Option<&Prize>)>) {
    let end = all.iter().filter(|(_, body, _)| !body.solid).map(|(at, ..)| at.position.x);
    let high = vec2(end.fold(0.0, f32::max) + 3.0 * TILE, 2.0 * TILE);
    let (map, low) = (Rect::new(250.0, 14.0, 460.0, 44.0), vec2(0.0, -9.0 * TILE));
    let on_map = |at: Vec2| map.min() + (at.clamp(low, high) - low) / (high - low) * map.size();
    canvas.rect(map.center(), map.size(), INK.with_alpha(0.6));
    for (at, body, prize) in all.iter() {
        let (spot, bounds) = (on_map(at.position), body.bounds(at.position));
        let area = Rect::from_corners(on_map(bounds.min()), on_map(bounds.max()));
        match prize {
            Some(Prize::Coin) => canvas.rect(spot, Vec2::splat(2.0), GOLD),
            Some(Prize::Flag) => canvas.sprite(spot - Vec2::Y * 6.0, art(20)),
            Some(Prize::Carrot) => canvas.sprite(spot - Vec2::Y * 6.0, art(21)),
            None if body.solid => canvas.rect(area.center(), area.size(), Color::hex(0x7fd06a)),
            None if body.groups == HEROES => canvas.sprite(spot - Vec2::Y * 5.0, art(0)),
            None => canvas.rect(spot, Vec2::splat(3.0), Color::WHITE),
        }
    }
}
