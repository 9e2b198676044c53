//! The scenery: parallax layers, tiled sprites, particles, and a fire that casts shadows.

use runaway::effects::{Blend, Parallax};
use runaway::lights::{Light, Lighting};
use runaway::particles::{Area, Dot, Emitter};
use runaway::prelude::*;

use crate::{CAMP, GLOW, GOLD, SKY, pixels};

pub const BOUNDS: Rect = Rect::new(0.0, 0.0, 1400.0, 540.0);
pub const GROUND: f32 = 440.0;
const WOOD: Color = Color::hex(0x6b3f2a);
const FIRE: Vec2 = vec2(640.0, GROUND - 14.0);

pub fn spawn(world: &mut World) {
    world.insert_resource(Lighting::ambient(Color::hex(0x383c68)).layers([CAMP.0]));
    sky(world);
    ruin(world);
    fire(world);
}

/// Pixel art at three times its size, with the middle of its lower edge at this point.
fn standing(x: f32, y: f32, sprite: Sprite) -> (Transform, Sprite) {
    (Transform::at(x, y).scaled(3.0), sprite.anchor(vec2(0.5, 1.0)))
}

fn sky(world: &mut World) {
    let stars = (Transform::default().scaled(2.0), pixels("effects/stars.png"));
    world.spawn((stars, Parallax::new(0.05, 1.0).repeat_x().repeat_y(), SKY));
    let moon = Shape::circle(24.0, Color::hex(0xf4efd8));
    let far_away = Parallax::new(0.05, 1.0).origin(vec2(480.0, 270.0));
    world.spawn((Transform::at(870.0, 200.0), moon, far_away, SKY));
    for (image, factor) in [("effects/hills.png", 0.2), ("effects/pines.png", 0.5)] {
        let scrolling = Parallax::new(factor, 1.0).repeat_x();
        world.spawn((standing(0.0, GROUND, pixels(image)), scrolling, SKY));
    }
}

fn ruin(world: &mut World) {
    for (x, width, height) in [(640.0, 204.0, 54.0), (610.0, 144.0, 66.0), (580.0, 84.0, 78.0)] {
        world.spawn(standing(x, GROUND, pixels("effects/bricks.png").tiled().size(width, height)));
    }
    let ground = pixels("effects/ground.png").tiled().size(500.0, 40.0);
    world.spawn(standing(700.0, GROUND + 120.0, ground));

    let solid_crate = |x, y| {
        let solid = Collider::rect(36.0, 36.0).solid();
        (Transform::at(x, y).scaled(3.0), pixels("effects/crate.png"), solid)
    };
    world.spawn_batch([250.0, 1150.0].map(|x| solid_crate(x, GROUND - 18.0)));
    for (x, y) in [(530.0, 330.0), (630.0, 290.0), (740.0, 330.0)] {
        world.spawn(solid_crate(x, y));
        world.spawn((Transform::at(x, y + 21.0), Shape::rect(54.0, 6.0, WOOD)));
    }
}

fn fire(world: &mut World) {
    for tilt in [-0.25, 0.25] {
        let log = Shape::rounded_rect(56.0, 10.0, 5.0, WOOD);
        world.spawn((Transform::from(FIRE + vec2(0.0, 7.0)).rotated(tilt), log));
    }
    let light = Light::point(380.0).color(Color::hex(0xffa050));
    let flicker = Tween::field(|light: &mut Light| &mut light.radius, 365.0, 0.17).yoyo().forever();
    world.spawn((Transform::from(FIRE), light, flicker));

    let flames = Emitter::new(110.0)
        .area(Area::Circle(12.0))
        .direction(Vec2::NEG_Y)
        .spread(0.4)
        .life(0.5..1.0)
        .sizes([36.0, 34.0, 10.0])
        .colors([Color::hex(0xff9030).with_alpha(0.4), Color::RED.with_alpha(0.0)]);
    let sparks = Emitter::new(14.0)
        .direction(Vec2::NEG_Y)
        .spread(1.0)
        .speed(70.0..150.0)
        .life(1.0..2.0)
        .dot(Dot::Square)
        .sizes([3.0])
        .colors([GOLD, GOLD, Color::RED.with_alpha(0.0)]);
    for emitter in [flames, sparks] {
        world.spawn((Transform::from(FIRE), emitter.blend(Blend::Add).warm_up(2.0), GLOW));
    }

    let unlit = Color::hex(0xc8ff70).with_alpha(0.0);
    let fireflies = Emitter::new(12.0)
        .area(Area::Rect(BOUNDS.w, 140.0))
        .speed(6.0..20.0)
        .life(2.0..4.0)
        .colors([unlit, unlit.with_alpha(1.0), unlit])
        .warm_up(4.0);
    world.spawn((Transform::at(700.0, GROUND - 80.0), fireflies, GLOW));
}
