//! Viewports, canvases and cameras over one another.

use std::f32::consts::FRAC_PI_2;

use runaway::macroquad::{color as their_colors, text::draw_text};
use runaway::prelude::*;

use crate::drawing::{Direct, draw_directly};
use crate::picture::*;
use crate::remote::{game, picture_of, play};
use crate::sprites::add_image;

cases![
    half_white_over_red_is_pink_when_drawn_directly,
    half_white_over_red_is_pink_through_a_canvas,
    half_white_in_a_canvas_is_pink_over_a_red_camera_below,
    a_busy_scene_is_the_same_through_a_canvas,
    opacity_fades_the_finished_picture_as_a_whole,
    a_turned_and_zoomed_camera_draws_where_the_formula_says,
    the_world_shows_through_a_ui_camera,
    canvases_of_one_size_keep_their_own_pictures,
    a_canvas_follows_a_viewport_that_changes_each_frame,
];

const PINK: Rgb = [255, 128, 128];
const HALF_WHITE: Color = Color::WHITE.with_alpha(0.5);

/// Both are off centre, so that a flip would show.
const SQUARE: [u32; 4] = [20, 10, 30, 30];
const GROUND: [u32; 4] = [0, 0, 120, 60];

/// Shows a view of 200×100 as if there were no camera.
fn centred(camera: Camera) -> (Transform, Camera) {
    (Transform::at(100.0, 50.0), camera)
}

fn half_white_over_red(world: &mut World) {
    world.spawn(block(GROUND, Color::RED));
    world.spawn((block(SQUARE, HALF_WHITE), Layer(1)));
}

fn half_white_over_red_is_pink_when_drawn_directly() {
    picture_of(200, 100, half_white_over_red).assert_blocks(&[(SQUARE, PINK), (GROUND, RED)]);
}

fn half_white_over_red_is_pink_through_a_canvas() {
    let picture = picture_of(200, 100, |world| {
        half_white_over_red(world);
        world.spawn(centred(Camera::default().own_canvas()));
    });
    picture.assert_blocks(&[(SQUARE, PINK), (GROUND, RED)]);
}

fn half_white_in_a_canvas_is_pink_over_a_red_camera_below() {
    let picture = picture_of(200, 100, |world| {
        half_white_over_red(world);
        world.spawn(centred(Camera::default().only_layers([0])));
        world.spawn(centred(Camera::default().only_layers([1]).own_canvas()));
    });
    picture.assert_blocks(&[(SQUARE, PINK), (GROUND, RED)]);
}

#[draw]
fn caption(canvas: &mut Canvas) {
    canvas.macroquad(|| {
        draw_text("macroquad", -90.0, 70.0, 32.0, their_colors::SKYBLUE);
    });
    canvas.line(vec2(-100.0, 50.0), vec2(100.0, 75.0), 3.0, Color::ORANGE.with_alpha(0.6));
}

/// Gives the camera, which looks at it from an awkward place, over another's background.
fn busy_scene(world: &mut World) -> Entity {
    world.add_system(systems![draw_directly, caption]);
    let fade = |x, y| Color::rgba(x as f32 / 32.0, 1.0, 0.2, y as f32 / 32.0);
    add_image(world, "fade", Image::from_fn(32, 32, fade));
    world.spawn((Transform::at(-40.0, -20.0), Shape::circle(50.0, Color::RED.with_alpha(0.7))));
    world.spawn(Direct([0, 0, 90, 60], Color::CYAN.with_alpha(0.4)));
    world.spawn((Transform::at(10.0, -9.0).rotated(0.5).scaled(3.0), Sprite::new("fade")));
    world.spawn((Transform::at(60.0, -40.0), Shape::rect(90.0, 50.0, HALF_WHITE).outline(6.0)));
    world.spawn((Transform::at(0.0, -60.0), Text::new("Déjà vu").size(36.0)));
    world.spawn((Transform::IDENTITY, Camera::default().only_layers([9]).background(color(SLATE))));
    let camera = Camera::default().viewport(0.1, 0.05, 0.8, 0.75).zoom(1.3);
    world.spawn((
        Transform::at(3.3, 1.7).rotated(0.2),
        camera.background(HALF_WHITE.with_alpha(0.2)),
    ))
}

const SLATE: Rgb = [40, 60, 100];

fn a_busy_scene_is_the_same_through_a_canvas() {
    play(game(400, 300), |remote| {
        let camera = remote.frame(busy_scene);
        let direct = remote.picture_after(|_| {});
        let through_canvas = remote
            .picture_after(move |world| world.get_mut::<Camera>(camera).unwrap().own_canvas = true);

        // The backgrounds are slate, and a fifth of white over slate. The circle alone covers more
        // than 13,000 pixels.
        let drawn = direct.count(|_, _, rgb| !is_near(rgb, SLATE) && !is_near(rgb, [83, 99, 131]));
        assert!((13_000..60_000).contains(&drawn), "{drawn} pixels are drawn on");
        // Drivers snap corners to a finer grid, from another origin in a canvas, so a pixel whose
        // centre is all but on a slanted edge may fall on either side of it.
        let different = through_canvas.count(|x, y, rgb| !is_near(rgb, direct.at(x, y)));
        assert!(different <= 4, "{different} pixels differ");
    });
}

fn opacity_fades_the_finished_picture_as_a_whole() {
    let picture = picture_of(200, 100, |world| {
        world.spawn(block(GROUND, Color::RED));
        world.spawn(block(SQUARE, Color::GREEN));
        world.spawn(centred(Camera::default().only_layers([9]).background(Color::BLUE)));
        world.spawn(centred(Camera::default().opacity(0.25)));
    });
    // No red shows through the green.
    picture.assert_blocks(&[
        (SQUARE, [0, 64, 191]),
        (GROUND, [64, 0, 191]),
        ([0, 0, 200, 100], BLUE),
    ]);
}

fn a_turned_and_zoomed_camera_draws_where_the_formula_says() {
    let picture = picture_of(800, 600, |world| {
        let camera = Camera::default().viewport(0.5, 0.0, 0.5, 1.0).zoom(2.0);
        world
            .spawn((Transform::at(100.0, 50.0).rotated(FRAC_PI_2), camera.background(Color::BLUE)));
        world.spawn((Transform::at(110.0, 50.0), Shape::rect(6.0, 2.0, Color::WHITE)));
    });
    // World (110, 50) is at (600, 280), and 6×2 is doubled and turned to 4×12.
    picture.assert_blocks(&[([598, 274, 4, 12], WHITE), ([400, 0, 400, 600], BLUE)]);
}

fn the_world_shows_through_a_ui_camera() {
    play(game(200, 100), |remote| {
        let ui = remote.frame(|world| {
            world.spawn((Transform::at(1100.0, 50.0), Camera::default().background(Color::BLUE)));
            world.spawn(block([1000, 0, 120, 60], Color::RED));
            world.spawn((block(SQUARE, Color::GREEN), Layer(5)));
            world.spawn(Camera::hud([5]))
        });
        for own_canvas in [false, true] {
            let choose = move |world: &mut World| {
                world.get_mut::<Camera>(ui).unwrap().own_canvas = own_canvas
            };
            let picture = remote.picture_after(choose);
            picture.assert_blocks(&[(SQUARE, GREEN), (GROUND, RED), ([0, 0, 200, 100], BLUE)]);
        }
    });
}

fn canvases_of_one_size_keep_their_own_pictures() {
    let picture = picture_of(200, 100, |world| {
        let quarter = |x, y| Camera::default().viewport(x, y, 0.5, 0.5).own_canvas();
        world.spawn((Transform::at(50.0, 25.0), quarter(0.0, 0.0)));
        world.spawn((Transform::at(1050.0, 25.0), quarter(0.5, 0.5)));
        world.spawn(block([10, 5, 20, 10], Color::RED));
        world.spawn(block([1060, 30, 20, 10], Color::GREEN));
    });
    picture.assert_blocks(&[([10, 5, 20, 10], RED), ([160, 80, 20, 10], GREEN)]);
}

fn a_canvas_follows_a_viewport_that_changes_each_frame() {
    play(game(200, 100), |remote| {
        let camera = remote.frame(|world| {
            add_image(world, "field", Image::filled(400, 400, Color::GREEN));
            world.spawn((Transform::IDENTITY, Sprite::new("field")));
            world.spawn((Transform::IDENTITY, Camera::default().own_canvas()))
        });
        let resize = move |width: u32| {
            move |world: &mut World| {
                world.get_mut::<Camera>(camera).unwrap().viewport.w = width as f32 / 200.0
            }
        };
        (1..100).for_each(|width| remote.frame(resize(width)));
        remote.picture_after(resize(70)).assert_blocks(&[([0, 0, 70, 100], GREEN)]);
    });
}
