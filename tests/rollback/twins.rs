//! How the scene shows the simulation.

use runaway::controls::Devices;
use runaway::maps::*;
use runaway::physics::{Body, move_bodies};
use runaway::prelude::*;
use runaway::rollback::*;

use crate::pair::*;

#[derive(Component, Clone, Copy, PartialEq, Debug)]
struct Shot(usize);

fn alone(rollback: Rollback<Pad>) -> Headless {
    start(rollback, Players::sync_test([Devices::ANY]))
}

#[test]
fn a_twin_stays_with_its_entity_when_a_rollback_gives_that_another_id() {
    #[update]
    fn shoot(pad: &Pad, seat: &Seat, commands: &mut Commands) {
        if pad.act.pressed() {
            commands.spawn(Shot(seat.0));
        }
    }
    let rules = |world: &mut World| {
        spawn_players(world);
        Ok(systems![shoot])
    };
    let mut games = pair(|| Rollback::new(rules).show::<Shot>());
    run_to(&mut games[0], 3);
    run_to(games[0].tap(Key::Space), 5);
    let twin = games[0].world().view::<(Entity, &Shot)>().single().unwrap().0;
    games[0].world_mut().insert(twin, Layer(7)).unwrap();

    // This shot turns out to have come first, and takes the id.
    games[1].tap(Key::Space);
    confirm(&mut games, 10);
    let scene = games[0].world();
    assert_eq!(scene.view::<&Shot>().iter().count(), 2);
    assert_eq!((scene.get(twin), scene.get(twin)), (Some(&Shot(0)), Some(&Layer(7))));
}

#[test]
fn a_twin_follows_its_entitys_parent_components_active_flag_and_death() {
    #[derive(Resource, Clone)]
    struct Family([Entity; 2]);

    #[update]
    fn change(family: &Family, time: &Time, commands: &mut Commands) {
        let [parent, child] = family.0;
        match time.tick() {
            1 => commands.remove::<Shot>(child),
            2 => commands.set_active(parent, false),
            3 => commands.remove_parent(child),
            _ => commands.despawn(parent),
        }
    }
    let rules = |world: &mut World| {
        let parent = world.spawn(Transform::default());
        let child = world.spawn_child(parent, (Transform::default(), Shot(0)));
        world.insert_resource(Family([parent, child]));
        Ok(systems![change])
    };
    let mut game = alone(Rollback::new(rules).show::<Shot>().show_resource::<Family>());
    let [parent, child] =
        game.world().resource::<Family>().0.map(|it| session(&game).twin(it).unwrap());
    let states = [0, 1, 2, 3, 4].map(|tick| {
        run_to(&mut game, tick);
        let scene = game.world();
        let has_parent = scene.parent(child) == Some(parent);
        [scene.has::<Shot>(child), scene.is_active(child), has_parent, scene.contains(parent)]
    });
    let expected = [[1, 1, 1, 1], [0, 1, 1, 1], [0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 0, 0]];
    assert_eq!(states.map(|state| state.map(u8::from)), expected);
}

#[test]
fn a_smooth_twin_and_a_tween_move_evenly_while_every_tick_is_rolled_back() {
    #[update]
    fn walk(place: &mut Transform) {
        place.position.x += 4.0;
    }
    let mut game = alone(Rollback::new(|world| {
        world.spawn((Transform::default(), Smooth::default()));
        Ok(systems![walk])
    }));
    let twin = game.world().view::<(Entity, &Transform)>().single().unwrap().0;
    let slide = Tween::move_to(vec2(240.0, 0.0), 1.0).ease(Ease::Linear);
    let cloud = game.world_mut().spawn((Transform::default(), slide));
    for frame in 1..=100 {
        game.step(TICK / 4.0).unwrap();
        let x = |entity| game.world().get::<Transform>(entity).unwrap().position.x;
        // The twin is one tick behind.
        assert!((x(twin) - (frame as f32 - 4.0).max(0.0)).abs() < 0.01, "frame {frame}");
        assert!((x(cloud) - frame as f32).abs() < 0.01, "frame {frame}");
    }
    assert_eq!(session(&game).rollbacks(), 25 - 8);
}

#[test]
fn a_body_lands_on_a_map_in_a_sync_test_and_the_scene_draws_the_map() {
    let rules = |world: &mut World| {
        let mut tiles = TileMap::new("maps/tiles.png", Grid::new(16, 16)).solid([0]);
        tiles.set(ivec2(0, 4), 0);
        world.spawn((Transform::default(), tiles));
        let body = Body::default().gravity(900.0);
        world.spawn((Seat(0), Transform::at(8.0, 0.0), Collider::rect(8.0, 8.0), body));
        Ok(systems![move_bodies])
    };
    let mut game = alone(Rollback::new(rules).show::<TileMap>());
    run_to(&mut game, 40);
    let (_, place) = game.world().view::<(&Seat, &Transform)>().single().unwrap();
    assert!((place.position.y - 60.0).abs() < 0.1, "{place:?}");
    assert_eq!(game.frame().quads().count(), 1);
}

#[test]
fn the_rules_can_load_a_map_from_the_games_assets() {
    let rules = |world: &mut World| {
        world.load_map("maps/meadow.tmx")?;
        Ok(systems![move_bodies])
    };
    let mut game = alone(Rollback::new(rules).show::<TileMap>());
    run_to(&mut game, 12);
    assert!(game.frame().quads().count() > 0);
}
