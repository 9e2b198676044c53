//! Camera shaders, as far as they go without a graphics driver.

use crate::sheets::*;
use crate::stage::*;

const SOURCE: &str = "\u{feff}#version 100\r\nprecision mediump float;\r\n\
    uniform sampler2D canvas; // uniform mat4 été;\r\n/* uniform int old;\r\n*/\
    float half_of(float x) { return x / 2.0; }\r\nuniform highp vec2 centre,\r\n\toffset;\r\n\
    uniform float strength;\r\nvoid main() { gl_FragColor = vec4(strength); }";

fn run(camera: Camera) -> Headless {
    let mut game = empty_game();
    game.assets().insert("wave.frag", Shader::new(SOURCE).unwrap());
    game.spawn((Transform::default(), camera.shader("wave.frag")));
    (0..3).for_each(|_| _ = game.draw());
    game
}

#[test]
fn a_camera_with_a_shader_has_a_canvas() {
    assert!(only(run(Camera::default()).frame().passes().map(|pass| pass.has_canvas())));
}

#[test]
fn a_uniform_that_nothing_can_set_is_refused() {
    for uniform in ["mat4 view", "int count", "sampler2D noise", "float taps[4]", "float a = 1.0"] {
        let error = Shader::new(&format!("uniform {uniform};")).unwrap_err();
        assert_mentions(&error.to_string(), &[uniform, "`vec4`"]);
    }
}

#[test]
fn a_file_in_another_version_is_named_with_the_fix() {
    let mut assets = Assets::in_folder(folder("version", &[("a.frag", b"#version 330 core\n")]));
    assets.load::<Shader>("a.frag");
    assert_mentions(&only(assets.errors()).to_string(), &["a.frag", "remove `#version 330 core`"]);
}

#[test]
fn a_wrong_uniform_is_logged_once_with_the_nearest() {
    let test = "shaders::a_wrong_uniform_is_logged_once_with_the_nearest";
    assert_logs_once(test, &["wave.frag", "`strenght`", "`strength`"], || {
        run(Camera::default().uniform("strenght", 1.0).uniform("centre", Vec2::ONE));
    });
}

#[test]
fn a_value_of_the_wrong_size_is_logged_once() {
    let test = "shaders::a_value_of_the_wrong_size_is_logged_once";
    assert_logs_once(test, &["wave.frag", "2 numbers for `offset`", "given 4"], || {
        run(Camera::default().uniform("offset", Color::RED).uniform("strength", 1.0));
    });
}
