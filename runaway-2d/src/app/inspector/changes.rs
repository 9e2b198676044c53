//! Sums up the reports of watches: a line for each field and function, with the rarest first.
//!
//! Most values change in every tick, and that would bury the one change that is being looked for.

use runaway::inspection::{Change, Changer, ValueId, WatchReport};
use runaway::prelude::*;

use super::GOOD;
use super::differences::differences;
use super::words::{shortened, small};
use crate::base::{Map, Set, sort_by_key};
use crate::features::ui::Ui;

/// So many lines of a value are shown until more are asked for.
const USUAL_LINES: usize = 4;

/// A value has no more lines than this. Past it, the oldest gives way.
const MOST_LINES: usize = 100;

const LONGEST_VALUE: usize = 60;

/// All that one function has done to one field.
struct Line {
    field: String,
    change: Change,
    by: Changer,
    count: u64,
    latest: String,
    when: String,
    stops: bool,
}

#[derive(Default)]
pub(super) struct Changes {
    lines: Map<ValueId, Vec<Line>>,
    shown_whole: Set<ValueId>,
    /// The frame of the last report that has been read, and how many of that frame have been.
    read: (u64, usize),
}

impl Changes {
    /// Takes in the new reports, and returns whether the game is to stop at one of them.
    pub fn gather(&mut self, world: &mut World) -> bool {
        let mut stops = false;
        for report in self.unread(world) {
            for (field, what) in described(report) {
                stops |= self.note(report, field, what);
            }
        }
        stops
    }

    /// What the inspector itself has just done is no news.
    pub fn pass_over(&mut self, world: &mut World) {
        self.unread(world);
    }

    pub fn forget(&mut self, value: ValueId) {
        self.lines.remove(&value);
    }

    /// The reports stay in the world, where the game's own code may read them.
    fn unread<'w>(&mut self, world: &'w mut World) -> Vec<&'w WatchReport> {
        world.check_watches();
        let (frame, count) = self.read;
        let mut reports: Vec<_> =
            world.watch_reports().rev().take_while(|report| report.frame >= frame).collect();
        reports.reverse();
        let count_in = |frame| reports.iter().filter(|report| report.frame == frame).count();
        let known = count.min(count_in(frame));
        self.read = reports.last().map_or((frame, 0), |last| (last.frame, count_in(last.frame)));
        reports.split_off(known)
    }

    fn note(&mut self, report: &WatchReport, field: String, latest: String) -> bool {
        let lines = self.lines.entry(report.value).or_default();
        let when = match &report.list {
            Some(list) => format!("tick {}", list.tick),
            None => format!("frame {}", report.frame),
        };
        let key = (&field, report.change, &report.by);
        if let Some(line) = lines.iter_mut().find(|it| (&it.field, it.change, &it.by) == key) {
            (line.count, line.latest, line.when) = (line.count + 1, latest, when);
            return line.stops;
        }
        lines.drain(..lines.len().saturating_sub(MOST_LINES - 1));
        let (change, by) = (report.change, report.by.clone());
        lines.push(Line { field, change, by, count: 1, latest, when, stops: false });
        false
    }

    pub fn show(&mut self, ui: &mut Ui, value: ValueId) {
        let Some(lines) = self.lines.get_mut(&value) else {
            return ui.color(GOOD).label(small("Nothing has changed it yet."));
        };
        let mut lines: Vec<_> = lines.iter_mut().enumerate().rev().collect();
        sort_by_key(&mut lines, |(_, line)| (!line.stops, line.count));
        let more = lines.len().saturating_sub(USUAL_LINES);
        let is_whole = self.shown_whole.contains(&value);
        lines.truncate(if is_whole { MOST_LINES } else { USUAL_LINES });
        for (place, line) in lines {
            ui.keyed(place, |ui| ui.row(|ui| line.show(ui)));
        }
        if more > 0 {
            let label = if is_whole { "Fewer".into() } else { format!("{more} more") };
            ui.height(26.0).padding(0.0).color(GOOD);
            if ui.button(small(label)).clicked() && !self.shown_whole.remove(&value) {
                self.shown_whole.insert(value);
            }
        }
    }
}

impl Line {
    fn show(&mut self, ui: &mut Ui) {
        let times = if self.count == 1 { "once".into() } else { format!("{} times", self.count) };
        ui.grow().gap(0.0).padding(2.0).column(|ui| {
            ui.color(GOOD).label(small(&self.latest));
            ui.label(small(format!("{}, {}, {times}", self.by, self.when)));
        });
        if self.stops {
            ui.color(ui.theme().accent);
        }
        ui.width(70.0).height(30.0).padding(0.0).tooltip("Pause when this happens again");
        self.stops ^= ui.button(small(if self.stops { "Stops" } else { "Stop" })).clicked();
    }
}

/// Each field that a report is about, with what happened to it.
fn described(report: &WatchReport) -> Vec<(String, String)> {
    let short = |text: &str| shortened(text.into(), LONGEST_VALUE);
    let [before, after] = [&report.before, &report.after].map(|it| it.as_deref().unwrap_or(""));
    let whole = match report.change {
        Change::Added => format!("added as {}", short(after)),
        Change::Removed => format!("removed, was {}", short(before)),
        Change::Despawned => format!("despawned, was {}", short(before)),
        _ => {
            let lines = differences(before, after).into_iter().map(|it| {
                let what =
                    format!("{} from {} to {}", it.field, short(&it.before), short(&it.after));
                (it.field, what.trim_start().into())
            });
            return lines.collect();
        }
    };
    vec![(String::new(), whole)]
}
