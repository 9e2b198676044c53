//! Blending, flashes, opacity, materials, parallax, and pictures that are drawn small.

use runaway::effects::*;
use runaway::prelude::*;

use crate::picture::*;
use crate::remote::{game, picture_of, play};
use crate::sprites::{add_image, from_corner};

cases![
    each_blend_gives_what_its_formula_says,
    each_blend_gives_the_same_through_a_canvas,
    a_flash_mixes_its_colour_in_and_keeps_the_outline,
    children_inherit_opacity_and_visibility,
    a_material_gets_its_uniforms_textures_and_place,
    a_material_that_does_not_compile_is_logged_once_and_drawn_plainly,
    a_repeating_layer_scrolls_at_its_own_speed,
    a_checkerboard_at_a_quarter_of_its_size_is_even_at_every_offset,
    more_quads_than_16_bit_indices_reach_are_drawn_in_order,
];

const BEHIND: Rgb = [200, 100, 40];
const FRONT: Rgb = [40, 120, 240];
const BLENDS: [Blend; 4] = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];

/// A column for each blend: opaque at the top, and half so below.
fn blends(world: &mut World) {
    world.spawn(block([0, 0, 200, 100], color(BEHIND)));
    add_image(world, "front", Image::filled(50, 50, color(FRONT)));
    for (blend, x) in BLENDS.into_iter().zip((0..).step_by(50)) {
        world.spawn((from_corner(x, 0, Sprite::new("front")), blend));
        world.spawn((block([x, 50, 50, 50], color(FRONT).with_alpha(0.5)), blend));
    }
}

fn blended(x: u32, y: u32) -> Rgb {
    let alpha = if y < 50 { 1.0 } else { 0.5 };
    [0, 1, 2].map(|part| {
        let (behind, front) = (f32::from(BEHIND[part]), f32::from(FRONT[part]));
        let opaque = match x / 50 {
            0 => front,
            1 => behind + front,
            2 => behind * front / 255.0,
            _ => behind + front - behind * front / 255.0,
        };
        (behind + (opaque - behind) * alpha).round() as u8
    })
}

fn each_blend_gives_what_its_formula_says() {
    picture_of(200, 100, blends).assert(blended);
}

fn each_blend_gives_the_same_through_a_canvas() {
    let picture = picture_of(200, 100, |world| {
        blends(world);
        world.spawn((Transform::at(100.0, 50.0), Camera::default().own_canvas()));
    });
    picture.assert(blended);
}

fn a_flash_mixes_its_colour_in_and_keeps_the_outline() {
    let picture = picture_of(200, 100, |world| {
        world.spawn(block([0, 0, 200, 100], Color::BLUE));
        let alpha = |x: u32| [1.0, 0.5, 0.0, 0.0][x as usize / 25];
        add_image(
            world,
            "dark",
            Image::from_fn(100, 100, |x, _| Color::rgba(0.2, 0.0, 0.0, alpha(x))),
        );
        world.spawn((from_corner(0, 0, Sprite::new("dark")), Flash::new(Color::WHITE)));
        let parent = world.spawn(Flash::new(Color::rgb(0.0, 1.0, 0.0)).amount(0.5));
        world.spawn_child(parent, from_corner(100, 0, Sprite::new("dark")));
    });
    let columns = [WHITE, [128, 128, 255], BLUE, BLUE, [26, 128, 0], [13, 64, 128], BLUE, BLUE];
    picture.assert(|x, _| columns[x as usize / 25]);
}

fn children_inherit_opacity_and_visibility() {
    let picture = picture_of(200, 100, |world| {
        let faded = world.spawn(Opacity(0.5));
        world.spawn_child(faded, block([0, 0, 50, 100], Color::WHITE));
        world.spawn_child(faded, (block([50, 0, 50, 100], Color::WHITE), Opacity(0.5)));
        let hidden = world.spawn(Visible(false));
        world.spawn_child(hidden, block([100, 0, 100, 100], Color::WHITE));
    });
    picture.assert(|x, _| [[128; 3], [64; 3], BLACK, BLACK][x as usize / 50]);
}

fn add_shader(world: &mut World, source: &str) -> Material {
    Material::new(world.resource_mut::<Assets>().insert("own.frag", Shader::new(source).unwrap()))
}

fn a_material_gets_its_uniforms_textures_and_place() {
    let picture = picture_of(200, 100, |world| {
        // Its neighbour on the page must not show.
        add_image(world, "grey", Image::filled(100, 100, color([200; 3])));
        add_image(
            world,
            "stripes",
            Image::from_fn(64, 1, |x, _| color([WHITE, BLACK][x as usize / 32])),
        );
        let material = add_shader(
            world,
            "uniform sampler2D stripes; uniform float amount;
            vec4 shade(vec2 uv) {
                float stripe = step(0.5, texture2D(stripes, vec2(uv.y * 2.0, 0.5)).r);
                float shifted = sprite(uv + vec2(20.0, 0.0) / sprite_size()).r;
                return vec4(shifted * amount, stripe, world_position().x / 255.0, 1.0);
            }",
        );
        for (x, amount) in [(0, 1.0), (100, 0.5)] {
            let material = material.clone().texture("stripes", "stripes").uniform("amount", amount);
            world.spawn((from_corner(x, 0, Sprite::new("grey")), material));
        }
    });
    picture.assert(|x, y| {
        let red = if x % 100 < 80 { [200, 100][x as usize / 100] } else { 0 };
        [red, [255, 0][y as usize / 25 % 2], x as u8]
    });
}

fn a_material_that_does_not_compile_is_logged_once_and_drawn_plainly() {
    let logbook = crate::assets::start_logbook();
    play(game(200, 100), |remote| {
        remote.frame(|world| {
            let broken = add_shader(world, "vec4 shade(vec2 uv) {\n\n    return misspelt;\n}");
            world.spawn((block([0, 0, 100, 100], Color::RED), broken.clone()));
            world.spawn((block([100, 0, 100, 100], Color::BLUE), broken, Blend::Screen));
        });
        remote.picture_after(|_| {}).assert(|x, _| if x < 100 { RED } else { BLUE });
    });
    let logged = logbook.lock().unwrap();
    let [error] = &logged[..] else { panic!("{logged:?}") };
    assert!(error.contains("own.frag") && error.contains("misspelt"), "{error}");
    // Drivers write line 3 of source 0 in one of two ways.
    assert!(error.contains("0:3") || error.contains("0(3)"), "{error}");
}

fn a_repeating_layer_scrolls_at_its_own_speed() {
    let picture = picture_of(200, 100, |world| {
        add_image(world, "pair", Image::from_fn(30, 7, |x, _| color([RED, BLUE][x as usize / 15])));
        let parallax = Parallax::new(0.25, 1.0).repeat_x().repeat_y();
        world.spawn((from_corner(0, 0, Sprite::new("pair")), parallax));
        world.spawn((Transform::at(4000.0, 0.0), Camera::default()));
    });
    picture.assert(|x, _| [RED, BLUE][(x as usize + 4000 / 4 - 100) / 15 % 2]);
}

fn a_checkerboard_at_a_quarter_of_its_size_is_even_at_every_offset() {
    let picture = picture_of(200, 100, |world| {
        let square = |x: u32, y: u32| color([WHITE, BLACK][(x / 2 + y / 2) as usize % 2]);
        add_image(world, "checks", Image::from_fn(200, 400, square));
        for column in 0..4 {
            let place = Transform::at(column as f32 * 50.13, column as f32 * 0.21).scaled(0.25);
            world.spawn((place, Sprite::new("checks").anchor(Vec2::ZERO)));
        }
    });
    picture.assert(|x, y| within(x % 50, y, [2, 2, 46, 96]).then_some([128; 3]));
}

fn more_quads_than_16_bit_indices_reach_are_drawn_in_order() {
    let picture = picture_of(200, 100, |world| {
        for (layer, rgb) in [(1, GREEN), (0, RED)] {
            for pixel in (0..20_000).step_by(layer as usize + 1) {
                world.spawn((block([pixel % 200, pixel / 200, 1, 1], color(rgb)), Layer(layer)));
            }
        }
    });
    picture.assert(|x, _| [GREEN, RED][x as usize % 2]);
}
