//! Watches and edits in a game with scenes.
#![cfg(any(debug_assertions, feature = "debug-tools"))]

use runaway::inspection::ValueId;

use crate::stage::*;

#[derive(Resource, Debug)]
struct Coins(u32);

#[update]
fn earn(coins: &mut Coins) {
    coins.0 += 1;
}

#[test]
fn a_watch_of_a_shared_resource_outlives_a_scene_on_top() {
    let mut game =
        setup().share(Coins(0)).headless(|world| _ = world.add_system(systems![earn])).unwrap();
    assert!(game.world().resource_ids().contains(&ValueId::resource::<Coins>()));
    game.world_mut().watch_resource::<Coins>().unwrap();
    game.draw();
    game.world_mut().resource_mut::<Scenes>().push_overlay(|world| {
        world.resource_mut::<Coins>().0 = 100;
    });
    for _ in 0..3 {
        game.draw();
    }
    game.world_mut().resource_mut::<Scenes>().pop();
    for _ in 0..3 {
        game.draw();
    }
    let reports = game.world().watch_reports();
    let (earned, others): (Vec<_>, Vec<_>) = reports
        .map(|it| format!("{}: {:?}", it.by, it.after))
        .partition(|line| line.starts_with("`earn`"));
    assert_eq!(earned[0], "`earn`: Some(\"Coins(1)\")");
    assert_eq!(others, ["code outside any function: Some(\"Coins(100)\")"]);
    assert!(earned.contains(&"`earn`: Some(\"Coins(101)\")".into()));
}

#[test]
fn each_field_of_a_built_in_value_reads_back_as_it_is_shown() {
    let mut game = empty_game();
    let entity = game.spawn((
        square(1.0, 2.0),
        Collider::rect(10.0, 10.0),
        Text::new("Hello, 3v1"),
        Tween::move_by(vec2(160.0, 0.0), 1.0),
    ));
    game.draw();
    let world = game.world_mut();
    assert!(world.is_editable(ValueId::component::<Transform>(entity)));
    let mut values = [world.component_ids(entity), world.resource_ids()].concat();
    values.retain(|&value| world.is_editable(value));
    for value in values {
        let fields = world.fields(value).unwrap();
        for field in &fields {
            world.set_field(value, field.name, &field.text).unwrap();
            assert_eq!(world.fields(value).unwrap(), fields);
        }
    }
}
