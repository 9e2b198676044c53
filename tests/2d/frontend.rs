//! What the core offers a renderer or an input layer, used with no 2D layer at all.

use runaway::{DrawFunction, decode_text};

use crate::stage::*;

#[draw(without(Frozen))]
fn each(hp: &Hp) {
    note!("hp {}", hp.0);
}

#[draw(layer = -3)]
fn once() {
    note!("once");
}

#[derive(Resource)]
struct NewFrames(u64);

#[update]
fn report(frames: &NewFrames) {
    note!("{}", frames.0);
}

fn observed(list: SystemList) -> (World, SystemId) {
    let mut world = World::new();
    world.insert_resource(NewFrames(1));
    world.observe_new_frames(|frames: &mut NewFrames, count| frames.0 = count);
    let list = world.add_system(list);
    (world, list)
}

#[test]
fn a_world_never_runs_its_draw_functions() {
    assert_eq!(notes(|| world_with(systems![once]).update(1.0)), NOTHING);
}

#[test]
fn draw_functions_are_listed_in_system_order() {
    let world = world_with(systems![each, report].with(systems![once].priority(1)));
    let describe = |function: &DrawFunction| (function.layer(), function.is_per_entity());
    let listed: Vec<_> = world.draw_functions().iter().map(describe).collect();
    assert_eq!(listed, [(Some(-3), false), (None, true)]);
}

#[test]
fn a_draw_function_visits_and_runs_for_only_the_entities_that_match() {
    let mut world = world_with(systems![each]);
    let all @ [plain, frozen, asleep, dead] = numbered(&mut world);
    world.insert(frozen, Frozen).unwrap();
    world.set_active(asleep, false);
    world.despawn(dead);
    let (function, mut visited) = (world.draw_functions().remove(0), Vec::new());
    function.for_each_match(&world, |entity| visited.push(entity));
    assert_eq!(visited, [plain]);
    assert_eq!(notes(|| all.map(|entity| function.run(&mut world, Some(entity)))), ["hp 0"]);
}

#[test]
fn a_draw_function_does_nothing_in_another_world_or_once_removed() {
    let mut world = World::new();
    let list = world.add_system(systems![once]);
    let function = world.draw_functions().remove(0);
    assert_eq!(notes(|| function.run(&mut world, None)), ["once"]);
    assert_eq!(notes(|| function.run(&mut world_with(systems![once]), None)), NOTHING);
    world.remove_system(list);
    assert_eq!(notes(|| function.run(&mut world, None)), NOTHING);
}

#[test]
fn an_observer_is_told_how_many_frames_are_new_to_each_tick() {
    let (mut world, _) = observed(systems![report].fixed_step(0.25));
    assert_eq!(notes(|| [0.0, 0.0, 0.5, 0.25].map(|dt| world.update(dt))), ["3", "0", "1"]);
}

#[test]
fn between_updates_one_frame_is_new() {
    let (mut world, _) = observed(systems![report].fixed_step(0.25));
    world.update(0.5);
    assert_eq!(world.resource::<NewFrames>().0, 1);
}

#[test]
fn frames_that_a_list_began_paused_are_never_new_to_it() {
    let (mut world, list) = observed(systems![report].fixed_step(0.25));
    let frame = |paused| {
        world.clock_mut(list).unwrap().set_paused(paused);
        world.update(0.25);
    };
    assert_eq!(notes(|| [false, true, true, false].map(frame)), ["1", "1"]);
}

#[test]
fn stopped_fixed_ticks_are_dropped_and_other_lists_go_on() {
    #[update]
    fn count(score: &mut Score) {
        score.0 += 1;
        note!("fixed");
    }
    #[update]
    fn plain() {
        note!("plain");
    }
    let mut world = world_with(systems![count].fixed_step(0.125));
    world.add_system(systems![plain]);
    world.insert_resource(Score(0));
    world.stop_fixed_ticks_while(|score: &Score| score.0 == 2);
    assert_eq!(notes(|| world.update(1.0)), ["fixed", "fixed", "plain"]);
    world.insert_resource(Score(10));
    assert_eq!(notes(|| world.update(0.125)), ["fixed", "plain"]);
}

#[test]
fn with_resource_lends_a_resource_beside_the_world() {
    let mut world = World::new();
    world.insert_resource(Score(1));
    let was_missing = world.with_resource(|world, score: &mut Score| {
        score.0 += 1;
        world.get_resource::<Score>().is_none()
    });
    assert_eq!((was_missing, world.resource()), (true, &Score(2)));
}

#[test]
fn with_resource_puts_it_back_after_a_panic() {
    let mut world = World::new();
    world.insert_resource(Score(1));
    assert_panics(&["oops"], || world.with_resource(|_, _: &mut Score| panic!("oops")));
    assert_eq!(world.get_resource(), Some(&Score(1)));
}

#[test]
fn with_resource_names_one_that_is_missing() {
    assert_panics(&["Score"], || World::new().with_resource(|_, _: &mut Score| ()));
}

#[test]
fn roots_are_the_entities_with_children_and_no_parent() {
    let mut world = World::new();
    let [first, middle, leaf, second, only_child, _] = numbered(&mut world);
    for (child, parent) in [(only_child, second), (leaf, middle), (middle, first)] {
        world.set_parent(child, parent).unwrap();
    }
    assert_eq!(world.hierarchy().roots(), [first, second]);
    world.despawn(only_child);
    world.remove_parent(middle);
    assert_eq!(world.hierarchy().roots(), [middle]);
}

#[test]
fn text_reads_the_same_in_each_encoding_that_can_be_told() {
    let text = "é😀\r\nok";
    let marked = format!("\u{feff}{text}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in
        [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        assert_eq!(decode_text(&bytes).unwrap(), text);
    }
}

#[test]
fn bytes_that_are_not_text_give_the_place_of_the_first_bad_one() {
    let place = |bytes| decode_text(bytes).map_err(|error| (error.line, error.column));
    assert_eq!(place(b"one\r\n\xc3\xa9t\xe9"), Err((2, 3)));
    assert_eq!(place(b"\xff\xfea\0\0\xd8b\0"), Err((1, 2)));
    assert_eq!(place(b"\xff\xfea\0b"), Err((1, 2)));
    assert_eq!(place(b"o\0k\0"), Err((1, 1)));
}
