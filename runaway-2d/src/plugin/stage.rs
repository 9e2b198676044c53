//! The points of a frame at which plugins run.

use std::time::Duration;

use runaway::prelude::*;

/// A point of the frame at which a plugin can run, through [`Setup::at`](super::Setup::at). They are
/// listed in the order in which they come.
///
/// A stage runs once a frame, whatever the scene's clocks do. Work that should pause, slow down or
/// take fixed steps belongs in a system, added through [`Setup::each_scene`](super::Setup::each_scene).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
#[doc(alias = "Schedule", alias = "PlayerLoop")]
pub enum Stage {
    /// The frame's input has come in, and the scene has not updated yet.
    AfterInput,
    /// The scene has run its updates and late updates.
    AfterUpdates,
    /// Scenes have been pushed and popped, and nothing is drawn yet. This stage also runs when the
    /// last scene has ended, and the world then holds only the shared resources.
    AfterSceneChanges,
    /// A scene's cameras are drawn. This stage alone runs for each scene that can be seen, from the
    /// back, on that scene's world. What is drawn on its [`Canvas`](crate::Canvas) now appears over that
    /// scene and under the next, in design pixels.
    SceneOverlay,
    /// The scenes are drawn. What is drawn on the resource [`Canvas`](crate::Canvas) now appears on
    /// top of them, in design pixels.
    Overlay,
}

/// What work at a [`Stage`] is told about the frame.
#[derive(Clone, Copy, Debug)]
pub struct FrameInfo {
    pub(crate) dt: f32,
    pub(crate) real_dt: f32,
    pub(crate) wall_clock: Option<fn() -> Duration>,
    pub(crate) last_draw_calls: usize,
}

impl FrameInfo {
    /// The seconds that the scene is given, which is at most
    /// [`Game::max_frame_time`](crate::Game::max_frame_time).
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The seconds since the last frame, however long that was.
    pub fn real_dt(&self) -> f32 {
        self.real_dt
    }

    /// Whether the game runs in a window or a web page, and not headless.
    pub fn has_window(&self) -> bool {
        self.wall_clock.is_some()
    }

    /// A function that gives the real time since some fixed moment, on the web too. A headless game
    /// has none, because its runs must not depend on real time.
    pub fn wall_clock(&self) -> Option<fn() -> Duration> {
        self.wall_clock
    }

    /// How many draw calls the last frame took.
    pub fn last_draw_calls(&self) -> usize {
        self.last_draw_calls
    }
}

type Work = Box<dyn FnMut(&mut World, &FrameInfo) + Send>;

/// The work of all stages, in the order in which it was added.
#[derive(Default)]
pub(crate) struct Stages(Vec<(Stage, Work)>);

impl Stages {
    pub fn add(&mut self, stage: Stage, work: Work) {
        self.0.push((stage, work));
    }

    pub fn append(&mut self, later: &mut Stages) {
        self.0.append(&mut later.0);
    }

    pub fn run(&mut self, stage: Stage, world: &mut World, frame: &FrameInfo) {
        for (own_stage, work) in &mut self.0 {
            if *own_stage == stage {
                work(world, frame);
            }
        }
    }
}
