//! Games, folders and comparisons that the topics share.

pub use std::f32::consts::{FRAC_PI_2, PI};
use std::fs;
use std::path::{Path, PathBuf};

pub use runaway::{DrawnQuad, Frame};

pub use crate::support::*;

/// Exact in binary, and shorter than the cap on frame time.
pub const STEP: f32 = 1.0 / 16.0;

pub const FONT: &[u8] = include_bytes!("../../runaway-2d/font/DejaVuSans-subset.ttf");

/// An 800×600 game whose assets are the fixtures.
pub fn setup() -> Game {
    Game::new("Test", 800, 600).share(Assets::in_folder(fixtures()))
}

pub fn game(fill: impl FnOnce(&mut World)) -> Headless {
    setup().headless(fill).unwrap()
}

pub fn empty_game() -> Headless {
    game(|_| {})
}

pub fn game_with(system: impl System) -> Headless {
    game(|world| _ = world.add_system(system))
}

/// Shorthands for a running game.
pub trait Stage {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Entity;
    fn assets(&mut self) -> &mut Assets;
    fn scenes(&mut self) -> &mut Scenes;
    /// Runs a frame of one [`STEP`].
    fn draw(&mut self) -> &Frame;
    /// Runs a frame, and gives the notes that it left.
    fn notes(&mut self, dt: f32) -> Vec<String>;

    fn quads(&mut self) -> Vec<DrawnQuad> {
        self.draw().quads().collect()
    }
}

impl Stage for Headless {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle)
    }

    fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Entity {
        let child = self.spawn(bundle);
        self.world_mut().set_parent(child, parent).unwrap();
        child
    }

    fn assets(&mut self) -> &mut Assets {
        self.world_mut().resource_mut()
    }

    fn scenes(&mut self) -> &mut Scenes {
        self.world_mut().resource_mut()
    }

    fn draw(&mut self) -> &Frame {
        self.step(STEP).unwrap()
    }

    fn notes(&mut self, dt: f32) -> Vec<String> {
        notes(|| _ = self.step(dt).unwrap())
    }
}

/// A white square of side 10.
pub fn square(x: f32, y: f32) -> (Transform, Shape) {
    (Transform::at(x, y), Shape::rect(10.0, 10.0, Color::WHITE))
}

/// A square that is known by its number, which [`marks`] reads back from its colour.
pub fn mark(number: u8) -> (Transform, Shape) {
    (Transform::at(50.0, 50.0), Shape::rect(10.0, 10.0, shade(number)))
}

pub fn shade(number: u8) -> Color {
    Color::hex(number.into())
}

pub fn marks(frame: &Frame) -> Vec<u8> {
    frame.quads().map(|quad| quad.color[2]).collect()
}

/// What one entity at (400, 300) draws.
pub fn quads_of(look: impl Bundle) -> Vec<DrawnQuad> {
    game(|world| _ = world.spawn((Transform::at(400.0, 300.0), look))).quads()
}

#[track_caller]
pub fn only<T: std::fmt::Debug>(items: impl IntoIterator<Item = T>) -> T {
    let mut items: Vec<T> = items.into_iter().collect();
    assert_eq!(items.len(), 1, "{items:?}");
    items.remove(0)
}

pub fn bounds(quads: &[DrawnQuad]) -> Rect {
    let corners = || quads.iter().flat_map(|quad| quad.corners);
    Rect::from_corners(corners().reduce(Vec2::min).unwrap(), corners().reduce(Vec2::max).unwrap())
}

/// Where quads overlap, that part counts twice.
pub fn area(quads: &[DrawnQuad]) -> f32 {
    let of_quad = |[a, b, c, d]: [Vec2; 4]| (c - a).perp_dot(d - b).abs() / 2.0;
    quads.iter().map(|quad| of_quad(quad.corners)).sum()
}

#[track_caller]
pub fn assert_within(found: f32, expected: f32, slack: f32) {
    assert!((found - expected).abs() <= slack, "{found} is not {expected} ± {slack}");
}

#[track_caller]
pub fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.abs_diff_eq(vec2(x, y), 0.01), "{found} is not [{x}, {y}]");
}

#[track_caller]
pub fn assert_rect(found: Rect, [x, y, w, h]: [f32; 4]) {
    let is_near = vec4(found.x, found.y, found.w, found.h).abs_diff_eq(vec4(x, y, w, h), 0.01);
    assert!(is_near, "{found:?} is not {:?}", Rect::new(x, y, w, h));
}

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

/// A new folder with these files. Each test gives its own name.
pub fn folder(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("2d").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    for (path, bytes) in files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), bytes).unwrap();
    }
    folder
}

pub fn game_in(folder: &Path) -> Headless {
    setup().share(Assets::in_folder(folder)).headless(|_| {}).unwrap()
}

/// Whether this process was started by [`run_again`].
pub fn is_second_run() -> bool {
    std::env::var_os("RUNAWAY_SECOND_RUN").is_some()
}

/// Runs one test with a command for this binary, holds that it passes, and gives its stderr.
pub fn run_again(test: &str, command: &mut std::process::Command) -> String {
    command.args([test, "--exact", "--nocapture"]).env("RUNAWAY_SECOND_RUN", "1");
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "the child failed: {stderr}");
    assert_mentions(&String::from_utf8_lossy(&output.stdout), &["1 passed"]);
    stderr
}
