//! Keeps snapshots of the last seconds, to rewind to.
//!
//! There is one for each frame while that is cheap. Otherwise they lie further apart, so that they keep
//! within a share of the time and a bound on memory.

use std::collections::VecDeque;

use runaway::prelude::*;
use runaway::snapshots::Snapshot;

use crate::features::ui::Ui;
use crate::host::now;

const SECONDS: f64 = 10.0;
const MOST_BYTES: usize = 256 << 20;
const MOST_MOMENTS: usize = 1200;

/// In a window, snapshots lie at least this many times as far apart as one takes.
const RARITY: f64 = 50.0;

/// In a view of fewer units, the warning is only a sign.
const NARROW_VIEW: f32 = 900.0;

struct Moment {
    time: f64,
    snapshot: Snapshot,
    bytes: usize,
}

#[derive(Default)]
pub(super) struct History {
    moments: VecDeque<Moment>,
    bytes: usize,
    /// The seconds that the scene has played, up to where it is now.
    time: f64,
    next_time: f64,
    /// The moment that the world has been put back to, until it plays on.
    shown: Option<usize>,
    /// The types that are not `Clone`, and so stay as they are.
    passed_over: Vec<String>,
    is_too_large: bool,
}

impl History {
    /// Playing on from the past drops the future that there was. A single step always gets a snapshot.
    pub fn note_frame(&mut self, dt: f32, has_window: bool, is_step: bool, world: &World) {
        if let Some(shown) = self.shown.take() {
            self.bytes -= self.moments.drain(shown + 1..).map(|moment| moment.bytes).sum::<usize>();
            self.next_time = self.time;
        }
        self.time += f64::from(dt);
        if self.time >= self.next_time || (is_step && !self.is_too_large) {
            let started = has_window.then(now);
            let bytes = self.add_moment(world);
            let cost = started.map_or(0.0, |started| (now() - started).as_secs_f64());
            let share = (bytes as f64 / MOST_BYTES as f64).max(1.0 / MOST_MOMENTS as f64);
            self.next_time = self.time + (SECONDS * share).max(cost * RARITY);
        }
    }

    fn add_moment(&mut self, world: &World) -> usize {
        let (snapshot, passed_over) = world.partial_snapshot();
        let bytes = snapshot.estimated_bytes();
        self.passed_over = passed_over;
        self.is_too_large = bytes > MOST_BYTES;
        self.moments.push_back(Moment { time: self.time, snapshot, bytes });
        self.bytes += bytes;
        while let Some(oldest) = self.moments.front()
            && (self.bytes > MOST_BYTES || oldest.time < self.time - SECONDS - 1e-4)
        {
            self.bytes -= oldest.bytes;
            self.moments.pop_front();
        }
        bytes
    }

    /// Returns whether it has put the world back.
    pub fn show(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        if self.is_too_large {
            ui.label(format!("This scene is too large to rewind: over {} MiB", MOST_BYTES >> 20));
            return false;
        }
        let latest = self.moments.back().map_or(self.time, |last| last.time.max(self.time));
        let mut seconds = self.time - latest;
        let is_moved = ui.grow().slider("", &mut seconds, -SECONDS..=0.0).changed();
        let is_back = ui.tooltip("Back to the snapshot before").button("Back").clicked();
        if !self.passed_over.is_empty() {
            let names = self.passed_over.join(", ");
            ui.tooltip(format!(
                "These are not `Clone`, so rewinding leaves them as they are: {names}"
            ));
            let warning = format!("{} not rewound", self.passed_over.len());
            let has_room = ui.size().x >= NARROW_VIEW;
            ui.color(ui.theme().warning).label(if has_room { &warning } else { "!" });
        }
        if !is_moved && !is_back {
            return false;
        }
        // The present must be among the moments, to come back to.
        if self.shown.is_none() && self.moments.back().is_none_or(|last| last.time < self.time) {
            self.add_moment(world);
        }
        let wanted = if is_back { self.time.next_down() } else { latest + seconds + 1e-4 };
        let place = self.moments.partition_point(|moment| moment.time <= wanted).saturating_sub(1);
        let Some(moment) = self.moments.get(place) else { return false };
        world.restore(&moment.snapshot);
        (self.time, self.shown) = (moment.time, Some(place));
        true
    }
}
