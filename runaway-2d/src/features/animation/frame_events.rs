//! Events on single frames of a clip.
//!
//! They are sent for the steps that an update has passed, and not for the frame that it shows. That
//! is why the frame rate does not matter.

use runaway::Reporter;
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use super::playing::{Animation, Progress};
use crate::base::Symbol;

/// One update sends one entity at most this many events.
const MOST_EVENTS: usize = 10_000;

/// An event that is sent to an entity when its clip reaches a frame that [`Animation::event`] has
/// named. It comes once for each time that the frame is reached, even if the frame is too short to
/// be shown.
///
/// ```
/// use runaway::animation::FrameEvent;
/// use runaway::prelude::*;
///
/// #[on_event]
/// fn footsteps(event: &FrameEvent, sounds: &mut Sounds) {
///     if event.name == "step" {
///         sounds.play("step.wav");
///     }
/// }
///
/// # let mut world = World::new();
/// let animation = Animation::new("idle").event("run", 1, "step").event("run", 4, "step");
/// world.spawn((Sprite::atlas("hero.json"), animation));
/// ```
#[derive(Event, Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[non_exhaustive]
#[doc(alias = "AnimationEvent", alias = "frame_changed")]
pub struct FrameEvent {
    /// The event's name.
    pub name: &'static str,
    /// The clip's name, or `""`.
    pub clip: &'static str,
    /// The frame, counted from the clip's first.
    pub frame: usize,
}

/// A derived impl could only read from text that lives for ever.
impl<'de> Deserialize<'de> for FrameEvent {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Cue::deserialize(deserializer).map(Cue::event)
    }
}

/// An event, and the frame on which an animation sends it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cue {
    #[serde(default = "no_name")]
    clip: Symbol,
    frame: usize,
    name: Symbol,
}

fn no_name() -> Symbol {
    Symbol::new("")
}

impl Cue {
    #[track_caller]
    pub fn new(clip: &str, frame: usize, name: &str) -> Cue {
        Cue { clip: Symbol::new(clip), frame, name: Symbol::new(name) }
    }

    fn event(self) -> FrameEvent {
        FrameEvent { name: self.name.text(), clip: self.clip.text(), frame: self.frame }
    }
}

/// Sends the events of the steps that have been reached, in their order.
pub(super) fn send_frame_events(
    animation: &Animation,
    Progress { steps, reached, .. }: &Progress,
    reporter: &Reporter,
    mut send: impl FnMut(FrameEvent),
) {
    let clip = animation.clip.name().unwrap_or_default();
    let cues = || animation.events.iter().filter(|cue| cue.clip.text() == clip);
    for cue in cues().filter(|cue| cue.frame as u64 >= steps.frames) {
        reporter.error(format_args!(
            "the event `{}` is on frame {} of the clip `{clip}`, which has only {}, counted from 0",
            cue.name.text(),
            cue.frame,
            steps.frames
        ));
    }

    // All laps are alike, so only the first is searched.
    let (first, last, period) = (*reached.start(), *reached.end(), steps.period());
    let mut lap = Vec::new();
    for step in first..=last.min(first.saturating_add(period - 1)) {
        let place = steps.place(step);
        lap.extend(cues().filter(|cue| cue.frame as u64 == place).map(|cue| (step, cue)));
    }
    if lap.is_empty() {
        return;
    }
    let all_laps = (0..).flat_map(|laps: u64| {
        lap.iter().map(move |&(step, cue)| (step.saturating_add(laps * period), cue))
    });
    for (count, (_, cue)) in all_laps.take_while(|&(step, _)| step <= last).enumerate() {
        if count == MOST_EVENTS {
            reporter.error(format_args!(
                "the clip `{clip}` passed more than {MOST_EVENTS} events in one update, and the \
                 rest are dropped; lower its `speed` or `fps`"
            ));
            break;
        }
        send(cue.event());
    }
}
