//! Cameras' shaders: where they draw, what they are given, and what happens when they change.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use runaway::prelude::*;

use crate::assets::{empty_folder, start_logbook};
use crate::picture::*;
use crate::remote::{game, picture_of, play};

cases![
    inverting_changes_only_its_own_viewport_the_right_way_up,
    uv_starts_bottom_left_and_size_is_the_viewport_in_pixels,
    time_is_the_seconds_since_the_game_started,
    uniforms_of_each_size_arrive_past_an_unused_one,
    cameras_that_share_a_shader_keep_their_own_values,
    opacity_fades_what_the_shader_gives,
    a_version_a_precision_and_an_extension_may_be_written,
    a_material_may_set_its_precision,
    a_compile_error_is_logged_once_with_its_line_and_the_camera_draws_plainly,
    a_link_error_is_logged_once_and_the_camera_draws_plainly,
    each_edit_of_the_file_shows_even_after_a_broken_one,
];

const INVERT: &str = "uniform sampler2D canvas; varying vec2 uv;
    void main() {
        vec4 color = texture2D(canvas, uv);
        gl_FragColor = vec4(color.a - color.rgb, color.a);
    }";

const CYAN: Rgb = [0, 255, 255];
const ALL: [u32; 4] = [0, 0, 200, 100];

/// Off centre, so that a flip would show.
const SQUARE: [u32; 4] = [20, 10, 30, 30];

/// A camera that shows a view of 200×100 as if there were none.
fn add_camera(world: &mut World, camera: Camera) -> Entity {
    world.spawn((Transform::at(100.0, 50.0), camera))
}

fn shaded(world: &mut World, source: &str) -> Camera {
    let shader = Shader::new(source).unwrap();
    Camera::default().shader(world.resource_mut::<Assets>().insert("effect.frag", shader))
}

fn inverting_changes_only_its_own_viewport_the_right_way_up() {
    let picture = picture_of(200, 100, |world| {
        world.spawn(block(SQUARE, Color::RED));
        add_camera(world, Camera::default().background(Color::GREEN));
        let inverted = shaded(world, INVERT).background(Color::BLUE).viewport(0.5, 0.1, 0.4, 0.6);
        world.spawn((Transform::at(40.0, 35.0), inverted));
        let later = Camera::default().viewport(0.0, 0.8, 0.2, 0.2).own_canvas();
        world.spawn((Transform::at(0.0, 0.0), later.background(Color::BLUE)));
    });
    // The second camera's corner is (0, 5) in the world, and (100, 10) in the window.
    picture.assert_blocks(&[
        ([120, 15, 30, 30], CYAN),
        ([100, 10, 80, 60], YELLOW),
        ([0, 80, 40, 20], BLUE),
        (SQUARE, RED),
        (ALL, GREEN),
    ]);
}

fn uv_starts_bottom_left_and_size_is_the_viewport_in_pixels() {
    play(game(100, 50).window_size(200, 100), |remote| {
        let picture = remote.picture_after(|world| {
            let source = "uniform vec2 size; varying vec2 uv;
                void main() { gl_FragColor = vec4(floor(uv * size) * 3.0 / 255.0, 0.0, 1.0); }";
            let camera = shaded(world, source).viewport(0.5, 0.1, 0.4, 0.6);
            world.spawn(camera);
        });
        picture.assert(|x, y| match within(x, y, [100, 10, 80, 60]) {
            true => [(x - 100) as u8 * 3, (69 - y) as u8 * 3, 0],
            false => BLACK,
        });
    });
}

fn time_is_the_seconds_since_the_game_started() {
    // Each frame is made to take longer than this, and so counts for exactly this.
    const FRAME: f32 = 0.01;
    play(game(200, 100).max_frame_time(FRAME), |remote| {
        let slow = |_: &mut World| std::thread::sleep(Duration::from_secs_f32(2.0 * FRAME));
        remote.frame(move |world| {
            let source = "uniform float time;
                void main() { gl_FragColor = vec4(time * 1000.0 / 255.0, 0.0, 0.0, 1.0); }";
            let camera = shaded(world, source);
            world.spawn(camera);
            slow(world);
        });
        let first = remote.picture_after(slow).at(0, 0)[0];
        (0..6).for_each(|_| remote.frame(slow));
        let second = remote.picture_after(slow).at(0, 0)[0];
        assert!((10..=20).contains(&first), "{first} ms have passed in the second frame");
        // Eight frames later; the one that fetched the first picture was not slowed.
        assert!((70..=80).contains(&(second - first)), "{first} ms, and then {second} ms");
    });
}

fn uniforms_of_each_size_arrive_past_an_unused_one() {
    let picture = picture_of(200, 100, |world| {
        let source = "uniform float one; uniform vec3 unused, three; uniform vec2 two;
            uniform vec4 four; uniform float unset; varying vec2 uv;
            void main() {
                vec3 last = vec3(four.a, unset, 1.0);
                vec3 rgb = uv.x < 0.25 ? vec3(one, two) : uv.x < 0.5 ? three : four.rgb;
                gl_FragColor = vec4(uv.x < 0.75 ? rgb : last, 1.0);
            }";
        let camera = (shaded(world, source).uniform("one", 0.2).uniform("two", vec2(0.4, 0.6)))
            .uniform("unused", Vec3::ONE)
            .uniform("three", vec3(0.8, 0.0, 0.4))
            .uniform("four", Color::rgba(0.6, 1.0, 0.2, 0.8));
        world.spawn(camera);
    });
    let quarters = [[51, 102, 153], [204, 0, 102], [153, 255, 51], [204, 0, 255]];
    picture.assert(|x, _| quarters[x as usize / 50]);
}

fn cameras_that_share_a_shader_keep_their_own_values() {
    let picture = picture_of(200, 100, |world| {
        let camera = shaded(world, "uniform vec4 fill; void main() { gl_FragColor = fill; }");
        for (left, fill) in [(0.0, Color::RED), (0.5, Color::BLUE)] {
            world.spawn(camera.clone().viewport(left, 0.0, 0.5, 1.0).uniform("fill", fill));
        }
    });
    picture.assert(|x, _| if x < 100 { RED } else { BLUE });
}

fn opacity_fades_what_the_shader_gives() {
    let picture = picture_of(200, 100, |world| {
        world.spawn(block(SQUARE, Color::RED));
        add_camera(world, Camera::default().only_layers([9]).background(Color::RED));
        let camera = shaded(world, INVERT).opacity(0.4);
        add_camera(world, camera);
    });
    // 0.4 of cyan over red. Where the canvas is empty it stays so.
    picture.assert_blocks(&[(SQUARE, [153, 102, 102]), (ALL, RED)]);
}

fn a_version_a_precision_and_an_extension_may_be_written() {
    let picture = picture_of(200, 100, |world| {
        let source = "\u{feff}#version 100\r\n#extension GL_OES_standard_derivatives : enable\r\n\
            precision mediump float; // Grüße\r\nvarying vec2 uv;\r\n\
            void main(void) { gl_FragColor = vec4(dFdx(uv.x) > 0.0, 0, 0, 1); return; } // end";
        let camera = shaded(world, source);
        world.spawn(camera);
    });
    picture.assert(|_, _| RED);
}

/// Checks that a camera with this shader draws plainly, and gives the one message logged.
fn only_error_of(source: &'static str) -> String {
    let logbook = start_logbook();
    play(game(200, 100), move |remote| {
        remote.frame(move |world| {
            world.spawn(block(SQUARE, Color::RED));
            let camera = shaded(world, source).background(Color::BLUE);
            add_camera(world, camera);
        });
        remote.picture_after(|_| {}).assert_blocks(&[(SQUARE, RED), (ALL, BLUE)]);
    });
    let logged = logbook.lock().unwrap();
    assert!(matches!(&logged[..], [error] if error.contains("effect.frag")), "{logged:?}");
    logged[0].clone()
}

fn a_compile_error_is_logged_once_with_its_line_and_the_camera_draws_plainly() {
    let error = only_error_of(
        "#version 100
        #extension GL_OES_standard_derivatives : enable
        /* A comment
           of two lines. */
        void main() {
            gl_FragColor = misspelt;
        }",
    );
    // Drivers write line 6 of source 0 in one of two ways.
    assert!(error.contains("0:6") || error.contains("0(6)"), "{error}");
    assert!(error.contains("misspelt") && !error.contains('\0'), "{error:?}");
}

fn a_link_error_is_logged_once_and_the_camera_draws_plainly() {
    let error = only_error_of("varying vec4 unfed; void main() { gl_FragColor = unfed; }");
    assert!(error.contains("unfed") && !error.contains('\0'), "{error:?}");
}

/// Dates the file by its version, since a file system's clock may not tell two quick edits apart.
fn edit(path: &Path, source: &str, version: u64) {
    fs::write(path, source).unwrap();
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(version * 60)).unwrap();
}

fn each_edit_of_the_file_shows_even_after_a_broken_one() {
    let (folder, logbook) = (empty_folder(), start_logbook());
    let path = folder.join("effect.frag");
    edit(&path, INVERT, 1);
    play(game(200, 100).share(Assets::in_folder(folder)), move |remote| {
        let picture = remote.picture_after(|world| {
            world.spawn(Camera::default().background(Color::BLUE).shader("effect.frag"));
        });
        picture.assert(|_, _| YELLOW);
        let edits = [
            ("void main() { gl_FragColor = vec4(1, 0, 0, 1); }", RED),
            ("void main() { broken }", BLUE),
            ("uniform float zero; void main() { gl_FragColor = vec4(zero, 1, 0, 1); }", GREEN),
            (INVERT, YELLOW),
        ];
        for (version, (source, rgb)) in (2..).zip(edits) {
            edit(&path, source, version);
            let reload = |world: &mut World| world.resource_mut::<Assets>().reload_changed();
            remote.picture_after(reload).assert(|_, _| rgb);
        }
    });
    assert_eq!(logbook.lock().unwrap().len(), 1);
}

fn a_material_may_set_its_precision() {
    let picture = picture_of(200, 100, |world| {
        let source = "precision mediump float; vec4 shade(vec2 uv) { return vec4(0, 1, 1, 1); }";
        let shader =
            world.resource_mut::<Assets>().insert("own.frag", Shader::new(source).unwrap());
        world.spawn((block(ALL, Color::WHITE), runaway::effects::Material::new(shader)));
    });
    picture.assert(|_, _| CYAN);
}
