//! Compiles the built-in features as a crate of their own, against nothing but the public API. If
//! one of them uses something that a user's plugin could not, this file does not build.
#![allow(
    dead_code,
    unused_imports,
    reason = "the copies are compiled, and only one of them is run"
)]

#[path = "../src/features/mod.rs"]
mod features;

/// Stands in for each layer that the features import.
mod public {
    // Any crate has a hash map of its own.
    pub type Map<K, V> = std::collections::HashMap<K, V>;
    pub type Set<T> = std::collections::HashSet<T>;

    // They only save space, and a slice's own methods do the same.
    pub use runaway::__private::{sort_by, sort_by_key};
    pub use runaway::controls::*;
    pub use runaway::effects::*;
    pub use runaway::lights::*;
    pub use runaway::plugins::*;
    pub use runaway::*;
}

use public as assets;
use public as base;
use public as input;
use public as plugin;
use public as render;
use public as scene;
use public as screen;
use public as space;
use public as storage;

#[test]
fn a_copy_of_a_feature_draws_what_the_built_in_one_does() {
    use runaway::prelude::*;

    let quads = |spawn: fn(&mut World)| {
        let game = Game::new("Copy", 800, 600).with(features::text::install);
        game.headless(spawn).unwrap().step(0.0).unwrap().quads().collect::<Vec<_>>()
    };
    let built_in = quads(|world| _ = world.spawn((Transform::at(99.0, 99.0), Text::new("abc"))));
    let copied = quads(|world| {
        world.spawn((Transform::at(99.0, 99.0), features::text::Text::new("abc")));
    });
    assert_eq!(built_in.len(), 3);
    assert_eq!(copied, built_in);
}
