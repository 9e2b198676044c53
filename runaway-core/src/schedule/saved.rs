//! What a save knows of systems: a path that names each, and the state of its clock.

use serde::{Deserialize, Serialize};

use super::clock::{Clock, Pace};
use super::tree::{Node, NodeIndex, Presence, Schedule, SystemId};
use crate::hash::Map;

/// No game runs this many, and a count below it cannot overflow.
const MOST_TICKS: u64 = 1 << 62;

/// How a clock turns its parent's time into ticks.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClockSettings {
    pace: Pace,
    time_scale: f32,
    max_time: Option<f32>,
}

impl Clock {
    pub(super) fn settings(&self) -> ClockSettings {
        ClockSettings { pace: self.pace, time_scale: self.time_scale, max_time: self.max_time }
    }
}

/// The default is a clock as it was when its list was added.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedClock {
    tick: u64,
    elapsed: f64,
    /// As a number of steps.
    accumulated: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
    /// Only if the game has changed them as it ran, so that a new version of a game can set others.
    #[serde(skip_serializing_if = "Option::is_none")]
    settings: Option<ClockSettings>,
}

impl SavedClock {
    /// Refuses what no clock can come to.
    pub fn check(&self) -> Result<(), String> {
        let is_amount = |number: f64| number >= 0.0 && number.is_finite();
        let settings_fit =
            self.settings.is_none_or(|ClockSettings { pace, time_scale, max_time }| {
                let step = match pace {
                    Pace::Parent => 1.0,
                    Pace::MaxStep(step) | Pace::Fixed(step) => step as f32,
                };
                step > 0.0
                    && step.is_finite()
                    && is_amount(time_scale.into())
                    && max_time.is_none_or(|seconds| seconds >= 0.0)
            });
        if settings_fit
            && self.tick < MOST_TICKS
            && is_amount(self.elapsed)
            && is_amount(self.accumulated)
        {
            return Ok(());
        }
        Err("its clock has a number that is out of range; correct or remove `clock`".into())
    }
}

impl Node {
    pub fn saved_clock(&self) -> SavedClock {
        let Clock { tick, elapsed, accumulated_steps: accumulated, .. } = self.clock;
        let paused = self.clock.is_paused();
        let settings = Some(self.clock.settings()).filter(|&now| now != self.first_settings);
        SavedClock { tick, elapsed, accumulated, paused, settings }
    }

    /// What the clock knows of frames stays, since those belong to the world outside.
    pub fn resume_clock(&mut self, saved: &SavedClock) {
        let settings = saved.settings.unwrap_or(self.first_settings);
        let clock = &mut self.clock;
        clock.pace = settings.pace;
        clock.time_scale = settings.time_scale;
        clock.max_time = settings.max_time;
        clock.tick = saved.tick;
        clock.elapsed = saved.elapsed;
        clock.accumulated_steps = saved.accumulated;
        // This also works out again what follows from the settings.
        clock.set_paused(saved.paused);
    }
}

impl Schedule {
    /// Each list and function, with a path such as `physics/steer`. A list with no name is called after
    /// its first member, as in `[steer]`, so that adding another list does not rename it. Where a path
    /// repeats, the later ones end in `#2`, `#3` and so on.
    pub fn paths(&self) -> Vec<(String, SystemId)> {
        let mut paths = vec![(String::new(), self[NodeIndex::ROOT].id)];
        let mut uses: Map<String, usize> = Map::default();
        let mut next = 0;
        while let Some((above, list)) = paths.get(next).cloned() {
            for child in self.staying_children(list.index) {
                let slash = if above.is_empty() { "" } else { "/" };
                let mut path = format!("{above}{slash}{}", self.label(child));
                // A name of the user's may itself end in `#2`.
                while let count @ 2.. =
                    *uses.entry(path.clone()).and_modify(|n| *n += 1).or_insert(1)
                {
                    path = format!("{path}#{count}");
                }
                paths.push((path, child.id));
            }
            next += 1;
        }
        paths.split_off(1)
    }

    fn staying_children(&self, list: NodeIndex) -> impl Iterator<Item = &Node> {
        let children = self[list].children.iter().map(|&child| &self[child]);
        children.filter(|node| matches!(node.presence, Presence::Present | Presence::Joining))
    }

    fn label(&self, node: &Node) -> String {
        node.name.clone().unwrap_or_else(|| {
            let first = self.staying_children(node.id.index).next();
            format!("[{}]", first.map(|first| self.label(first)).unwrap_or_default())
        })
    }

    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.nodes.iter_mut()
    }
}
