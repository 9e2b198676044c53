//! A running game: the engine, and the tools that stand between it and the player.
//!
//! The tools are behind traits, so a game that makes none links none of their code.

use std::time::Duration;

use runaway::prelude::*;

use super::engine::Engine;
use crate::features::ui::Ui;
use crate::host::now;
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

/// What the game gets of one frame.
pub(super) enum Turn {
    Usual,
    Changed {
        events: Vec<InputEvent>,
        dt: f32,
    },
    /// It is only drawn again.
    Held,
}

/// Looks into the game, and may hold it still.
pub(super) trait Inspecting: Send {
    fn take_input(&mut self, events: &[InputEvent], dt: f32, engine: &mut Engine) -> Turn;

    /// The game has run a frame of `dt` seconds, which took `spent`.
    fn note_frame(&mut self, dt: f32, spent: Duration, engine: &mut Engine);

    /// Draws over the frame, and returns whether it has changed the world.
    fn draw(&mut self, dt: f32, engine: &mut Engine) -> bool;

    /// Its panels, while it is open.
    fn ui(&self) -> Option<&Ui>;
}

pub(crate) struct Session {
    pub engine: Engine,
    pub(super) tape: Option<Box<dyn Tape>>,
    pub(super) inspector: Option<Box<dyn Inspecting>>,
}

impl Session {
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
        let outcome = match self.inspector.take_if(|_| HAS_DEBUG_TOOLS) {
            Some(mut inspector) => {
                let outcome = self.play_inspected(&mut *inspector, events, dt);
                self.inspector = Some(inspector);
                outcome
            }
            None => self.play(events, dt),
        };
        self.engine.finish_frame();
        outcome
    }

    fn play_inspected(
        &mut self,
        inspector: &mut dyn Inspecting,
        events: &[InputEvent],
        dt: f32,
    ) -> runaway::Result {
        let turn = inspector.take_input(events, dt, &mut self.engine);
        let given = match &turn {
            Turn::Usual => Some((events, dt)),
            Turn::Changed { events, dt } => Some((&events[..], *dt)),
            Turn::Held => None,
        };
        let mut outcome = Ok(());
        if let Some((events, dt)) = given {
            let started = now();
            outcome = self.play(events, dt);
            inspector.note_frame(self.engine.capped(dt), now() - started, &mut self.engine);
        } else {
            self.engine.draw(0.0);
        }
        if inspector.draw(dt, &mut self.engine)
            && let Some(tape) = &mut self.tape
        {
            tape.interrupt("the inspector has changed the world");
        }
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
