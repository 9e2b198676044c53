//! Keeps an area scrolling after a finger has swiped it.

use crate::features::ui::Ui;
use crate::features::ui::identity::Id;

/// The finger's speed is averaged over about this many seconds.
const SPEED_MEMORY: f64 = 0.05;

/// A fling goes as far as it would in this many seconds at its first speed.
const GLIDE_SECONDS: f64 = 0.35;

/// In units a second. What is slower than this has stopped.
const SLOWEST: f64 = 60.0;

/// The speed of a scrolling area, from the time that a finger drags it until it stops.
#[derive(Clone, Copy)]
pub(super) struct Fling {
    scroller: Id,
    last_offset: f64,
    speed: f64,
}

impl Fling {
    pub fn new(scroller: Id, offset: f64) -> Fling {
        Fling { scroller, last_offset: offset, speed: 0.0 }
    }

    pub fn is_of(&self, scroller: Id) -> bool {
        self.scroller == scroller
    }
}

impl Ui {
    pub(super) fn move_fling(&mut self) {
        let dt = f64::from(self.dt);
        let Some(mut fling) = self.interaction.fling.take_if(|_| dt > 0.0) else { return };
        let Some(memory) = self.memory.get_mut(&fling.scroller) else { return };
        let scroll = &mut memory.scroll;
        if self.interaction.hold.is_some() {
            let speed = (scroll.offset - fling.last_offset) / dt;
            fling.speed += (speed - fling.speed) * (dt / SPEED_MEMORY).min(1.0);
            fling.last_offset = scroll.offset;
        } else if fling.speed.abs() < SLOWEST || scroll.room(fling.speed as f32) <= 0.0 {
            return;
        } else {
            let lost = fling.speed * (1.0 - libm::exp(-dt / GLIDE_SECONDS));
            scroll.jump_to(scroll.offset + lost * GLIDE_SECONDS);
            fling.speed -= lost;
        }
        self.interaction.fling = Some(fling);
    }
}
