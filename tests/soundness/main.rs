//! Attempts to reach undefined behaviour from safe code. Those that must not compile are in `ui/`.
//!
//! They are small enough for Miri: `cargo +nightly miri test --test soundness`.
#![forbid(unsafe_code)]

mod aliasing;
mod hidden_traits;
mod layouts;
mod panics;
mod snapshots;
mod worlds;

use std::panic::{AssertUnwindSafe, catch_unwind};

use runaway::prelude::*;

/// On the heap, so that a stale or doubled value is a memory error.
#[derive(Component)]
struct Hp(Box<u32>);

fn hp(points: u32) -> Hp {
    Hp(Box::new(points))
}

fn sorted_hp(world: &World) -> Vec<u32> {
    let mut points: Vec<_> = world.view::<&Hp>().iter().map(|hp| *hp.0).collect();
    points.sort();
    points
}

#[track_caller]
fn assert_panics<R>(phrase: &str, action: impl FnOnce() -> R) {
    let Err(payload) = catch_unwind(AssertUnwindSafe(action)) else { panic!("it did not panic") };
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap();
    assert!(message.contains(phrase), "{message}");
}
