//! A component that names its plugin needs no `Game::with`.

use runaway::plugins::{Painter, Setup, Stage as FrameStage};

use crate::stage::*;

#[derive(Component)]
#[component(plugin = install)]
struct Fence;

#[derive(Component)]
#[component(plugin = install)]
struct Gate;

#[derive(Resource)]
struct Frames(u32);

#[derive(Resource, Default)]
struct Paddock(u32);

/// Three posts, each of which is y-sorted by itself.
fn install(setup: &mut Setup) {
    setup.share(Frames(0)).scene_resource::<Paddock>();
    setup.at(FrameStage::AfterUpdates, |world, _| world.resource_mut::<Frames>().0 += 1);
    setup.draw(|_: &Fence, painter: &mut Painter| {
        for number in [1, 3, 5] {
            let foot = vec2(50.0, f32::from(number) * 10.0);
            painter.sort_at(foot);
            painter.quad(Rect::from_center(foot, Vec2::ONE).corners(), shade(number));
        }
    });
}

fn frames(game: &Headless) -> Option<u32> {
    game.world().get_resource::<Frames>().map(|frames| frames.0)
}

#[test]
fn the_plugin_is_installed_once_in_the_frame_that_first_has_the_component() {
    let mut game = empty_game();
    game.draw();
    assert_eq!(frames(&game), None);
    game.spawn((Fence, Gate));
    assert_eq!(marks(game.draw()), [1, 3, 5]);
    game.draw();
    assert_eq!(frames(&game), Some(2));
}

#[test]
fn a_plugin_that_the_game_has_added_is_not_installed_again() {
    let mut game = setup().with(install).headless(|world| _ = world.spawn(Gate)).unwrap();
    game.draw();
    assert_eq!(frames(&game), Some(1));
}

#[test]
fn the_plugin_reaches_covered_scenes_and_later_ones() {
    let mut game = empty_game();
    game.scenes().push(|world: &mut World| _ = world.spawn(Gate));
    game.draw();
    game.scenes().push(|_: &mut World| {});
    for frame in 1..=3 {
        game.draw();
        assert!(game.world().get_resource::<Paddock>().is_some());
        assert_eq!(frames(&game), Some(frame));
        game.scenes().pop();
    }
}

#[test]
fn a_plugin_that_comes_late_keeps_the_games_resources_and_drawers() {
    let own_choices = |setup: &mut Setup| {
        setup.share(Frames(100)).draw(|_: &Fence, painter: &mut Painter| {
            painter.quad(Rect::new(9.0, 9.0, 1.0, 1.0).corners(), shade(7));
        });
    };
    let mut game = setup().with(own_choices).headless(|it| it.insert_resource(Paddock(4))).unwrap();
    game.spawn(Fence);
    assert_eq!(marks(game.draw()), [7]);
    assert_eq!(frames(&game), Some(101));
    assert_eq!(game.world().resource::<Paddock>().0, 4);
}

#[test]
fn the_parts_of_one_thing_are_y_sorted_among_other_entities() {
    let mut game = game(|world| world.insert_resource(YSorted::layers([0])));
    game.spawn(Fence);
    for number in [4, 2] {
        game.spawn((mark(number), Transform::at(50.0, f32::from(number) * 10.0)));
    }
    assert_eq!(marks(game.draw()), [1, 2, 3, 4, 5]);
}
