//! What a running game asks of the allocator. It is a binary of its own, since it replaces the
//! allocator.
#![cfg(feature = "2d")]

mod heap;

use heap::BYTES;
use runaway::prelude::*;

const IMAGES: [&str; 3] = ["a", "b", "c"];

#[derive(Component)]
struct FramesLeft(u32);

#[update]
fn emit(world: &mut World) {
    for (layer, image) in (0..).zip(IMAGES) {
        let place = Transform::at(400.0, world.resource_mut::<Random>().range(100.0..500.0));
        let spark = world.spawn((place, Sprite::new(image), Layer(layer), FramesLeft(20)));
        let trail = world.spawn((Transform::at(5.0, 0.0), Sprite::new(image)));
        world.set_parent(trail, spark).unwrap();
    }
}

#[update]
fn expire(entity: Entity, left: &mut FramesLeft, commands: &mut Commands) {
    left.0 -= 1;
    if left.0 == 0 {
        commands.despawn(entity);
    }
}

#[update]
fn count(text: &mut Text, time: &Time) {
    text.string = format!("Frame {:04}", time.tick());
    text.size = 20.0 + (time.tick() % 7) as f32;
}

fn sparks(world: &mut World) {
    for name in IMAGES {
        world.resource_mut::<Assets>().insert(name, Image::filled(8, 8, Color::RED));
    }
    world.insert_resource(Random::new(1));
    world.insert_resource(YSorted::layers([1]));
    world.add_system(systems![expire, emit, count]);
    world.spawn((Transform::at(400.0, 50.0), Text::new("")));
    // A hash table that is over half full may double once under churn, at any time. A burst of
    // twice the load gets that over with.
    (0..20).for_each(|_| emit(world));
}

#[test]
fn a_minute_of_sprites_and_changing_text_keeps_memory_flat() {
    let mut game = Game::new("Sparks", 800, 600).headless(sparks).unwrap();
    let mut play = |seconds: u32| {
        for _ in 0..seconds * 60 {
            game.tap(Key::Space).step(1.0 / 60.0).unwrap();
        }
        assert_eq!(game.frame().entities().len(), 20 * 2 * IMAGES.len() + 1);
        (BYTES.get(), game.frame().texture_bytes())
    };
    let (heap, textures) = play(15);
    let (later_heap, later_textures) = play(60);
    assert_eq!(later_textures, textures);
    // That is less than one byte a frame.
    assert!(later_heap - heap < 60 * 60, "the heap grew from {heap} to {later_heap} bytes");
}
