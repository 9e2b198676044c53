//! Types and probes that the topics share.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use runaway::motion::{Acceleration, Position, Velocity};
pub use runaway::prelude::*;
pub use serde::{Deserialize, Serialize};

/// Derives what the types in files and assertions need.
macro_rules! data {
    ($($item:item)*) => {$(#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)] $item)*};
}

macro_rules! components {
    ($($item:item)*) => {data! {$(#[derive(Component)] $item)*}};
}

components! {
    pub struct Health { pub now: i32, pub max: i32 }
    pub struct Rival(pub Entity);
    pub enum Mood { Eager, Tired, Chasing { speed: f32, range: f32 }, Fleeing { speed: f32 } }
    pub struct Player;
    pub struct Name(pub String);
}

data! {
    #[derive(Resource)]
    pub struct Wind(pub Vec3);
}

pub const RACE: &str = r#"(
    format: 1,
    prefabs: {
        "runner": (Position: (0, 0, 0), Velocity: (0, 0, 0), Health: (now: 5, max: 5)),
        "sprinter": (prefab: "runner", Velocity: (0, 0, 10)),
    },
    resources: (Wind: (1, 0, 0)),
    entities: [
        (id: "alice", prefab: "runner", Acceleration: (0, 0, 1), Rival: "bob", Mood: Eager),
        (id: "bob", prefab: "sprinter", Position: (5, 0, 0), Health: (now: 3), Player: ()),
        (parent: "bob", active: false, Name: "cap"),
    ],
)"#;

pub fn world() -> World {
    world_of::<()>()
}

/// A world that knows `T` as well as the shared types.
pub fn world_of<T: runaway::Savable>() -> World {
    let mut world = World::new();
    world.register::<(Health, Rival, Mood, Player, Name, Wind, T)>();
    world
}

/// A new world and its entities, in the order of the text.
#[track_caller]
pub fn loaded<T: runaway::Savable>(text: &str) -> (World, Vec<Entity>) {
    let mut world = world_of::<T>();
    let entities = world.load(text).unwrap().entities();
    (world, entities)
}

pub fn name(text: &str) -> Name {
    Name(text.into())
}

/// A level of entities with these names.
pub fn level(names: &[&str]) -> String {
    let entities: Vec<_> =
        names.iter().map(|name| format!("(id: {name:?}, Name: {name:?})")).collect();
    format!("(entities: [{}])", entities.join(", "))
}

/// The part of a save that does not depend on ids, storage or systems.
pub fn without_exact(save: &str) -> &str {
    let end = save.find("    exact: (").unwrap_or(save.len() - ")\n".len());
    &save["(\n    format: 1,".len()..end]
}

/// Every [`Name`], in spawn order.
pub fn names(world: &World) -> Vec<&str> {
    world.entities().into_iter().filter_map(|entity| Some(&*world.get::<Name>(entity)?.0)).collect()
}

#[track_caller]
pub fn assert_has<T: Component + PartialEq + Debug>(world: &World, entity: Entity, value: T) {
    assert_eq!(world.get::<T>(entity), Some(&value));
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, words: &[&str]) {
    let text = text.to_string();
    for word in words {
        assert!(text.contains(word), "no {word:?} in: {text}");
    }
}

#[track_caller]
pub fn assert_panics<R>(words: &[&str], action: impl FnOnce() -> R) {
    let Err(payload) = catch_unwind(AssertUnwindSafe(action)) else { panic!("it did not panic") };
    let message = payload.downcast_ref::<String>().map(String::as_str);
    assert_mentions(message.or(payload.downcast_ref::<&str>().copied()).unwrap(), words);
}

/// Holds that a text is refused with these words, at the place that a `§` in it marks.
#[track_caller]
pub fn assert_refused(marked: &str, words: &[&str]) {
    let before = &marked[..marked.find('§').unwrap()];
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    let error = world().load(&marked.replace('§', "")).unwrap_err();
    assert_eq!(error.position, Some((before.matches('\n').count() + 1, column)), "{error}");
    assert_mentions(error, words);
}

/// A new folder, which goes when this does.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new() -> Folder {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("files-{}-{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&path).unwrap();
        Folder(path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}

const CHILD_PATH: &str = "RUNAWAY_TEST_PATH";

/// The path that [`run_child`] gave this process, if it is such a child.
pub fn child_path() -> Option<PathBuf> {
    std::env::var_os(CHILD_PATH).map(PathBuf::from)
}

/// Runs one test of this binary in a new process, after any shell commands in `setup`.
pub fn run_child(test: &str, path: &Path, setup: Option<&str>) -> std::process::Output {
    let binary = std::env::current_exe().unwrap();
    let mut command = Command::new(&binary);
    if let Some(setup) = setup {
        command = Command::new("sh");
        command.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#)]).arg(binary);
    }
    command.args([test, "--exact", "--nocapture"]).env(CHILD_PATH, path).output().unwrap()
}
