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
