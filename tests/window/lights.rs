//! The pixels of lights and shadows, on a white floor.

use runaway::effects::{Blend, Flash, Opacity};
use runaway::lights::{Light, Lighting};
use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, picture_of, play};

cases![
    point_lights_fade_with_distance_and_add_to_the_ambient,
    a_strong_light_shows_a_grey_floor_no_brighter_than_it_is,
    a_cone_turns_with_its_entity_and_fades_towards_its_sides,
    a_box_casts_a_shadow_with_no_specks_before_and_after_a_save,
    a_multiplying_sprite_is_lit_once,
    a_light_takes_its_entitys_opacity_and_no_other_effect,
];

fn floor(world: &mut World, ambient: Rgb) {
    world.insert_resource(Lighting::ambient(color(ambient)));
    world.spawn(block([0, 0, 300, 200], Color::WHITE));
}

/// From a point to the centre of a pixel.
fn offset(x: u32, y: u32, from: Vec2) -> Vec2 {
    uvec2(x, y).as_vec2() + 0.5 - from
}

fn strength(offset: Vec2, radius: f32) -> f32 {
    (1.0 - offset.length_squared() / (radius * radius)).max(0.0).powi(2)
}

fn bytes(light: Vec3) -> Rgb {
    light.to_array().map(|part| part.round() as u8)
}

fn point_lights_fade_with_distance_and_add_to_the_ambient() {
    let picture = picture_of(300, 200, |world| {
        floor(world, [10, 20, 30]);
        world.spawn((Transform::at(120.0, 100.0), Light::point(90.0).color(color([200, 100, 0]))));
        let blue = Light::point(40.0).color(color([0, 100, 200]));
        world.spawn((Transform::at(190.3, 90.6).rotated(1.0).scaled(2.0), blue));
    });
    picture.assert(|x, y| {
        let orange = vec3(200.0, 100.0, 0.0) * strength(offset(x, y, vec2(120.0, 100.0)), 90.0);
        let blue = vec3(0.0, 100.0, 200.0) * strength(offset(x, y, vec2(190.3, 90.6)), 80.0);
        bytes(vec3(10.0, 20.0, 30.0) + orange + blue)
    });
}

fn a_strong_light_shows_a_grey_floor_no_brighter_than_it_is() {
    let picture = picture_of(300, 200, |world| {
        floor(world, BLACK);
        world.spawn(block([0, 0, 300, 200], color([102; 3])));
        let light = Light::point(120.0).color(color([255, 100, 0])).intensity(1.5);
        world.spawn((Transform::at(150.0, 100.0), light));
    });
    picture.assert(|x, y| {
        let light = vec3(382.5, 150.0, 0.0) * strength(offset(x, y, vec2(150.0, 100.0)), 120.0);
        bytes(light.min(Vec3::splat(255.0)) * 0.4)
    });
}

fn a_cone_turns_with_its_entity_and_fades_towards_its_sides() {
    let picture = picture_of(300, 200, |world| {
        floor(world, BLACK);
        let light = Light::cone(280.0, 1.2).softness(0.5).color(color([200, 0, 0]));
        world.spawn((Transform::at(20.0, 40.0).rotated(0.4), light));
    });
    picture.assert(|x, y| {
        let offset = offset(x, y, vec2(20.0, 40.0));
        let inward = ((0.6 - (offset.to_angle() - 0.4).abs()) / 0.3).clamp(0.0, 1.0);
        let side = inward * inward * (3.0 - 2.0 * inward);
        // At the tip, the whole side is narrower than a pixel.
        (offset.length() > 20.0).then(|| bytes(Vec3::X * 200.0 * side * strength(offset, 280.0)))
    });
}

fn a_box_casts_a_shadow_with_no_specks_before_and_after_a_save() {
    const LAMP: Vec2 = vec2(60.0, 100.0);
    play(game(300, 200), |remote| {
        let first = remote.picture_after(|world| {
            floor(world, [0, 0, 40]);
            world.spawn((Transform::from(LAMP), Light::point(250.0).color(color([200, 0, 0]))));
            world.spawn((Transform::at(120.0, 100.0), Collider::rect(20.0, 30.0).solid()));
        });
        let resumed = remote.picture_after(|world| world.resume(&world.save().unwrap()).unwrap());
        for picture in [first, resumed] {
            picture.assert(|x, y| {
                // The near corners are 50 to the right of the lamp, and 15 to each side.
                let offset = offset(x, y, LAMP);
                let beside = offset.y.abs() - offset.x * 0.3;
                let is_lit = beside > 0.0 || offset.x < 70.0 && offset.y.abs() < 15.0;
                let red = if is_lit { 200.0 * strength(offset, 250.0) } else { 0.0 };
                (beside.abs() > 0.1).then(|| bytes(vec3(red, 0.0, 40.0)))
            });
        }
    });
}

fn a_multiplying_sprite_is_lit_once() {
    let picture = picture_of(300, 200, |world| {
        floor(world, [100; 3]);
        world.spawn((block([0, 0, 150, 200], color([255, 51, 0])), Blend::Multiply));
    });
    picture.assert(|x, _| if x < 150 { [100, 20, 0] } else { [100; 3] });
}

fn a_light_takes_its_entitys_opacity_and_no_other_effect() {
    let picture = picture_of(300, 200, |world| {
        floor(world, [0, 0, 40]);
        let effects = (Opacity(0.4), Blend::Multiply, Flash::new(Color::GREEN));
        world.spawn((Transform::at(150.0, 100.0), Light::point(90.0).color(Color::RED), effects));
    });
    picture.assert(|x, y| {
        bytes(vec3(102.0 * strength(offset(x, y, vec2(150.0, 100.0)), 90.0), 0.0, 40.0))
    });
}
