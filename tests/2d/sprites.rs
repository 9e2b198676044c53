//! Where a sprite lands. Its image here is 16×8, and its entity is at (400, 300).

use crate::stage::*;

fn sprite() -> Sprite {
    Sprite::new("rgba.png")
}

fn drawn(sprite: Sprite) -> DrawnQuad {
    only(quads_of(sprite))
}

#[test]
fn a_sprite_is_centred_at_the_size_of_its_image() {
    let quad = drawn(sprite());
    let corners = [vec2(392.0, 296.0), vec2(408.0, 296.0), vec2(408.0, 304.0), vec2(392.0, 304.0)];
    assert_eq!((quad.corners, quad.texels), (corners, Some(uvec2(16, 8))));
}

#[test]
fn a_sprite_is_untinted_unless_it_has_a_tint() {
    assert_eq!(drawn(sprite()).color, [255; 4]);
    assert_eq!(drawn(sprite().tint(Color::rgba(1.0, 0.2, 0.0, 0.6))).color, [255, 51, 0, 153]);
}

#[test]
fn the_anchor_sits_at_the_position() {
    assert_rect(drawn(sprite().anchor(Vec2::ZERO)).bounds(), [400.0, 300.0, 16.0, 8.0]);
    assert_rect(drawn(sprite().anchor(vec2(0.25, 1.0))).bounds(), [396.0, 292.0, 16.0, 8.0]);
}

#[test]
fn a_sprite_turns_around_its_anchor() {
    let turned = Transform::at(400.0, 300.0).rotated(FRAC_PI_2);
    let quad = only(quads_of((turned, sprite().anchor(Vec2::ZERO))));
    assert_rect(quad.bounds(), [392.0, 300.0, 8.0, 16.0]);
}

#[test]
fn flips_mirror_a_sprite_where_it_stands() {
    let [a, b, c, d] =
        [vec2(400.0, 300.0), vec2(416.0, 300.0), vec2(416.0, 308.0), vec2(400.0, 308.0)];
    let flipped = |x, y| drawn(sprite().anchor(Vec2::ZERO).flip_x(x).flip_y(y)).corners;
    assert_eq!(flipped(true, false), [b, a, d, c]);
    assert_eq!(flipped(false, true), [d, c, b, a]);
    assert_eq!(flipped(true, true), [c, d, a, b]);
}

#[test]
fn a_size_stretches_the_whole_image() {
    let quad = drawn(sprite().size(100.0, 20.0));
    assert_eq!(
        (quad.bounds(), quad.texels),
        (Rect::new(350.0, 290.0, 100.0, 20.0), Some(uvec2(16, 8)))
    );
}

#[test]
fn a_source_shows_a_part_at_its_own_size() {
    let quad = drawn(sprite().source(8.0, 2.0, 6.0, 4.0));
    assert_eq!(
        (quad.bounds(), quad.texels),
        (Rect::new(397.0, 298.0, 6.0, 4.0), Some(uvec2(6, 4)))
    );
}

#[test]
fn what_a_source_has_outside_the_image_is_left_empty() {
    assert_rect(drawn(sprite().source(12.0, 0.0, 8.0, 8.0)).bounds(), [396.0, 296.0, 4.0, 8.0]);
    assert_rect(drawn(sprite().source(-6.0, 0.0, 8.0, 8.0)).bounds(), [402.0, 296.0, 2.0, 8.0]);
    assert_eq!(quads_of(sprite().source(16.0, 0.0, 8.0, 8.0)), []);
}

#[test]
fn a_sprite_of_no_image_draws_nothing_and_is_no_error() {
    let mut game = game(|world| _ = world.spawn((Transform::at(9.0, 9.0), Sprite::default())));
    assert_eq!((game.quads().len(), game.assets().errors().len()), (0, 0));
}

#[test]
fn colours_have_the_bytes_that_their_names_say() {
    assert_eq!(Color::RED.to_bytes(), [255, 0, 0, 255]);
    assert_eq!(Color::hex(0x12abef).to_bytes(), [0x12, 0xab, 0xef, 255]);
    assert_eq!(Color::rgb(2.0, -1.0, 0.2).to_bytes(), [255, 0, 51, 255]);
}

#[test]
fn a_hex_colour_with_an_opacity_is_refused() {
    assert_panics(&["0xRRGGBB", "with_alpha"], || Color::hex(0xff00_00ff));
}
