//! Pausing, single steps and slow motion.

use crate::app::session::Turn;
use crate::features::ui::Ui;
use crate::input::{InputEvent, Key};
use crate::recording::Rounding;

const PAUSE_KEY: Key = Key::F6;
const STEP_KEY: Key = Key::F7;

/// The seconds of a single step.
const STEP: f32 = 1.0 / 60.0;

const SPEEDS: [f32; 5] = [1.0, 0.5, 0.25, 0.1, 0.02];
const SPEED_NAMES: [&str; 5] = ["Full speed", "1/2", "1/4", "1/10", "1/50"];

#[derive(Default)]
pub(super) struct Playing {
    pub is_paused: bool,
    takes_a_step: bool,
    speed: usize,
    /// What the player has done during the pause. The game gets it with its next frame.
    waiting: Vec<InputEvent>,
}

impl Playing {
    pub fn play_on(&mut self) {
        (self.is_paused, self.speed) = (false, 0);
    }

    pub fn takes(&mut self, event: InputEvent) -> bool {
        match event {
            _ if event == InputEvent::Pressed(PAUSE_KEY.into()) => self.is_paused = !self.is_paused,
            _ if event == InputEvent::Pressed(STEP_KEY.into()) => self.step(),
            InputEvent::Repeated(STEP_KEY) => self.step(),
            _ => return false,
        }
        true
    }

    fn step(&mut self) {
        (self.is_paused, self.takes_a_step) = (true, true);
    }

    pub fn turn(&mut self, events: Vec<InputEvent>, dt: f32) -> Turn {
        self.waiting.extend(events);
        let dt = match std::mem::take(&mut self.takes_a_step) {
            true => STEP,
            false if self.is_paused => {
                self.waiting.retain(|event| !matches!(event, InputEvent::Repeated(_)));
                self.waiting = Rounding::events(std::mem::take(&mut self.waiting));
                return Turn::Held;
            }
            false => dt * SPEEDS[self.speed],
        };
        Turn::Changed { events: std::mem::take(&mut self.waiting), dt }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let label = if self.is_paused { "Play" } else { "Pause" };
        self.is_paused ^= ui.width(90.0).tooltip("F6").button(label).clicked();
        if ui.tooltip("F7: one frame of 1/60 s").button("Step").clicked() {
            self.step();
        }
        ui.width(200.0).tooltip("Slow motion").chooser("", &mut self.speed, &SPEED_NAMES);
    }
}
