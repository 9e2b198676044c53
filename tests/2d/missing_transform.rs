//! The warning about a `Position` that stands where a `Transform` is needed.

use runaway::motion::Position;

use crate::sheets::*;
use crate::stage::*;

const SOMEWHERE: Position = Position(vec3(40.0, 30.0, 0.0));

fn circle() -> Shape {
    Shape::circle(5.0, Color::RED)
}

fn run_frames(game: &mut Headless, frames: u32) {
    for _ in 0..frames {
        game.draw();
    }
}

#[test]
fn a_shape_with_a_position_and_no_transform_is_logged_once() {
    let test = "missing_transform::a_shape_with_a_position_and_no_transform_is_logged_once";
    assert_logs_once(test, &["`Position`", "`Shape`", "drawing reads `Transform`"], || {
        let mut game = empty_game();
        for _ in 0..3 {
            game.spawn((circle(), SOMEWHERE));
            run_frames(&mut game, 20);
        }
    });
}

#[test]
fn each_component_that_needs_a_place_is_named_by_the_second_frame() {
    let test = "missing_transform::each_component_that_needs_a_place_is_named_by_the_second_frame";
    fn play(component: impl Bundle) {
        run_frames(&mut game(|world| _ = world.spawn((component, SOMEWHERE))), 2);
    }
    if child_role().is_some() {
        play(Sprite::default());
        play(Text::new("a"));
        play(Collider::circle(5.0));
        play(Camera::default());
        play(Shape::polygon([vec2(0.0, -9.0), vec2(5.0, 5.0), vec2(-5.0, 5.0)], Color::RED));
        return;
    }
    let log = run_child(test, "logger");
    let named: Vec<_> = log.lines().filter_map(|line| line.split('`').nth(1)).collect();
    assert_eq!(named, ["Sprite", "Text", "Collider", "Camera", "Shape"]);
}

#[test]
fn a_games_own_position_is_found_among_many_entities_that_need_none() {
    #[derive(Component)]
    struct Position;

    let test =
        "missing_transform::a_games_own_position_is_found_among_many_entities_that_need_none";
    assert_logs_once(test, &["`Position`", "`Collider`", "collision reads `Transform`"], || {
        let mut game = empty_game();
        game.world_mut().spawn_batch((0..100).map(|_| Sprite::default()));
        game.spawn((Collider::circle(5.0), Position));
        // It is among 101, of which a search in every 16th frame inspects 32.
        run_frames(&mut game, 4 * 16);
    });
}

#[test]
fn entities_that_rightly_have_no_transform_are_not_logged() {
    #[update(with(Enemy), without(Transform))]
    fn place(entity: Entity, commands: &mut Commands) {
        commands.insert(entity, Transform::default());
    }

    #[late_update]
    fn spawn_unplaced(commands: &mut Commands) {
        commands.spawn((Sprite::default(), SOMEWHERE, Enemy));
    }

    if child_role().is_none() {
        let test = "missing_transform::entities_that_rightly_have_no_transform_are_not_logged";
        assert_eq!(run_child(test, "logger"), "");
        return;
    }
    let mut game = game_with(systems![place, spawn_unplaced]);
    game.spawn(SOMEWHERE);
    game.spawn(circle());
    game.spawn((Camera::hud([1]), SOMEWHERE));
    game.spawn((Shape::line(vec2(40.0, 30.0), vec2(90.0, 30.0), 1.0, Color::RED), SOMEWHERE));
    let parent = game.spawn((Transform::at(9.0, 9.0), circle(), SOMEWHERE));
    game.spawn_child(parent, (circle(), SOMEWHERE));
    run_frames(&mut game, 40);
}
