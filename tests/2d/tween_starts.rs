//! Tweens that name their start, and those that add their component.

use runaway::effects::{Flash, Opacity};

use crate::sheets::*;
use crate::stage::*;

fn halfway(tween: Tween) -> (Transform, Color) {
    let mut world = animated_world();
    let entity =
        world.spawn((Transform::at(99.0, 99.0), Shape::rect(1.0, 1.0, Color::BLUE), tween));
    world.update(0.5);
    (transform_of(&world, entity), world.get::<Shape>(entity).unwrap().color)
}

#[test]
fn each_kind_of_tween_starts_where_it_is_told() {
    let from = vec2(10.0, 20.0);
    assert_near(halfway(Tween::move_to(Vec2::ZERO, 1.0).starting_at(from)).0.position, 5.0, 10.0);
    assert_near(halfway(Tween::move_by(Vec2::ONE, 1.0).starting_at(from)).0.position, 10.5, 20.5);
    assert_near(halfway(Tween::scale_to(4.0, 1.0).starting_at(2.0)).0.scale, 3.0, 3.0);
    assert_eq!(halfway(Tween::rotate_to(4.0, 1.0).starting_at(2.0)).0.rotation, 3.0);
    assert_eq!(halfway(Tween::fade_to(1.0, 1.0).starting_at(0.5)).1, Color::BLUE.with_alpha(0.75));
    let field = Tween::field(|shape: &mut Shape| &mut shape.color, Color::BLACK, 1.0);
    assert_eq!(halfway(field.starting_at(Color::WHITE)).1, Color::rgb(0.5, 0.5, 0.5));
    let sequence = Tween::move_to(Vec2::ZERO, 1.0).then(Tween::wait(1.0));
    assert_near(halfway(sequence.starting_at(from)).0.position, 5.0, 10.0);
}

#[test]
fn a_flash_that_is_started_again_half_way_does_not_stay_red() {
    let mut world = animated_world();
    let entity = world.spawn(Sprite::default());
    for _ in 0..3 {
        world.tween(entity, Tween::color_to(Color::RED, 0.25).starting_at(Color::WHITE).yoyo());
        world.update(0.25);
        assert_eq!(world.get::<Sprite>(entity).unwrap().tint, Color::RED);
    }
    world.update(0.25);
    assert_eq!(world.get::<Sprite>(entity).unwrap().tint, Color::WHITE);
}

#[test]
fn a_file_writes_a_start_as_a_number_a_point_or_a_colour_and_a_save_keeps_it() {
    let cases = [
        ("ScaleTo(4, 4), from: 2", Tween::scale_to(4.0, 1.0).starting_at(2.0)),
        ("RotateTo(1), from: -0.5", Tween::rotate_to(1.0, 1.0).starting_at(-0.5)),
        ("MoveTo(0, 0), from: (8, 6)", Tween::move_to(Vec2::ZERO, 1.0).starting_at(vec2(8.0, 6.0))),
        (
            r##"ColorTo((0, 0, 0)), from: "#ff0000""##,
            Tween::color_to(Color::BLACK, 1.0).starting_at(Color::RED),
        ),
        (
            "ColorTo((0, 0, 0)), from: (1, 0, 0)",
            Tween::color_to(Color::BLACK, 1.0).starting_at(Color::RED),
        ),
        (
            "ColorTo((0, 0, 0)), from: (r: 1)",
            Tween::color_to(Color::BLACK, 1.0).starting_at(Color::RED),
        ),
    ];
    for (text, expected) in cases {
        let mut world = animated_world();
        world.load(&format!("(entities: [(Tween: (seconds: 1, action: {text}))])")).unwrap();
        world.resume(&world.save().unwrap()).unwrap();
        let loaded = world.view::<&Tween>().single().unwrap().clone();
        assert_eq!(halfway(loaded), halfway(expected), "{text}");
    }
}

#[test]
fn opacity_and_flash_are_added_if_missing_and_go_on_from_a_save() {
    let level = r#"(entities: [
        (Tween: (action: Group([(action: OpacityTo(0), seconds: 1), (action: FlashTo(1), seconds: 1)]))),
    ])"#;
    let mut world = animated_world();
    world.load(level).unwrap();
    let bare = only(world.entities());
    let tween = Tween::opacity_to(1.0, 1.0).with(Tween::flash_to(0.0, 1.0));
    let dressed = world.spawn((Opacity(0.5), Flash::new(Color::RED), tween));
    world.update(0.125);
    world.resume(&world.save().unwrap()).unwrap();
    world.update(0.125);

    let look =
        |entity| (*world.get::<Opacity>(entity).unwrap(), *world.get::<Flash>(entity).unwrap());
    assert_eq!(look(bare), (Opacity(0.75), Flash::new(Color::WHITE).amount(0.25)));
    assert_eq!(look(dressed), (Opacity(0.625), Flash::new(Color::RED).amount(0.75)));
}
