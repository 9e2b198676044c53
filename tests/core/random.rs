//! The seeded random source.

use runaway::serde::Deserialize;
use runaway::serde::de::value::{Error, MapDeserializer};
use std::collections::BTreeMap;

use crate::support::*;

/// The start of what PCG32's reference program prints for seed 42 and stream 54.
const REFERENCE: [u32; 3] = [0xa15c02b7, 0x7b47f409, 0xba1d3330];

/// Holds that `draw` gives just these outcomes, each within five standard deviations of its share.
#[track_caller]
fn assert_even<T: Ord + std::fmt::Debug>(outcomes: &[T], mut draw: impl FnMut(&mut Random) -> T) {
    let (mut random, mut counts) = (Random::new(1), BTreeMap::new());
    for _ in 0..2500 * outcomes.len() {
        *counts.entry(draw(&mut random)).or_insert(0) += 1;
    }
    assert!(
        counts.keys().eq(outcomes) && counts.values().all(|count| (2250..2750).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn a_seed_gives_the_reference_output_of_pcg32() {
    let mut random = Random::new(42);
    assert_eq!([random.u32(), random.u32(), random.u32()], REFERENCE);
}

#[test]
fn a_saved_source_goes_on_where_it_stopped() {
    let saved = MapDeserializer::<_, Error>::new([("seed", 42u64), ("drawn", 2)].into_iter());
    let mut restored = Random::deserialize(saved).unwrap();
    let mut original = Random::new(42);
    original.u64();
    assert_eq!(restored, original);
    assert_eq!(restored.u32(), REFERENCE[2]);
}

#[test]
fn whole_ranges_are_even_and_keep_their_bounds() {
    assert_even(&[-1, 0, 1], |random| random.range(-1..2));
    assert_even(&[253, 254, 255], |random| random.range(253..=255u8));
    assert_even(&[false, true], |random| random.range(i64::MIN..=i64::MAX) < 0);
}

#[test]
fn floats_are_even_and_keep_their_bounds() {
    assert_even(&[0, 1, 2, 3], |random| (random.f32() * 4.0).floor() as i32);
    assert_even(&[0, 1, 2, 3], |random| (random.f64() * 4.0).floor() as i32);
    assert_even(&[-2, -1, 0], |random| random.range(-2.0..1.0f32).floor() as i32);
}

#[test]
fn an_empty_range_panics() {
    let end = 3;
    assert_panics(&["3..3"], || Random::new(0).range(3..end));
}

#[test]
fn chance_follows_its_probability() {
    assert_even(&[false, true], |random| random.chance(0.5));
    assert_even(&[(false, true)], |random| (random.chance(0.0), random.chance(1.0)));
}

#[test]
fn pick_is_even_and_finds_nothing_in_nothing() {
    assert_even(&['a', 'b', 'c'], |random| *random.pick(&['a', 'b', 'c']).unwrap());
    assert_eq!(Random::new(0).pick::<u8>(&[]), None);
}

#[test]
fn every_shuffle_is_as_likely_as_another() {
    assert_even(&[[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]], |random| {
        let mut items = [1, 2, 3];
        random.shuffle(&mut items);
        items
    });
}

#[test]
fn directions_are_of_unit_length_and_go_every_way() {
    assert_even(&[0, 1, 2, 3], |random| {
        let direction = random.direction();
        assert!(direction.is_normalized());
        direction.is_negative_bitmask()
    });
}

#[test]
fn each_fork_is_its_own_source() {
    let mut random = Random::new(42);
    let (mut first, mut second) = (random.fork(), random.fork());
    assert_eq!(first, Random::new(42).fork());
    assert_ne!(first.u64(), second.u64());
}

// The manual promises a seed's numbers for ever, so nothing below may be changed. The values are
// those that `tests/fixtures/random.py` prints.

/// Holds what seed 7 gives, and the `u32` that follows, which shows how much the draws used up.
#[track_caller]
fn assert_draws<T: PartialEq + std::fmt::Debug>(
    mut draw: impl FnMut(&mut Random) -> T,
    expected: &[T],
    next: u32,
) {
    let mut random = Random::new(7);
    let drawn: Vec<T> = expected.iter().map(|_| draw(&mut random)).collect();
    assert_eq!(drawn, expected);
    assert_eq!(random.u32(), next, "the draws used up another amount of the sequence");
}

#[test]
fn seeds_keep_their_values() {
    assert_eq!(Random::default().u32(), 1203932051);
    assert_eq!(Random::new(0).u32(), 1203932051);
    assert_eq!(Random::new(u64::MAX).u32(), 290611831);
}

#[test]
fn u32_and_u64_keep_their_values() {
    assert_draws(Random::u32, &[2757016003, 1815248828, 428590333], 3076943330);
    assert_draws(Random::u64, &[7796434353119345091, 13215370974423926013], 3106683480);
}

#[test]
fn f32_and_f64_keep_their_values() {
    assert_draws(Random::f32, &[0.64191777, 0.4226455, 0.099788904], 3076943330);
    assert_draws(Random::f64, &[0.4226455531646306, 0.7164066960336148], 3106683480);
}

#[test]
fn ranges_of_every_integer_type_keep_their_values() {
    macro_rules! assert_dice {
        ($($T:ty),*) => {$(
            let dice: [$T; 12] = [4, 5, 6, 3, 1, 6, 4, 1, 2, 2, 3, 2];
            assert_draws(|random| random.range(1..=6), &dice, 3773697799);
            assert_draws(|random| random.range(1..7), &dice, 3773697799);
        )*};
    }
    assert_dice!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
    assert_draws(|random| random.range(-100..100_i8), &[95, 88, -12, 42, 33, -45], 2820164379);
}

#[test]
fn the_narrowest_and_widest_ranges_keep_their_values() {
    assert_draws(|random| random.range(5..=5), &[5, 5], 428590333);
    // One more number in the range, and each try takes 64 bits.
    let end = 1_u64 << 32;
    assert_draws(|random| random.range(0..end), &[2757016003, 1815248828], 428590333);
    assert_draws(|random| random.range(0..=end), &[2757016003, 428590333, 302003568], 3414179134);
    let any = [-1426937683735430717, 3991998937569150205];
    assert_draws(|random| random.range(i64::MIN..=i64::MAX), &any, 3106683480);
}

#[test]
fn ranges_of_floats_keep_their_values() {
    let singles: [f32; 3] = [5.5239725, 2.7830687, -1.2526387];
    assert_draws(|random| random.range(-2.5..10.0), &singles, 3076943330);
    assert_draws(|random| random.range(-2.5..=10.0), &singles, 3076943330);
    let doubles: [f64; 2] = [2.7830694145578825, 6.455083700420186];
    assert_draws(|random| random.range(-2.5..10.0), &doubles, 3106683480);
    assert_draws(|random| random.range(-2.5..=10.0), &doubles, 3106683480);
}

#[test]
fn chance_keeps_its_values() {
    let outcomes = [false, false, true, false, false, false, false, false];
    assert_draws(|random| random.chance(0.4), &outcomes, 2361626935);
    // A certain outcome takes a draw too.
    assert_draws(|random| random.chance(0.0), &[false; 8], 2361626935);
    assert_draws(|random| random.chance(1.0), &[true; 8], 2361626935);
}

#[test]
fn pick_keeps_its_values() {
    assert_draws(|random| *random.pick(b"abcde").unwrap(), b"decadabb", 1650258330);
    assert_draws(|random| random.pick::<u8>(&[]), &[None], 2757016003);
}

#[test]
fn shuffle_keeps_its_values() {
    let shuffled = |random: &mut Random| {
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut items);
        items
    };
    assert_draws(shuffled, &[[1, 4, 8, 7, 9, 5, 6, 0, 2, 3]], 3780482454);
}

#[test]
fn direction_keeps_its_values() {
    let directions = [
        vec2(0.8780391, -0.4785889),
        vec2(-0.8796364, 0.47564688),
        vec2(0.9990884, -0.04268947),
        vec2(0.7656235, 0.6432889),
        vec2(0.30334318, 0.95288134),
    ];
    assert_draws(Random::direction, &directions, 302003568);
}

#[test]
fn fork_keeps_its_values() {
    assert_draws(|random| random.fork().u32(), &[3095811987, 4007654781], 3106683480);
}
