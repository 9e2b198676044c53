//! Moves the camera, and draws what is not a sprite: the scenery, the blocks, the HUD and the minimap.

use runaway::cameras::Follow;
use runaway::prelude::*;

use crate::course::{Block, Course, TILE};
use crate::hero::{HEROES, Hero, Prize};
use crate::scenes::Run;

pub const HUD: i32 = 10;
pub const INK: Color = Color::hex(0x2b2140);
pub const GOLD: Color = Color::hex(0xffd43b);

// Frames of `assets/runner/art.png`.
const HERO_FRAME: usize = 0;
const COIN_FRAME: usize = 12;
const FLAG_FRAME: usize = 20;
const CARROT_FRAME: usize = 21;

fn art(frame: usize) -> Sprite {
    Sprite::new("runner/art.png").grid(Grid::new(16, 16).margin(1).spacing(2)).frame(frame)
}

pub fn star(radius: f32, color: Color) -> Shape {
    // Tips and inner corners alternate, starting with the tip at the top.
    let corners = (0..10).map(|corner| {
        let direction = -Vec2::from_angle((corner as f32 * 36.0).to_radians()).perp();
        let distance = if corner % 2 == 0 { radius } else { radius / 2.0 };
        direction * distance
    });
    Shape::polygon(corners, color)
}

pub fn label(string: impl ToString, size: f32) -> Text {
    Text::new(string.to_string()).size(size).shadow(INK)
}

/// Points the camera ahead of each level's hero, and keeps it from looking down into the pits.
#[update(with(Transform))]
pub fn follow(
    entity: Entity,
    camera: &mut Camera,
    follow: Option<&Follow>,
    heroes: View<Entity, With<Hero>>,
    commands: &mut Commands,
) {
    let Some(hero) = heroes.single() else { return };
    if follow.is_none_or(|follow| follow.target != hero) {
        camera.bounds = Some(Rect::from_corners(vec2(-1e3, -1e3), vec2(1e5, 50.0)));
        let mut follow =
            Follow::new(hero).offset(100.0, -10.0).smoothing(0.12).dead_zone(0.0, 50.0);
        follow.teleport();
        commands.insert(entity, follow);
    }
}

/// Draws the parallax background. The further away a band is, the more it moves with the camera
/// and fades into the sky.
#[draw(layer = -1)]
pub fn backdrop(canvas: &mut Canvas, course: Option<&Course>) {
    let Some(visible) = canvas.view().map(|view| view.visible_bounds()) else { return };
    let sky = course.map_or(Color::hex(0x62b8f5), |course| course.sky);
    canvas.rect(visible.center(), visible.size(), sky);
    let haze = Sprite::new("runner/haze.png").size(visible.w, visible.h);
    canvas.sprite(visible.center(), haze.tint(sky.lerp(Color::WHITE, 0.6)));
    for (image, distance, y, color) in [
        ("runner/clouds.png", 0.93, 15.0, sky.lerp(Color::WHITE, 0.7)),
        ("runner/mountains.png", 0.85, 50.0, sky.lerp(Color::hex(0xb9b4e6), 0.5)),
        ("runner/forest.png", 0.6, 50.0, sky.lerp(Color::hex(0x17566b), 0.65)),
    ] {
        let origin = visible.center() * distance + vec2(0.0, y);
        // Each image is 256 pixels wide, and three copies cover the view.
        let first = visible.x - (visible.x - origin.x).rem_euclid(256.0) + 128.0;
        for x in [0.0, 256.0, 512.0] {
            canvas.sprite(vec2(first + x, origin.y), Sprite::new(image).tint(color));
        }
    }
}

/// Draws the tiles of a block that the camera can see.
#[draw]
pub fn tiles(canvas: &mut Canvas, block: &Block, transform: &Transform, collider: &Collider) {
    let Some(visible) = canvas.view().map(|view| view.visible_bounds()) else { return };
    let bounds = collider.bounds(transform.position);
    let first = (bounds.min().max(visible.min()) / TILE).floor().as_ivec2();
    let end = (bounds.max().min(visible.max()) / TILE).ceil().as_ivec2();
    for x in first.x..end.x {
        for y in first.y..end.y {
            let corner = ivec2(x, y).as_vec2() * TILE;
            let frame = if corner.y == bounds.y { block.top } else { block.fill };
            canvas.sprite(corner + TILE / 2.0, art(frame));
        }
    }
}

#[draw(layer = 10)]
pub fn hud(canvas: &mut Canvas, heroes: View<&Hero>, course: &Course, run: &Run) {
    let Some(hero) = heroes.single() else { return };
    canvas.sprite(Transform::at(34.0, 36.0).scaled(3.0), art(COIN_FRAME));
    canvas.text(vec2(58.0, 36.0), label(hero.coins, 28.0).align(Align::Left));
    canvas.shape(vec2(134.0, 37.0), star(17.0, GOLD));
    canvas.text(vec2(158.0, 36.0), label(run.stars, 28.0).align(Align::Left));
    if hero.seconds < 4.0 {
        let white = Color::WHITE.with_alpha((4.0 - hero.seconds).min(1.0));
        canvas.text(vec2(480.0, 125.0), label(&course.name, 46.0).color(white));
        canvas.text(vec2(480.0, 172.0), label(&course.hint, 24.0).color(white));
    }
}

/// Squeezes the whole level into a strip.
#[draw(layer = 10)]
pub fn minimap(canvas: &mut Canvas, pieces: View<(&Transform, &Collider, Option<&Prize>)>) {
    let map = Rect::new(250.0, 14.0, 460.0, 44.0);
    // The map ends a little after the last thing that is not solid, which is the carrot.
    let last_x = pieces
        .iter()
        .filter(|(_, collider, _)| !collider.solid)
        .map(|(transform, ..)| transform.position.x)
        .fold(0.0, f32::max);
    let level_min = vec2(0.0, -9.0 * TILE);
    let level_max = vec2(last_x + 3.0 * TILE, 2.0 * TILE);
    let on_map = |point: Vec2| {
        let fraction = (point.clamp(level_min, level_max) - level_min) / (level_max - level_min);
        map.min() + fraction * map.size()
    };
    canvas.rect(map.center(), map.size(), INK.with_alpha(0.6));
    for (transform, collider, prize) in pieces.iter() {
        let spot = on_map(transform.position);
        let bounds = collider.bounds(transform.position);
        let area = Rect::from_corners(on_map(bounds.min()), on_map(bounds.max()));
        match prize {
            Some(Prize::Coin) => canvas.rect(spot, Vec2::splat(2.0), GOLD),
            Some(Prize::Flag) => canvas.sprite(spot - Vec2::Y * 6.0, art(FLAG_FRAME)),
            Some(Prize::Carrot) => canvas.sprite(spot - Vec2::Y * 6.0, art(CARROT_FRAME)),
            None if collider.solid => canvas.rect(area.center(), area.size(), Color::hex(0x7fd06a)),
            None if collider.groups == HEROES => {
                canvas.sprite(spot - Vec2::Y * 5.0, art(HERO_FRAME))
            }
            None => canvas.rect(spot, Vec2::splat(3.0), Color::WHITE),
        }
    }
}
