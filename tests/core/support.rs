//! Components and probes that the topics share.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use runaway::prelude::*;

#[derive(Component, Clone, Copy, PartialEq, Debug)]
pub struct Hp(pub i32);
#[derive(Component, Clone, Copy, PartialEq, Debug)]
pub struct Armor(pub i32);
#[derive(Component, Clone)]
pub struct Enemy;
#[derive(Component, Clone)]
pub struct Frozen;
#[derive(Resource, Clone, PartialEq, Debug)]
pub struct Score(pub i32);
#[derive(Event)]
pub struct Ping(pub i32);

thread_local! { pub static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) }; }

/// Leaves a line for the enclosing [`notes`].
macro_rules! note {
    ($($format:tt)*) => {{
        let line = format!($($format)*);
        $crate::support::NOTES.with_borrow_mut(|notes| notes.push(line))
    }};
}

/// The lines that `action` left, in order.
pub fn notes<R>(action: impl FnOnce() -> R) -> Vec<String> {
    NOTES.take();
    action();
    NOTES.take()
}

/// The same, for when the order is unspecified.
pub fn sorted_notes<R>(action: impl FnOnce() -> R) -> Vec<String> {
    sorted(notes(action))
}

pub const NOTHING: [&str; 0] = [];

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

pub fn world_with(system: impl System) -> World {
    let mut world = World::new();
    world.add_system(system);
    world
}

/// Spawns entities with `Hp(0)`, `Hp(1)` and so on.
pub fn numbered<const N: usize>(world: &mut World) -> [Entity; N] {
    std::array::from_fn(|n| world.spawn(Hp(n as i32)))
}

#[track_caller]
pub fn assert_mentions(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in: {text}");
    }
}

/// Holds that `action` panics, with all these words in the message.
#[track_caller]
pub fn assert_panics<R>(words: &[&str], action: impl FnOnce() -> R) {
    let Err(payload) = catch_unwind(AssertUnwindSafe(action)) else { panic!("it did not panic") };
    let message = payload
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(payload.downcast_ref::<&str>().copied());
    assert_mentions(message.expect("the panic has a message"), words);
}

/// Counts the drops of the tokens that it hands out.
#[derive(Default)]
pub struct Drops(Arc<AtomicUsize>);

#[derive(Component)]
pub struct Token(Arc<AtomicUsize>);

impl Drops {
    pub fn token(&self) -> Token {
        Token(self.0.clone())
    }

    pub fn count(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

const ROLE: &str = "RUNAWAY_TEST_ROLE";

/// What [`run_child`] asked of this process, if it is such a child.
pub fn child_role() -> Option<String> {
    std::env::var(ROLE).ok()
}

/// Runs one test of this binary in a new process, and gives its stderr.
pub fn run_child(test: &str, role: &str) -> String {
    let output = Command::new(std::env::current_exe().unwrap())
        .args([test, "--exact", "--nocapture"])
        .env(ROLE, role)
        .output()
        .unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "the child failed: {stderr}");
    assert_mentions(&String::from_utf8_lossy(&output.stdout), &["1 passed"]);
    stderr
}
