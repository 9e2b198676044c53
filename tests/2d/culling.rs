//! What is out of sight costs nothing, and what is in sight is never missed.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use runaway::plugins::{Drawer, Painter, Setup, Stamp};

use crate::stage::*;

/// A square of this side.
#[derive(Component, Clone)]
struct Tile(f32);

#[derive(Component, Clone)]
struct Drift(Vec2);

#[derive(Component, Clone)]
struct Swell;

#[derive(Component, Clone)]
struct Tag;

#[derive(Clone, Default)]
struct Calls {
    draws: Arc<AtomicUsize>,
    bounds: Arc<AtomicUsize>,
}

impl Calls {
    /// Those of `draw` and of `bounds` in one frame.
    fn in_a_frame(&self, game: &mut Headless) -> (usize, usize) {
        game.draw();
        (self.draws.swap(0, Relaxed), self.bounds.swap(0, Relaxed))
    }
}

impl Drawer<Tile> for Calls {
    fn draw(&mut self, tile: &Tile, painter: &mut Painter) {
        self.draws.fetch_add(1, Relaxed);
        painter.quad(Rect::from_center(Vec2::ZERO, Vec2::splat(tile.0)).corners(), Color::WHITE);
    }

    fn bounds(&mut self, tile: &Tile, _: &mut Painter) -> Option<Rect> {
        self.bounds.fetch_add(1, Relaxed);
        Some(Rect::from_center(Vec2::ZERO, Vec2::splat(tile.0)))
    }
}

#[update]
fn drift(transform: &mut Transform, drift: &Drift) {
    transform.position += drift.0;
}

#[update(with(Swell))]
fn swell(tile: &mut Tile) {
    tile.0 = (tile.0 + 70.0) % 900.0;
}

fn counted_game() -> (Headless, Calls) {
    let calls = Calls::default();
    let drawer = calls.clone();
    let game = setup().with(move |setup: &mut Setup| _ = setup.draw(drawer));
    (game.headless(|world| _ = world.add_system(systems![drift, swell])).unwrap(), calls)
}

/// A row of 1,000 tiles, 100 apart, of which the first 8 are in sight.
fn long_row(game: &mut Headless) -> Vec<Entity> {
    let tile = |number: u16| (Transform::at(50.0 + f32::from(number) * 100.0, 50.0), Tile(10.0));
    game.world_mut().spawn_batch((0..1000).map(tile))
}

#[test]
fn still_things_out_of_sight_are_not_visited_while_others_move_and_change() {
    let (mut game, calls) = counted_game();
    long_row(&mut game);
    game.spawn((Transform::at(0.0, 300.0), Tile(10.0), Drift(Vec2::X), Swell));
    assert_eq!(calls.in_a_frame(&mut game), (1001, 0));
    assert_eq!(calls.in_a_frame(&mut game), (8 + 1, 1000));
    assert_eq!(calls.in_a_frame(&mut game), (8 + 1, 0));
}

#[test]
fn a_spawn_or_a_despawn_among_still_things_costs_only_its_own_row() {
    let (mut game, calls) = counted_game();
    let tiles = long_row(&mut game);
    calls.in_a_frame(&mut game);
    calls.in_a_frame(&mut game);
    game.world_mut().despawn(tiles[0]);
    assert_eq!(calls.in_a_frame(&mut game), (7, 1));
    game.spawn((Transform::at(50.0, 50.0), Tile(10.0)));
    assert_eq!(calls.in_a_frame(&mut game), (8, 1));
}

/// The tiles that touch the camera's view, in drawing order, worked out from the components alone.
fn expected(world: &World, camera: Entity) -> Vec<Entity> {
    let center = world.get::<Transform>(camera).unwrap().position;
    let view = Rect::from_center(center, vec2(800.0, 600.0));
    let lineage = |entity| std::iter::once(entity).chain(world.hierarchy().ancestors(entity));
    let is_seen = |&entity: &Entity| {
        let Some(tile) = world.get::<Tile>(entity) else { return false };
        let places = lineage(entity).filter_map(|entity| world.get::<Transform>(entity));
        let matrix = places.fold(Affine2::IDENTITY, |child, parent| parent.to_affine() * child);
        let size = matrix.transform_vector2(Vec2::splat(tile.0));
        world.is_active(entity) && Rect::from_center(matrix.translation, size).overlaps(&view)
    };
    let mut seen: Vec<Entity> = world.entities().into_iter().filter(is_seen).collect();
    seen.sort_by_key(|&entity| {
        lineage(entity).find_map(|entity| world.get::<Layer>(entity).copied()).unwrap_or_default()
    });
    seen
}

/// On whole numbers, so that the model's arithmetic is exact.
fn anywhere(random: &mut Random) -> Transform {
    Transform::at(random.range(-900..900) as f32, random.range(-900..900) as f32)
}

fn change_something(world: &mut World, tiles: &mut Vec<Entity>, random: &mut Random) {
    let tile = tiles[random.range(0..tiles.len())];
    let (place, side) = (anywhere(random), random.range(1..400) as f32 * 2.0);
    match random.range(0..16) {
        0 => tiles.push(world.spawn((place, Tile(side)))),
        1 => _ = world.despawn(tile),
        2 => _ = world.get_mut(tile).map(|own: &mut Transform| *own = place),
        3 => _ = world.get_mut(tile).map(|own: &mut Tile| own.0 = side),
        4 => _ = world.insert(tile, place.scaled(2.0)),
        5 => _ = world.view_mut::<&mut Tile>().get_mut(tile).map(|own| own.0 = side),
        6 => _ = world.remove::<Transform>(tile),
        7 => _ = world.insert(tile, Layer(random.range(-1..2))),
        8 => _ = world.set_parent(tile, tiles[random.range(0..tiles.len())]),
        9 => world.set_active(tile, !world.is_active(tile)),
        10 => {
            // It leaves its chunk, changes elsewhere, and comes back.
            world.set_active(tile, false);
            _ = world.insert(tile, (place, Tile(side)));
            world.set_active(tile, true);
        }
        11 => _ = world.insert(tile, Tag),
        12 => {
            world.remove::<Tile>(tile);
            _ = world.insert(tile, Tile(side));
        }
        13 => {
            for (entity, own) in world.view_mut::<(Entity, Option<&mut Transform>)>() {
                if let Some(own) = own.filter(|_| entity == tile) {
                    *own = place;
                }
            }
        }
        _ => {}
    }
}

#[test]
fn whatever_changes_the_frame_shows_what_a_plain_model_sees() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let (mut game, _) = counted_game();
        let camera = game.spawn((Transform::default(), Camera::default(), Drift(vec2(3.0, -2.0))));
        let mut tiles = Vec::new();
        for number in 0..320 {
            let tile = (anywhere(&mut random), Tile(20.0));
            tiles.push(match number % 8 {
                0 => game.spawn((tile, Drift(vec2(7.0, -5.0)))),
                1 => game.spawn((tile, Swell)),
                _ => game.spawn(tile),
            });
        }
        let mut past = game.world().snapshot().unwrap();
        for frame in 0..150 {
            match random.range(0..40) {
                0 => game.world_mut().restore(&past),
                1 => past = game.world().snapshot().unwrap(),
                2..16 => {}
                _ => change_something(game.world_mut(), &mut tiles, &mut random),
            }
            tiles.retain(|&tile| tile != camera);
            let drawn = game.draw().entities();
            assert_eq!(drawn, expected(game.world(), camera), "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn a_sprite_whose_image_grows_into_sight_is_drawn() {
    let mut game = empty_game();
    game.assets().insert("dot", Image::filled(2, 2, Color::RED));
    let dot = || (Transform::at(-100.0, 300.0), Sprite::new("dot"));
    game.world_mut().spawn_batch(std::iter::repeat_with(dot).take(100));
    for _ in 0..4 {
        assert_eq!(game.quads().len(), 0);
    }
    game.assets().insert("dot", Image::filled(202, 2, Color::RED));
    for _ in 0..4 {
        assert_eq!(game.quads().len(), 100);
    }
}

fn any_sprite(random: &mut Random) -> Sprite {
    let image = ["wide", "tall"][random.range(0..2)];
    let sprite = Sprite::new(image).flip_x(random.chance(0.5)).tint(shade(random.range(0..200)));
    match random.range(0..200) {
        0 => sprite.nine_slice(2).size(50.0, 50.0),
        1..50 => sprite.source(1.0, 2.0, 5.0, 6.0).anchor(Vec2::ONE),
        _ => sprite,
    }
}

#[update]
fn lend_sprites(_: &mut Sprite) {}

/// Sprites that are lent mutably in every frame are always drawn by their drawer, so they are the model.
#[test]
fn kept_pictures_give_the_quads_that_the_drawer_does() {
    let frames = |is_kept: bool| {
        let mut random = Random::new(5);
        let mut game = game_with(systems![drift]);
        if !is_kept {
            game.world_mut().add_system(systems![lend_sprites]);
        }
        game.assets().insert("wide", Image::filled(40, 10, Color::RED));
        game.assets().insert("tall", Image::filled(10, 90, Color::RED));
        let mut sprites = Vec::new();
        for number in 0..900 {
            let reach = if number < 600 { 250.0 } else { 600.0 };
            let offset = vec2(random.range(-reach..reach), random.range(-reach..reach));
            let place =
                Transform::from(vec2(400.0, 300.0) + offset).rotated(random.range(0..3) as f32);
            let layer = Layer(number / 400);
            sprites.push(game.spawn((place, any_sprite(&mut random), Drift(Vec2::ONE), layer)));
        }
        let frame = |number: u32| {
            let (world, sprite) = (game.world_mut(), sprites[random.range(0..sprites.len())]);
            match number % 12 {
                2 => _ = world.despawn(sprite),
                3 => {
                    _ = world.spawn((
                        Transform::default(),
                        any_sprite(&mut random),
                        Drift(Vec2::ONE),
                        Layer(0),
                    ))
                }
                4 => _ = world.insert(sprite, runaway::effects::Opacity(0.5)),
                5 => _ = world.set_parent(sprite, sprites[0]),
                7 => _ = world.insert(sprite, any_sprite(&mut random)),
                9 => _ = game.assets().insert("wide", Image::filled(number, 10, Color::RED)),
                _ => {}
            }
            game.quads()
        };
        (0..24).map(frame).collect::<Vec<_>>()
    };
    assert!(frames(true) == frames(false));
}

#[test]
fn a_drawer_that_has_given_its_stamp_is_not_asked_again() {
    struct Stamper(Calls);

    impl Drawer<Tile> for Stamper {
        fn draw(&mut self, tile: &Tile, painter: &mut Painter) {
            self.0.draw(tile, painter);
        }

        fn stamp(&mut self, tile: &Tile, painter: &mut Painter) -> Option<Stamp> {
            self.0.bounds.fetch_add(1, Relaxed);
            let area = Rect::from_center(Vec2::ZERO, Vec2::splat(tile.0));
            Some(Stamp::new(painter.white(), area, Color::WHITE, None))
        }
    }

    let calls = Calls::default();
    let drawer = Stamper(calls.clone());
    let mut game =
        setup().with(|setup: &mut Setup| _ = setup.draw(drawer)).headless(|_| {}).unwrap();
    long_row(&mut game);
    for expected in [(1000, 0), (0, 1000), (0, 0)] {
        assert_eq!(calls.in_a_frame(&mut game), expected);
        assert_eq!(game.frame().quads().count(), 8);
    }
}
