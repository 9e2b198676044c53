//! Opacity, visibility, blending, flashes, materials and parallax, as far as they go without a GPU.

use runaway::effects::*;

use crate::sheets::*;
use crate::stage::*;

const GLOW: &str = "uniform float amount; uniform sampler2D noise;
    vec4 shade(vec2 uv) { return sprite(uv) * amount * texture2D(noise, uv); }";

fn alphas(game: &mut Headless) -> Vec<u8> {
    game.quads().iter().map(|quad| quad.color[3]).collect()
}

#[draw(with(Shape))]
fn badge(canvas: &mut Canvas) {
    canvas.rect(vec2(9.0, 9.0), Vec2::ONE, Color::WHITE);
}

#[test]
fn opacities_multiply_down_a_family_and_reach_draw_functions() {
    let mut game = game_with(systems![badge]);
    let parent = game.spawn((square(50.0, 50.0), Opacity(0.5)));
    let child = game.spawn_child(parent, (square(0.0, 0.0), Opacity(0.4)));
    game.spawn_child(child, square(0.0, 0.0));
    game.spawn(square(50.0, 50.0));
    assert_eq!(alphas(&mut game), [128, 128, 51, 51, 51, 51, 255, 255]);
}

#[test]
fn a_hidden_family_draws_nothing_and_stays_active() {
    let mut game = game_with(systems![badge]);
    let parent = game.spawn((square(50.0, 50.0), Visible(false)));
    let child = game.spawn_child(parent, (square(0.0, 0.0), Visible(true)));
    assert_eq!(game.draw().entities(), []);
    assert!(game.world().is_active(child));
    game.world_mut().get_mut::<Visible>(parent).unwrap().0 = true;
    assert_eq!(game.draw().entities(), [parent, child]);
}

fn draw_calls<B: Bundle>(looks: impl IntoIterator<Item = B>) -> usize {
    let mut game = empty_game();
    game.assets().insert("glow.frag", Shader::new(GLOW).unwrap());
    for look in looks {
        game.spawn((Transform::at(50.0, 50.0), Sprite::new("rgba.png"), look));
    }
    game.draw().draw_calls()
}

fn glow(amount: f32) -> Material {
    Material::new("glow.frag").texture("noise", "rgba.png").uniform("amount", amount)
}

#[test]
fn adding_and_flashing_cost_no_draw_call_and_other_blends_one_for_each_change() {
    use Blend::*;
    assert_eq!(draw_calls([Normal, Add, Normal, Add]), 1);
    assert_eq!(draw_calls([Color::RED, Color::BLUE].map(Flash::new)), 1);
    assert_eq!(draw_calls([Multiply, Multiply, Screen, Screen, Normal]), 3);
}

#[test]
fn equal_materials_share_a_draw_call() {
    assert_eq!(draw_calls([1.0; 500].map(glow)), 1);
    assert_eq!(draw_calls([1.0, 1.0, 0.5, 0.5, 1.0].map(glow)), 3);
}

#[test]
fn materials_out_of_sight_leave_room_for_those_in_sight() {
    let mut game = empty_game();
    game.assets().insert("glow.frag", Shader::new(GLOW).unwrap());
    game.assets().insert("rgba.png", Image::filled(2, 2, Color::RED));
    // A frame has room for 8,191, and the last two would share a call if they were drawn plainly.
    for number in 0..8200u16 {
        let x = if number < 8198 { -500.0 } else { 50.0 };
        game.spawn((Transform::at(x, 50.0), Sprite::new("rgba.png"), glow(number.into())));
    }
    assert_eq!(game.draw().draw_calls(), 2);
}

#[test]
fn a_missing_texture_is_logged_once_and_the_sprite_is_still_drawn() {
    let test = "effects::a_missing_texture_is_logged_once_and_the_sprite_is_still_drawn";
    assert_logs_once(test, &["nowhere.png"], || {
        assert_eq!(draw_calls([1.0; 3].map(|it| glow(it).texture("noise", "nowhere.png"))), 1);
    });
}

#[test]
fn a_texture_that_is_not_given_is_logged_once_with_the_fix() {
    let test = "effects::a_texture_that_is_not_given_is_logged_once_with_the_fix";
    assert_logs_once(test, &["glow.frag", ".texture(\"noise\""], || {
        draw_calls([Material::new("glow.frag"), Material::new("glow.frag")]);
    });
}

#[test]
fn a_misspelt_texture_is_logged_once_with_the_nearest() {
    let test = "effects::a_misspelt_texture_is_logged_once_with_the_nearest";
    assert_logs_once(test, &["glow.frag", "`nois`", "`noise`"], || {
        draw_calls([Material::new("glow.frag").texture("nois", "rgba.png")]);
    });
}

#[test]
fn a_materials_shader_on_a_camera_is_logged_once() {
    let test = "effects::a_materials_shader_on_a_camera_is_logged_once";
    assert_logs_once(test, &["glow.frag", "`void main()`"], || {
        draw_calls([Camera::default().shader("glow.frag")]);
    });
}

#[test]
fn a_flash_fades_in_its_time_and_then_goes() {
    let mut game = empty_game();
    let hurt = game.spawn(Flash::new(Color::RED).fading(4.0 * STEP));
    let lasting = game.spawn(Flash::new(Color::RED));
    let amounts = [(); 4].map(|()| {
        game.draw();
        game.world().get::<Flash>(hurt).map(|flash| flash.amount)
    });
    assert_eq!(amounts, [Some(0.75), Some(0.5), Some(0.25), None]);
    assert_eq!(game.world().get(lasting), Some(&Flash::new(Color::RED)));
}

#[test]
fn parallax_scrolls_by_its_factor_for_each_camera_and_takes_children_along() {
    let mut game = empty_game();
    for (x, left) in [(0.0, 0.0), (100.0, 0.5)] {
        game.spawn((Transform::at(x, 40.0), Camera::default().viewport(left, 0.0, 0.5, 1.0)));
    }
    let hills = game.spawn((square(0.0, 0.0), Parallax::new(0.25, 0.0)));
    game.spawn_child(hills, square(30.0, 0.0));
    let centers: Vec<Vec2> = game.quads().iter().map(|quad| quad.bounds().center()).collect();
    assert_eq!(centers, [200.0, 230.0, 600.0 - 25.0, 630.0 - 25.0].map(|x| vec2(x, 300.0)));
}

#[test]
fn a_repeating_sprite_covers_the_view_with_no_gap_wherever_the_camera_is() {
    let mut game = empty_game();
    let camera = game.spawn((Transform::default(), Camera::default()));
    let strip = Sprite::new("rgba.png").size(300.0, 20.0);
    game.spawn((Transform::default(), strip, Parallax::new(0.5, 1.0).repeat_x()));
    for x in [0.0, 130.0, -7770.0, 100_000.0] {
        game.world_mut().insert(camera, Transform::at(x, 0.0)).unwrap();
        let lefts: Vec<f32> = game.quads().iter().map(|quad| quad.bounds().x).collect();
        let first = (400.0 - 150.0 - x * 0.5).rem_euclid(300.0) - 300.0;
        let expected = (0..4).map(|copy| first + 300.0 * copy as f32).filter(|&left| left < 800.0);
        assert_eq!(lefts, expected.collect::<Vec<_>>(), "at {x}");
    }
}

#[test]
fn an_absurd_period_is_logged_once_and_the_rest_is_drawn() {
    let test = "effects::an_absurd_period_is_logged_once_and_the_rest_is_drawn";
    assert_logs_once(test, &["`Parallax`", "4096", "`period`"], || {
        let mut game = empty_game();
        for period in [1e-30, 0.0, f32::NAN] {
            let parallax = Parallax::default().repeat_x().period(period, 1.0);
            game.spawn((Transform::at(50.0, 50.0), Sprite::new("rgba.png"), parallax));
        }
        let plain = game.spawn(square(50.0, 50.0));
        assert_eq!(game.draw().entities(), [plain]);
    });
}

#[test]
fn every_effect_is_written_in_a_level_and_survives_a_save() {
    let mut first = empty_game();
    let level = r##"(entities: [(
        Blend: Screen, Opacity: 0.5, Visible: false,
        Flash: (color: "#ff0000", fade_time: 2), Parallax: (factor: (0.5, 0), repeat_y: true),
        Material: (shader: "glow.frag", uniforms: {"amount": 1}, textures: {"noise": "rgba.png"}),
    )])"##;
    first.world_mut().load(level).unwrap();
    let mut second = empty_game();
    second.world_mut().load(&first.world().save().unwrap()).unwrap();
    let effects =
        second.world().view::<(&Blend, &Opacity, &Visible, &Flash, &Parallax, &Material)>();
    let (flash, parallax) =
        (Flash::new(Color::RED).fading(2.0), Parallax::new(0.5, 0.0).repeat_y());
    let expected = (&Blend::Screen, &Opacity(0.5), &Visible(false), &flash, &parallax, &glow(1.0));
    assert_eq!(effects.single(), Some(expected));
}
