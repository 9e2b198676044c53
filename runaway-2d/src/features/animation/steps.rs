//! Turns a count of steps into a place among a clip's frames, for each play mode.

use crate::base::PlayMode;

/// A number of frames, which is at least one, and the order in which they are played.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub mode: PlayMode,
    pub frames: u64,
}

impl Steps {
    fn is_ping_pong(self) -> bool {
        matches!(self.mode, PlayMode::PingPong | PlayMode::PingPongReversed)
    }

    fn is_reversed(self) -> bool {
        matches!(
            self.mode,
            PlayMode::OnceReversed | PlayMode::LoopReversed | PlayMode::PingPongReversed
        )
    }

    /// After how many steps the order repeats.
    pub fn period(self) -> u64 {
        if self.is_ping_pong() { (2 * self.frames - 2).max(1) } else { self.frames }
    }

    /// Which of the frames is shown at a step.
    pub fn place(self, step: u64) -> u64 {
        let step = step % self.period();
        let place = if step < self.frames { step } else { self.period() - step };
        if self.is_reversed() { self.frames - 1 - place } else { place }
    }

    /// How many steps there are in all, if they end. As in Aseprite, each direction of a ping-pong
    /// counts as one repeat.
    pub fn total(self, repeat: Option<u32>) -> Option<u64> {
        let plays_once = matches!(self.mode, PlayMode::Once | PlayMode::OnceReversed);
        let repeat = u64::from(if plays_once { 1 } else { repeat?.max(1) });
        Some(if self.is_ping_pong() {
            1 + repeat * (self.frames - 1)
        } else {
            repeat * self.frames
        })
    }
}
