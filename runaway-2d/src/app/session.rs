//! A running game: the engine, and the tools that stand between it and the player.
//!
//! The tools are behind traits, so a game that makes none links none of their code.

use runaway::prelude::*;

use super::engine::Engine;
use crate::input::InputEvent;

/// Whether the inspector and the variables for recordings are built in.
pub(super) const HAS_DEBUG_TOOLS: bool = cfg!(any(debug_assertions, feature = "debug-tools"));

pub(crate) type Fill<'a> = Box<dyn FnOnce(&mut World) -> runaway::Result + 'a>;

/// Runs the engine's frames in order to record them, or from a recording.
pub(super) trait Tape: Send {
    /// Whether the game can start. On the web, a replay waits for its files.
    fn is_ready(&mut self, engine: &mut Engine) -> runaway::Result<bool>;

    fn start(&mut self, engine: &mut Engine, fill: Fill) -> runaway::Result;

    /// Runs and draws what is due, which in a replay may be no frame or many.
    fn step(&mut self, engine: &mut Engine, events: &[InputEvent], dt: f32) -> runaway::Result;

    /// The world has been changed from outside, so what follows would not replay.
    fn interrupt(&mut self, reason: &str);

    /// The game has ended.
    fn finish(&mut self) -> runaway::Result;
}

pub(crate) struct Session {
    pub engine: Engine,
    tape: Option<Box<dyn Tape>>,
}

impl Session {
    pub(super) fn new(engine: Engine, tape: Option<Box<dyn Tape>>) -> Session {
        Session { engine, tape }
    }

    pub fn is_ready(&mut self) -> runaway::Result<bool> {
        self.tape.as_mut().map_or(Ok(true), |tape| tape.is_ready(&mut self.engine))
    }

    pub fn start(&mut self, fill: Fill) -> runaway::Result {
        match &mut self.tape {
            Some(tape) => tape.start(&mut self.engine, fill),
            None => self.engine.start(fill),
        }
    }

    /// Runs and draws one frame. `dt` is the time since the last one.
    pub fn step(&mut self, events: &[InputEvent], dt: f32) -> runaway::Result {
        let outcome = self.play(events, dt);
        self.engine.finish_frame();
        outcome
    }

    fn play(&mut self, events: &[InputEvent], dt: f32) -> runaway::Result {
        if let Some(tape) = &mut self.tape {
            return tape.step(&mut self.engine, events, dt);
        }
        let outcome = self.engine.update(events, dt);
        self.engine.draw(dt);
        outcome
    }

    pub fn finish(&mut self) -> runaway::Result {
        self.tape.as_mut().map_or(Ok(()), |tape| tape.finish())
    }
}
