//! Text that appears letter by letter.

use runaway::text::Span;

use crate::sheets::*;
use crate::stage::*;
use crate::text_fonts::*;

fn shown(world: &World, entity: Entity) -> usize {
    world.get::<Text>(entity).unwrap().letters_shown()
}

#[test]
fn a_word_starts_on_the_line_where_it_will_end() {
    let drawn = |letters| drawn_bars(bars("ab "), in_bars("aa bbb").wrap(32.0).reveal(letters));
    assert_eq!(drawn(0), NOTHING);
    assert_eq!(drawn(3), ["11"]);
    assert_eq!(drawn(4), ["11", "2"]);
}

#[test]
fn no_letter_of_a_centred_text_moves_as_more_appear() {
    let text = Text::new("abcdefg").wrap(50.0);
    let all = quads_of(text.clone());
    for letters in 0..=7 {
        assert_eq!(quads_of(text.clone().reveal(letters)), all[..letters]);
    }
}

#[test]
fn a_letter_is_a_grapheme_cluster_or_an_icon() {
    let text = Text::new("e\u{301}🇳🇿👩\u{200d}🚀\r\n").span(Span::icon("a.png")).span(" x");
    assert_eq!(text.letter_count(), 7);
    assert_eq!(drawn_bars(bars("e\u{301}"), in_bars("e\u{301}e").reveal(1)), ["12"]);
}

#[test]
fn a_typewriter_has_the_same_speed_at_any_frame_rate() {
    for frames in [1, 7, 60, 144] {
        let mut world = animated_world();
        let line = world.spawn(Text::new("a".repeat(50)).typewriter(30.0));
        (0..frames).for_each(|_| world.update(1.0 / frames as f32));
        assert_eq!(shown(&world, line), 30, "in {frames} frames");
    }
}

#[test]
fn a_typewriter_runs_on_the_clock_of_animation() {
    let mut world = World::new();
    let animation = runaway::add_animation(&mut world);
    let line = world.spawn(Text::new("a".repeat(50)).typewriter(10.0));
    world.clock_mut(animation).unwrap().set_time_scale(0.5);
    world.update(1.0);
    assert_eq!(shown(&world, line), 5);
    world.clock_mut(animation).unwrap().set_paused(true);
    world.update(1.0);
    assert_eq!(shown(&world, line), 5);
}

#[test]
fn typing_ends_with_the_last_letter_or_a_skip() {
    let mut world = animated_world();
    let lines = [(); 2].map(|()| world.spawn(Text::new("abcd").typewriter(1.0)));
    let are_typing = |world: &World| lines.map(|line| world.get::<Text>(line).unwrap().is_typing());
    world.update(3.5);
    assert_eq!(are_typing(&world), [true, true]);
    world.get_mut::<Text>(lines[0]).unwrap().skip_typing();
    assert_eq!(are_typing(&world), [false, true]);
    world.update(0.5);
    assert_eq!(are_typing(&world), [false, false]);
    assert!(!Text::new("abcd").is_typing());
}

#[test]
fn words_that_are_added_later_are_typed_too() {
    let mut world = animated_world();
    let line = world.spawn(Text::new("ab").typewriter(1.0));
    world.update(100.0);
    world.get_mut::<Text>(line).unwrap().string.push_str("cdef");
    world.update(1.0);
    assert_eq!(shown(&world, line), 3);
}

#[test]
fn retyping_starts_again_with_the_same_look() {
    let mut text = Text::new("old").span("er").size(9.0).typewriter(5.0);
    text.skip_typing();
    text.retype("new");
    assert_eq!(text, Text::new("new").size(9.0).typewriter(5.0));
}

#[test]
fn an_absurd_speed_shows_all_or_nothing() {
    for (speed, letters) in [(1e30, 3), (f32::INFINITY, 3), (f32::NAN, 3), (-1e30, 0)] {
        let mut world = animated_world();
        let line = world.spawn(Text::new("abc").typewriter(speed));
        world.update(0.1);
        assert_eq!(shown(&world, line), letters, "at {speed}");
    }
}

#[test]
fn a_restored_typewriter_goes_on_from_where_it_was() {
    let (mut game, _) = game_showing(bars("a"), in_bars("aaaaaa").typewriter(1.0 / STEP));
    game.draw();
    let past = game.world().snapshot().unwrap();
    for _ in 0..2 {
        assert_eq!([(); 2].map(|()| game.quads().len()), [2, 3]);
        game.world_mut().restore(&past);
    }
}
