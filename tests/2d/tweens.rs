//! Tweens, on an entity that starts at the origin.

use crate::sheets::*;
use crate::stage::*;

fn to_x(x: f32, seconds: f32) -> Tween {
    Tween::move_to(vec2(x, 0.0), seconds)
}

fn by_x(x: f32, seconds: f32) -> Tween {
    Tween::move_by(vec2(x, 0.0), seconds)
}

fn start(bundle: impl Bundle) -> (World, Entity) {
    let mut world = animated_world();
    let entity = world.spawn((Transform::default(), bundle));
    (world, entity)
}

/// Its x after each of these frames.
fn xs<const N: usize>(tween: Tween, frames: [f32; N]) -> [f32; N] {
    let (mut world, entity) = start(tween);
    frames.map(|dt| {
        world.update(dt);
        transform_of(&world, entity).position.x
    })
}

/// The ends in each of these frames.
fn ends<const N: usize>(tween: Tween, frames: [f32; N]) -> [String; N] {
    let (mut world, _) = start(tween);
    frames.map(|dt| notes(|| world.update(dt)).join(", "))
}

#[test]
fn a_transform_changes_from_what_it_was() {
    let mut world = animated_world();
    let from = Transform::at(10.0, 20.0).rotated(1.0).scaled(2.0);
    let to = Tween::move_to(vec2(20.0, 0.0), 1.0).with(Tween::rotate_to(9.0, 1.0));
    let by = Tween::move_by(vec2(20.0, 0.0), 1.0).with(Tween::rotate_by(9.0, 1.0));
    let [to, by] = [to.with(Tween::scale_to(4.0, 1.0)), by].map(|tween| world.spawn((from, tween)));
    world.update(0.5);
    assert_eq!(transform_of(&world, to), Transform::at(15.0, 10.0).rotated(5.0).scaled(3.0));
    assert_eq!(transform_of(&world, by), Transform::at(20.0, 20.0).rotated(5.5).scaled(2.0));
}

#[test]
fn a_colour_changes_in_each_part() {
    let tween = Tween::color_to(Color::rgba(0.0, 0.5, 1.0, 0.0), 1.0);
    let (mut world, entity) = start((Shape::rect(1.0, 1.0, Color::WHITE), tween));
    world.update(0.5);
    assert_eq!(world.get::<Shape>(entity).unwrap().color, Color::rgba(0.5, 0.75, 1.0, 0.5));
}

#[test]
fn a_fade_takes_each_look_from_its_own_opacity() {
    let sprite = Sprite::default().tint(Color::rgba(1.0, 1.0, 1.0, 0.5));
    let (mut world, entity) =
        start((sprite, Shape::rect(1.0, 1.0, Color::RED), Tween::fade_to(0.0, 1.0)));
    world.update(0.5);
    assert_eq!(world.get::<Sprite>(entity).unwrap().tint.a, 0.25);
    assert_eq!(world.get::<Shape>(entity).unwrap().color.a, 0.5);
}

#[test]
fn an_easing_bends_the_progress() {
    assert_eq!(xs(to_x(16.0, 1.0).ease(Ease::QuadIn), [0.25, 0.25]), [1.0, 4.0]);
}

#[test]
fn an_easing_on_a_sequence_bends_the_time_of_the_whole() {
    let tween = by_x(8.0, 1.0).then(by_x(80.0, 1.0)).ease(Ease::QuadIn);
    assert_eq!(xs(tween, [1.0, 0.5]), [4.0, 18.0]);
}

#[test]
fn a_delay_starts_it_late() {
    assert_eq!(xs(to_x(8.0, 1.0).delay(0.5), [0.25, 0.5, 0.75]), [0.0, 2.0, 8.0]);
}

#[test]
fn a_delayed_tween_starts_from_the_value_at_its_start() {
    let (mut world, entity) = start(to_x(8.0, 1.0).delay(1.0));
    world.update(0.5);
    world.get_mut::<Transform>(entity).unwrap().position.x = 4.0;
    world.update(1.0);
    assert_eq!(transform_of(&world, entity).position.x, 6.0);
}

#[test]
fn a_sequence_carries_leftover_time_over() {
    assert_eq!(xs(to_x(8.0, 1.0).then(to_x(0.0, 1.0)), [0.75, 0.5]), [6.0, 6.0]);
}

#[test]
fn a_frame_longer_than_the_tween_ends_exactly_on_the_target() {
    assert_eq!(xs(to_x(1e7, 0.1).then(to_x(0.1, 0.3).ease(Ease::ElasticOut)), [50.0]), [0.1]);
}

#[test]
fn frames_that_add_up_to_its_length_end_it() {
    for rate in [30, 50, 60, 144] {
        let (mut world, _) = start(to_x(1.0, 1.0));
        let ends = notes(|| (0..rate).for_each(|_| world.update(1.0 / rate as f32)));
        assert_eq!(ends, ["tween "], "at {rate} Hz");
    }
}

#[test]
fn the_end_comes_once() {
    assert_eq!(ends(to_x(8.0, 1.0).named("go"), [0.5, 9.0, 9.0]), ["", "tween go", ""]);
}

#[test]
fn a_tween_of_no_time_ends_on_its_target_at_once() {
    for seconds in [0.0, -1.0, f32::NAN] {
        assert_eq!(xs(to_x(8.0, seconds), [0.0]), [8.0]);
        assert_eq!(ends(to_x(8.0, seconds).forever(), [0.0, 1.0]), ["tween ", ""]);
    }
}

#[test]
fn members_of_no_time_take_their_turn() {
    let jumps = [by_x(1.0, 0.0), Tween::group([]), by_x(8.0, 1.0), by_x(100.0, 0.0)];
    assert_eq!(xs(Tween::sequence(jumps), [0.0, 0.5, 0.5]), [1.0, 5.0, 109.0]);
}

#[test]
fn a_repeat_starts_from_the_same_value_and_skips_the_delay() {
    assert_eq!(xs(by_x(8.0, 1.0).delay(1.0).repeat(2), [1.5, 0.75, 9.0]), [4.0, 2.0, 8.0]);
}

#[test]
fn a_yoyo_comes_back() {
    assert_eq!(xs(to_x(8.0, 1.0).yoyo(), [0.75, 0.25, 0.75, 9.0]), [6.0, 8.0, 2.0, 0.0]);
}

#[test]
fn an_endless_tween_keeps_its_place_after_a_day() {
    assert_eq!(xs(to_x(8.0, 1.0).yoyo().forever(), [86_400.0, 0.125]), [0.0, 1.0]);
}

#[test]
fn a_group_lasts_as_long_as_its_longest_member() {
    let tween = Tween::wait(2.0).with(to_x(8.0, 1.0)).then(to_x(0.0, 1.0));
    assert_eq!(xs(tween, [1.5, 0.75]), [8.0, 6.0]);
}

#[test]
fn named_members_end_in_order_before_the_whole() {
    let tween = Tween::sequence([Tween::wait(1.0).named("a"), Tween::wait(0.0).named("b")]);
    assert_eq!(ends(tween.named("all"), [9.0]), ["tween a, tween b, tween all"]);
}

#[test]
fn a_member_does_not_end_again_on_the_way_back() {
    let inner = Tween::sequence([Tween::wait(1.0).named("a"), Tween::wait(1.0)]);
    let tween = Tween::sequence([inner, Tween::wait(1.0)]).yoyo();
    assert_eq!(ends(tween, [2.5, 1.0, 1.0, 1.0]), ["tween a", "", "", ""]);
}

#[test]
fn a_member_ends_in_each_repeat_however_long_the_frame() {
    let steps = || Tween::sequence([Tween::wait(0.5).named("a"), Tween::wait(0.5)]);
    for tween in [steps().repeat(4), steps().yoyo().repeat(4)] {
        assert_eq!(ends(tween, [99.0]), ["tween a, tween a, tween a, tween a, tween "]);
    }
}

#[test]
fn a_field_of_any_component_can_change() {
    let zoom = Tween::field(|camera: &mut Camera| &mut camera.zoom, 5.0, 1.0);
    let (mut world, entity) = start((Camera::default(), zoom));
    let zooms = [0.25, 0.25, 9.0].map(|dt| {
        world.update(dt);
        world.get::<Camera>(entity).unwrap().zoom
    });
    assert_eq!(zooms, [2.0, 3.0, 5.0]);
}

#[test]
fn a_custom_tween_is_given_the_eased_progress() {
    let tween = Tween::custom(|_: &mut Hp, t| note!("{t}"), 1.0).ease(Ease::QuadIn);
    let (mut world, _) = start((Hp(0), tween));
    assert_eq!(notes(|| [0.5, 9.0, 9.0].map(|dt| world.update(dt))), ["0.25", "1", "tween "]);
}

#[test]
fn a_tween_of_a_missing_component_still_ends() {
    let tween =
        Tween::custom(|hp: &mut Hp, _| hp.0 = 1, 1.0).with(Tween::color_to(Color::RED, 1.0));
    assert_eq!(ends(tween, [1.0]), ["tween "]);
}

fn three_at_once() -> (World, Entity) {
    let (mut world, entity) = start(to_x(8.0, 1.0).named("move"));
    world.tween(entity, Tween::rotate_to(4.0, 2.0).named("turn"));
    world.tween(entity, Tween::scale_to(9.0, 4.0).named("grow"));
    world.update(0.5);
    (world, entity)
}

#[test]
fn several_on_one_entity_run_each_by_itself() {
    let (mut world, entity) = three_at_once();
    assert_eq!(notes(|| world.update(1.5)), ["tween move", "tween turn"]);
    world.update(1.0);
    assert_eq!(transform_of(&world, entity), Transform::at(8.0, 0.0).rotated(4.0).scaled(7.0));
}

#[test]
fn cancelling_by_name_stops_only_that_one() {
    let (mut world, entity) = three_at_once();
    world.cancel_tween(entity, "turn");
    world.update(9.0);
    assert_eq!(transform_of(&world, entity), Transform::at(8.0, 0.0).rotated(1.0).scaled(9.0));
}

#[test]
fn cancelled_tweens_send_no_event() {
    let (mut world, entity) = three_at_once();
    world.cancel_tweens(entity);
    assert_eq!(notes(|| world.update(9.0)), NOTHING);
}

#[test]
fn finished_tweens_leave_their_entity() {
    let (mut world, entity) = three_at_once();
    world.update(9.0);
    assert!(world.get::<Tween>(entity).is_none() && world.get::<Tweens>(entity).is_none());
}

#[test]
fn a_despawn_comes_after_the_event() {
    #[on_event]
    fn last_words(_: &TweenEnded, hp: &Hp) {
        note!("hp {}", hp.0);
    }
    let (mut world, entity) = start((Hp(3), Tween::wait(1.0).despawn()));
    world.add_system(systems![last_words]);
    assert_eq!(sorted_notes(|| world.update(1.0)), ["hp 3", "tween "]);
    assert_eq!(world.get::<Hp>(entity), None);
}

#[test]
fn a_tween_dies_with_its_entity() {
    let (mut world, entity) = three_at_once();
    world.despawn(entity);
    world.tween(entity, Tween::wait(1.0));
    assert_eq!(notes(|| world.update(9.0)), NOTHING);
}

#[test]
fn nothing_ends_after_a_despawn() {
    let tween = Tween::wait(1.0).named("a").despawn().then(Tween::wait(1.0).named("b"));
    assert_eq!(ends(tween, [9.0]), ["tween a"]);
}

#[test]
fn a_listener_can_start_the_next_tween() {
    #[on_event]
    fn go_on(_: &TweenEnded, entity: Entity, commands: &mut Commands) {
        commands.tween(entity, by_x(8.0, 1.0));
    }
    let (mut world, entity) = start(Tweens::from_iter([by_x(8.0, 1.0)]));
    world.add_system(systems![go_on]);
    (0..5).for_each(|_| world.update(0.5));
    assert_eq!(transform_of(&world, entity).position.x, 20.0);
}

#[test]
fn a_tween_that_a_listener_starts_waits_for_the_next_frame() {
    #[on_event]
    fn go_on(ended: &TweenEnded, entity: Entity, commands: &mut Commands) {
        if ended.name == "first" {
            commands.tween(entity, by_x(8.0, 1.0));
        }
    }
    let (mut world, entity) = start(by_x(8.0, 1.0).named("first"));
    world.add_system(systems![go_on]);
    (0..3).for_each(|_| world.update(0.5));
    assert_eq!(transform_of(&world, entity).position.x, 12.0);
}
