//! Snapshots of a game's scene.

use runaway::{ContactEnded, ContactStarted};

use crate::stage::*;

#[on_event]
fn touch(_: &ContactStarted, _: &Tween) {
    note!("started");
}

#[on_event]
fn part(_: &ContactEnded, _: &Tween) {
    note!("ended");
}

#[test]
fn tweens_contacts_and_what_is_drawn_go_back() {
    let mut game = game_with(systems![collide, touch, part].fixed_step(STEP));
    let tween = Tween::move_by(vec2(160.0, 0.0), 1.0);
    let mover = game.spawn((square(0.0, 0.0), Collider::rect(10.0, 10.0), tween));
    game.spawn((square(25.0, 0.0), Collider::rect(10.0, 10.0)));
    // It moves 10 pixels a frame, and a frame's contacts are those of the frame before.
    let frames =
        |game: &mut Headless, count| (0..count).flat_map(|_| game.notes(STEP)).collect::<Vec<_>>();
    assert_eq!(frames(&mut game, 3), ["started"]);
    let past = game.world().snapshot().unwrap();
    for _ in 0..2 {
        assert_eq!(frames(&mut game, 3), ["ended"]);
        assert_eq!(game.world().get::<Transform>(mover).unwrap().position.x, 60.0);
        game.world_mut().restore(&past);
        assert_eq!(game.world().resource::<Placements>().position(mover), Some(vec2(30.0, 0.0)));
    }
}

#[test]
fn an_animation_goes_on_from_its_old_frame() {
    let mut game = empty_game();
    game.assets().insert("strip", Image::filled(8, 1, Color::WHITE));
    let bunny = game.spawn((
        Sprite::new("strip").grid(Grid::new(1, 1)),
        Animation::new(Clip::frames(0..8).fps(16.0)),
    ));
    let frame_after_a_step = |game: &mut Headless| {
        game.draw();
        game.world().get::<Sprite>(bunny).unwrap().frame
    };
    frame_after_a_step(&mut game);
    let past = game.world().snapshot().unwrap();
    for _ in 0..2 {
        assert_eq!([(); 2].map(|()| frame_after_a_step(&mut game)), [2.into(), 3.into()]);
        game.world_mut().restore(&past);
    }
}

#[test]
fn shared_resources_are_left_alone() {
    #[derive(Resource)]
    struct Coins(u32);
    let mut game = setup().share(Coins(0)).headless(|_| {}).unwrap();
    let past = game.world().snapshot().unwrap();
    game.press(Key::Space).draw();
    game.world_mut().resource_mut::<Coins>().0 = 5;
    game.world_mut().restore(&past);
    assert_eq!(game.world().resource::<Coins>().0, 5);
    assert!(game.world().resource::<Input>().down(Key::Space));
}

#[test]
fn a_restore_in_every_frame_loses_no_press_of_a_fixed_list() {
    #[update]
    fn jump(input: &Input) {
        if input.pressed(Key::Space) {
            note!("jump");
        }
    }
    let mut game = game_with(systems![jump].fixed_step(4.0 * STEP));
    let mut jumps = Vec::new();
    for frame in 0..12 {
        if frame == 1 {
            game.tap(Key::Space);
        }
        jumps.extend(game.notes(STEP));
        let now = game.world().snapshot().unwrap();
        game.world_mut().restore(&now);
    }
    assert_eq!(jumps, ["jump"]);
}

#[test]
fn a_list_held_by_its_condition_does_not_get_the_presses_later() {
    #[update]
    fn jump(input: &Input) {
        note!("{}", input.pressed(Key::Space));
    }
    let mut game = game_with(systems![jump].run_if(|score: &Score| score.0 > 0));
    game.world_mut().insert_resource(Score(0));
    assert_eq!(game.tap(Key::Space).notes(STEP), NOTHING);
    game.world_mut().insert_resource(Score(1));
    assert_eq!(game.notes(STEP), ["false"]);
}

#[test]
fn ids_that_are_issued_again_are_drawn_in_their_new_spawn_order() {
    let mut game = empty_game();
    let past = game.world().snapshot().unwrap();
    let first = game.spawn(square(1.0, 0.0));
    let second = game.spawn(square(2.0, 0.0));
    game.draw();

    game.world_mut().restore(&past);
    game.world_mut().commands(|commands| {
        // The inner spawn gets the later id, and happens first.
        commands.run(move |world| assert_eq!(world.spawn(square(2.0, 0.0)), second));
        assert_eq!(commands.spawn(square(1.0, 0.0)), first);
    });
    let drawn: Vec<_> = game.quads().iter().map(|quad| quad.entity).collect();
    assert_eq!(drawn, [Some(second), Some(first)]);
}
