//! The 2D layer's types in files.

use crate::support::*;

fn scene(text: &str) -> Result<(World, Entity), LoadError> {
    let mut world = World::new();
    runaway::register_2d(&mut world);
    let entity = world.load(text)?.entities()[0];
    Ok((world, entity))
}

fn tint(written: &str) -> Result<Color, LoadError> {
    let (world, entity) = scene(&format!("(entities: [(Sprite: (tint: {written}))])"))?;
    Ok(world.get::<Sprite>(entity).unwrap().tint)
}

#[test]
fn omitted_fields_have_their_defaults() {
    let (world, entity) = scene(
        r#"(entities: [(Transform: (position: (4, 3)), Sprite: (image: "a.png"), Text: (string: "hi"),
            Shape: (form: Circle(2)), Camera: ())])"#,
    ).unwrap();
    assert_has(&world, entity, Transform::at(4.0, 3.0));
    assert_has(&world, entity, Sprite::new("a.png"));
    assert_has(&world, entity, Text::new("hi"));
    assert_has(&world, entity, Shape::circle(2.0, Color::WHITE));
    assert_has(&world, entity, Camera::default());
}

#[test]
fn a_colour_has_three_forms() {
    for written in ["(r: 1, g: 0, b: 1)", "(1, 0, 1)", "\"#ff00FF\""] {
        assert_eq!(tint(written), Ok(Color::rgb(1.0, 0.0, 1.0)));
    }
    for written in ["(r: 1, b: 1, a: 0.2)", "(1, 0, 1, 0.2)", "\"#ff00ff33\""] {
        assert_eq!(tint(written), Ok(Color::rgba(1.0, 0.0, 1.0, 0.2)));
    }
}

#[test]
fn a_bad_colour_shows_the_forms() {
    for written in ["\"red\"", "(1, 0)", "\"#ff00f\""] {
        assert_mentions(tint(written).unwrap_err(), &["Sprite", "#ff8000"]);
    }
}

#[test]
fn components_survive_a_save_with_handles_as_paths() {
    let (mut sprite, mut text) = (Sprite::new("forêt/lapin.png"), Text::new("a\n\"b\""));
    (sprite.anchor, sprite.source) = (Some(Vec2::X), Some(Rect::new(1.0, 2.0, 3.0, 4.0)));
    (text.font, text.wrap) = (Some("serif.ttf".into()), Some(80.0));
    let shape = Shape::polygon([Vec2::X, Vec2::Y, Vec2::ONE], Color::hex(0x123456)).outline(2.0);
    let mut world = World::new();
    runaway::register_2d(&mut world);
    world.spawn((sprite.clone(), text.clone(), shape.clone(), Layer::from(3)));
    let saved = world.save().unwrap();
    assert_mentions(&saved, &["image: \"forêt/lapin.png\"", "font: \"serif.ttf\""]);
    let (copy, entity) = scene(&saved).unwrap();
    assert_has(&copy, entity, sprite);
    assert_has(&copy, entity, text);
    assert_has(&copy, entity, shape);
    assert_has(&copy, entity, Layer::from(3));
}

#[test]
fn a_scene_saves_and_loads_a_registered_shared_resource() {
    let game = |wind| Game::new("Wind", 80, 60).share(Wind(wind)).register::<Wind>();
    let first = game(Vec3::X).headless(|world| _ = world.spawn(Transform::at(1.0, 2.0))).unwrap();
    let saved = first.world().save().unwrap();
    let mut second = game(Vec3::Y).headless(|world| _ = world.load(&saved).unwrap()).unwrap();
    second.step(0.1).unwrap();
    assert_eq!(second.world().resource::<Wind>(), &Wind(Vec3::X));
    assert_eq!(second.world().view::<&Transform>().single(), Some(&Transform::at(1.0, 2.0)));
}
