//! What a frame costs the GPU, in draw calls and texture memory.

use crate::stage::*;

const MEGABYTE: usize = 1 << 20;

fn sprites_in_turn(images: u32, sprites: usize) -> (Headless, Vec<Entity>) {
    let mut game = empty_game();
    let image =
        |n| game.assets().insert(format!("tile {n}"), Image::filled(32 + n, 32, Color::RED));
    let images: Vec<_> = (0..images).map(image).collect();
    let sprite = |&image| (Transform::at(400.0, 300.0), Sprite::new(image));
    let entities = game.world_mut().spawn_batch(images.iter().cycle().take(sprites).map(sprite));
    (game, entities)
}

#[test]
fn sprites_of_eight_images_in_turn_share_a_draw_call() {
    let (mut game, _) = sprites_in_turn(8, 10_000);
    let widths = game.draw().quads().map(|quad| quad.texels.unwrap().x);
    assert!(widths.eq((32..40).cycle().take(10_000)));
    assert_eq!(game.frame().draw_calls(), 1);
}

#[test]
fn twenty_thousand_sprites_are_all_drawn_in_order() {
    let (mut game, entities) = sprites_in_turn(1, 20_000);
    assert!(game.draw().entities() == entities);
    // 16-bit indices reach 16,384 quads.
    assert_eq!(game.frame().draw_calls(), 2);
}

#[test]
fn a_circle_of_5000_segments_is_drawn_whole() {
    let quads = quads_of(Shape::circle(250.0, Color::RED).segments(5000));
    let rim = quads.iter().flat_map(|quad| quad.corners).filter(|&at| at != vec2(400.0, 300.0));
    let mut rim = sorted(rim.map(|corner| corner.to_array().map(f32::to_bits)));
    rim.dedup();
    assert_eq!(rim.len(), 5000);
    assert_within(area(&quads), PI * 250.0 * 250.0, 20.0);
}

#[test]
fn shapes_between_sprites_cost_no_draw_call() {
    let (mut game, entities) = sprites_in_turn(2, 10);
    entities.iter().for_each(|&entity| game.world_mut().insert(entity, square(9.0, 9.0)).unwrap());
    assert_eq!((game.quads().len(), game.frame().draw_calls()), (20, 1));
}

#[test]
fn images_on_different_textures_keep_their_order_at_the_cost_of_draw_calls() {
    let mut game = empty_game();
    game.assets().insert("sky", Image::filled(4000, 2, Color::BLUE));
    let entities = ["rgba.png", "sky", "rgba.png"].map(|image| game.spawn(Sprite::new(image)));
    assert_eq!((game.draw().entities(), game.frame().draw_calls()), (entities.to_vec(), 3));
}

/// The most texture memory that the alphabet takes while `change` makes it 1 to 15 times as large.
fn peak_while_growing(change: fn(&mut Text, &mut Camera, f32)) -> usize {
    let mut game = empty_game();
    let alphabet = Text::new(('A'..='Z').chain('a'..='z').collect::<String>());
    let entity = game.spawn((Transform::default(), alphabet, Camera::default()));
    let frame = |frame: u16| {
        let mut view = game.world_mut().view_mut::<(&mut Text, &mut Camera)>();
        let (text, camera) = view.get_mut(entity).unwrap();
        change(text, camera, 1.0 + 14.0 * (f32::from(frame) / 400.0).powi(2));
        assert!(game.draw().quads().next().is_some());
        game.frame().texture_bytes()
    };
    (0..400).map(frame).max().unwrap()
}

#[test]
fn the_glyph_cache_stays_bounded_while_a_size_is_tweened() {
    let peak = peak_while_growing(|text, _, factor| text.size = 20.0 * factor);
    assert!(peak <= 16 * MEGABYTE, "{peak} bytes");
}

#[test]
fn the_glyph_cache_stays_bounded_while_a_camera_zooms() {
    let peak = peak_while_growing(|_, camera, factor| camera.zoom = factor);
    assert!(peak <= 16 * MEGABYTE, "{peak} bytes");
}
