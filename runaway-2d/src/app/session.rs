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
        let Session { engine, tape, inspector } = self;
        let outcome = match inspector {
            Some(inspector) if HAS_DEBUG_TOOLS => {
                play_inspected(engine, tape, &mut **inspector, events, dt)
            }
            _ => play(engine, tape, events, dt),
        };
        engine.finish_frame();
        outcome
    }

    pub fn finish(&mut self) -> runaway::Result {
        self.tape.as_mut().map_or(Ok(()), |tape| tape.finish())
    }
}

fn play_inspected(
    engine: &mut Engine,
    tape: &mut Option<Box<dyn Tape>>,
    inspector: &mut dyn Inspecting,
    events: &[InputEvent],
    dt: f32,
) -> runaway::Result {
    let turn = inspector.take_input(events, dt, engine);
    let given = match &turn {
        Turn::Usual => Some((events, dt)),
        Turn::Changed { events, dt } => Some((&events[..], *dt)),
        Turn::Held => None,
    };
    let mut outcome = Ok(());
    if let Some((events, dt)) = given {
        let started = now();
        outcome = play(engine, tape, events, dt);
        inspector.note_frame(engine.capped(dt), now() - started, engine);
    } else {
        engine.draw(0.0);
    }
    if inspector.draw(dt, engine)
        && let Some(tape) = tape
    {
        tape.interrupt("the inspector has changed the world");
    }
    outcome
}

fn play(
    engine: &mut Engine,
    tape: &mut Option<Box<dyn Tape>>,
    events: &[InputEvent],
    dt: f32,
) -> runaway::Result {
    if let Some(tape) = tape {
        return tape.step(engine, events, dt);
    }
    let outcome = engine.update(events, dt);
    engine.draw(dt);
    outcome
}
