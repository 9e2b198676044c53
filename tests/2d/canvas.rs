//! `#[draw]` functions and what they draw on.

use crate::stage::*;

fn dab(canvas: &mut Canvas, number: u8) {
    canvas.rect(vec2(50.0, 50.0), Vec2::ONE, shade(number));
}

#[draw]
fn health(canvas: &mut Canvas, hp: &Hp) {
    dab(canvas, hp.0 as u8);
}

#[draw]
fn on_zero(canvas: &mut Canvas) {
    dab(canvas, 100);
}

#[draw(layer = 5)]
fn on_five(canvas: &mut Canvas) {
    dab(canvas, 105);
}

#[draw(layer = -1)]
fn below_zero(canvas: &mut Canvas) {
    dab(canvas, 99);
}

#[test]
fn a_function_with_components_draws_at_each_entitys_place_in_the_order() {
    let mut game = game_with(systems![health]);
    game.spawn((Hp(4), Layer(1)));
    game.spawn((mark(0), Hp(1)));
    game.spawn(mark(2));
    game.spawn(Hp(3));
    assert_eq!(marks(game.draw()), [0, 1, 2, 3, 4]);
}

#[test]
fn a_function_without_components_draws_once_on_top_of_its_layer() {
    let mut game = game_with(systems![on_five, on_zero, below_zero]);
    for (number, layer) in [(0, 0), (1, 0), (5, 5), (6, 6)] {
        game.spawn((mark(number), Layer(layer)));
    }
    assert_eq!(marks(game.draw()), [99, 0, 1, 100, 5, 105, 6]);
}

#[test]
fn the_layer_option_overrides_an_entitys_own() {
    #[draw(layer = 9, with(Enemy))]
    fn label(canvas: &mut Canvas) {
        dab(canvas, 9);
    }
    let mut game = game_with(systems![label]);
    game.spawn((mark(0), Enemy));
    game.spawn((mark(8), Layer(8)));
    assert_eq!(marks(game.draw()), [0, 8, 9]);
}

#[test]
fn an_inactive_entity_runs_no_draw_function() {
    let mut game = game_with(systems![health]);
    let [asleep, _] = numbered(game.world_mut());
    game.world_mut().set_active(asleep, false);
    assert_eq!(marks(game.draw()), [1]);
}

#[test]
fn a_paused_list_still_draws_and_a_removed_one_does_not() {
    let mut game = empty_game();
    let list = game.world_mut().add_system(systems![on_zero, health]);
    game.spawn(Hp(1));
    game.world_mut().clock_mut(list).unwrap().set_paused(true);
    assert_eq!(marks(game.draw()), [1, 100]);
    game.world_mut().remove_system(list);
    assert_eq!(game.quads(), []);
}

#[test]
fn functions_run_for_each_camera_that_shows_their_layer() {
    #[draw]
    fn each(canvas: &mut Canvas, _: &Hp) {
        note!("each {:?}", canvas.camera().unwrap());
    }
    #[draw(layer = 5)]
    fn once(canvas: &mut Canvas) {
        note!("once {:?}", canvas.camera().unwrap());
    }
    let mut game = game_with(systems![each, once]);
    game.spawn(Hp(1));
    let all = game.spawn((Transform::default(), Camera::default()));
    let low = game.spawn((Transform::default(), Camera::default().ignore_layers([5])));
    let high = game.spawn((Transform::default(), Camera::default().only_layers([5])));
    let expected = [("each", all), ("once", all), ("each", low), ("once", high)];
    assert_eq!(game.notes(STEP), expected.map(|(name, camera)| format!("{name} {camera:?}")));
}

#[test]
fn the_canvas_is_in_world_coordinates() {
    let mut game = game_with(systems![health]);
    game.spawn((Transform::at(7.0, 7.0).scaled(9.0), Hp(1)));
    game.spawn((Transform::at(40.0, 60.0), Camera::default().zoom(2.0)));
    assert_rect(only(game.quads()).bounds(), [419.0, 279.0, 2.0, 2.0]);
}

#[test]
fn the_canvas_draws_what_the_components_would() {
    #[draw]
    fn everything(canvas: &mut Canvas) {
        let at = vec2(400.0, 300.0);
        canvas.rect(at, vec2(20.0, 10.0), Color::RED);
        canvas.circle(at, 30.0, Color::GREEN);
        canvas.line(at, at + vec2(30.0, 0.0), 2.0, Color::BLUE);
        canvas.sprite(at, Sprite::new("rgba.png"));
        canvas.text(at, "Hé");
    }
    let expected = [
        quads_of(Shape::rect(20.0, 10.0, Color::RED)),
        quads_of(Shape::circle(30.0, Color::GREEN)),
        quads_of(Shape::line(Vec2::ZERO, vec2(30.0, 0.0), 2.0, Color::BLUE)),
        quads_of(Sprite::new("rgba.png")),
        quads_of(Text::new("Hé")),
    ];
    let looks = |quads: Vec<DrawnQuad>| -> Vec<_> {
        quads.iter().map(|quad| (quad.corners, quad.color, quad.texels)).collect()
    };
    assert_eq!(looks(game_with(systems![everything]).quads()), looks(expected.concat()));
}

#[test]
fn a_direct_call_of_macroquad_takes_its_place_but_does_not_run_without_a_window() {
    #[draw]
    fn direct(canvas: &mut Canvas) {
        dab(canvas, 1);
        canvas.macroquad(|| note!("called"));
        dab(canvas, 2);
    }
    let mut game = game_with(systems![direct]);
    assert_eq!(game.notes(STEP), NOTHING);
    assert_eq!((game.frame().draw_calls(), marks(game.frame())), (3, vec![1, 2]));
}

#[test]
fn a_draw_function_can_read_assets_and_places() {
    #[draw(with(Enemy))]
    fn outline(canvas: &mut Canvas, entity: Entity, places: &Placements, assets: &Assets) {
        let size = assets.get::<Image>("rgba.png").unwrap().size().as_vec2();
        canvas.rect(places.position(entity).unwrap(), size, Color::RED);
    }
    let mut game = game_with(systems![outline]);
    game.assets().load::<Image>("rgba.png");
    let parent = game.spawn(Transform::at(100.0, 100.0));
    game.spawn_child(parent, (Transform::at(8.0, 4.0), Enemy));
    assert_rect(only(game.quads()).bounds(), [100.0, 100.0, 16.0, 8.0]);
}
