//! Transforms, parents, and reading an entity's place in the world.

use crate::stage::*;

#[test]
fn a_transform_scales_then_turns_clockwise_then_moves() {
    let place = Transform::at(100.0, 200.0).rotated(FRAC_PI_2).scaled(vec2(2.0, 3.0));
    let quad = only(quads_of((place, Shape::rect(10.0, 4.0, Color::RED))));
    // The top left corner (−5, −2) is scaled to (−10, −6), and turned to (6, −10).
    assert_near(quad.corners[0], 106.0, 190.0);
    assert_rect(quad.bounds(), [94.0, 190.0, 12.0, 20.0]);
}

#[test]
fn a_child_is_moved_turned_and_scaled_by_each_ancestor() {
    let mut game = empty_game();
    let root = game.spawn(Transform::at(100.0, 100.0).rotated(FRAC_PI_2).scaled(2.0));
    let arm = game.spawn_child(root, Transform::at(10.0, 0.0).rotated(FRAC_PI_2));
    game.spawn_child(arm, square(5.0, 0.0));
    assert_rect(only(game.quads()).bounds(), [80.0, 110.0, 20.0, 20.0]);
}

#[test]
fn an_entity_without_a_transform_passes_its_parents_on() {
    let mut game = empty_game();
    let root = game.spawn(Transform::at(100.0, 50.0));
    let group = game.spawn_child(root, ());
    game.spawn_child(group, square(1.0, 2.0));
    assert_near(only(game.quads()).bounds().center(), 101.0, 52.0);
}

#[test]
fn a_child_follows_its_parent_in_the_same_frame() {
    #[late_update(with(Enemy))]
    fn advance(transform: &mut Transform) {
        transform.position.x += 30.0;
    }
    let mut game = game_with(systems![advance]);
    let root = game.spawn((Transform::at(100.0, 100.0), Enemy));
    game.spawn_child(root, square(0.0, 0.0));
    assert_near(only(game.quads()).bounds().center(), 130.0, 100.0);
}

#[test]
fn a_change_of_parent_shows_in_the_next_frame_drawn() {
    let mut game = empty_game();
    let [first, second] = [100.0, 200.0].map(|x| game.spawn(Transform::at(x, 0.0)));
    let child = game.spawn_child(first, square(10.0, 10.0));
    game.draw();
    game.world_mut().set_parent(child, second).unwrap();
    assert_near(only(game.quads()).bounds().center(), 210.0, 10.0);
    game.world_mut().remove_parent(child);
    assert_near(only(game.quads()).bounds().center(), 10.0, 10.0);
}

#[test]
fn any_function_can_read_a_place_in_the_world_from_the_first_frame() {
    #[update(with(Enemy))]
    fn report(entity: Entity, placements: &Placements) {
        let (position, rotation) = (placements.position(entity), placements.rotation(entity));
        note!("{} {:.2}", position.unwrap().round(), rotation.unwrap());
    }
    let mut game = game(|world| {
        world.add_system(systems![report]);
        let root = world.spawn(Transform::at(100.0, 100.0).rotated(FRAC_PI_2));
        let child = world.spawn((Transform::at(10.0, 0.0).rotated(0.5), Enemy));
        world.set_parent(child, root).unwrap();
    });
    assert_eq!(game.notes(STEP), ["[100, 110] 2.07"]);
}

#[test]
fn a_dead_or_inactive_entity_has_no_place() {
    let mut game = empty_game();
    let [dead, asleep] = [1.0, 2.0].map(|x| game.spawn(Transform::at(x, 0.0)));
    let child = game.spawn_child(asleep, Transform::default());
    game.draw();
    game.world_mut().despawn(dead);
    game.world_mut().set_active(asleep, false);
    let heir = game.spawn(Transform::at(3.0, 0.0));
    game.draw();
    let placements = game.world().resource::<Placements>();
    let places = [dead, asleep, child, heir].map(|entity| placements.position(entity));
    assert_eq!(places, [None, None, None, Some(vec2(3.0, 0.0))]);
}

#[test]
fn a_chain_100_000_deep_is_placed() {
    let mut world = World::new();
    let chain = world.spawn_batch((0..100_000).map(|_| Transform::at(1.0, 0.0)));
    chain.windows(2).for_each(|pair| world.set_parent(pair[0], pair[1]).unwrap());
    assert_eq!(Placements::of(&world).position(chain[0]), Some(vec2(100_000.0, 0.0)));
}
