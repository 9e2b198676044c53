//! A graph of what the last frames took, by function.

use std::collections::VecDeque;
use std::time::Duration;

use runaway::SystemId;
use runaway::prelude::*;

use super::words::{one_line, small};
use crate::app::engine::Engine;
use crate::base::{Color, Map, Rect, sort_by};
use crate::features::ui::{Sense, Surface, Ui};
use crate::host::now;
use crate::render::Canvas;

const FRAMES: usize = 120;

/// The slowest functions get these. All else is grey.
const COLORS: [Color; 7] = [
    Color::hex(0xf5b942),
    Color::hex(0x6cb2ff),
    Color::hex(0x86e09c),
    Color::hex(0xff7a70),
    Color::hex(0xc79bff),
    Color::hex(0x5fd9d2),
    Color::hex(0xff9fd0),
];
const OTHER_FUNCTIONS: Color = Color::hex(0x8b94ad);
const REST: Color = Color::hex(0x454e69);

/// What a name leaves of the width: for its colour, its two times and the scroll bar.
const LINE_MARGINS: f32 = 170.0;

/// All times are in milliseconds.
struct TimedFrame {
    functions: Vec<(SystemId, f32)>,
    /// Of the whole frame, with the engine's work and drawing, and without waiting for the display.
    total: f32,
}

#[derive(Default)]
pub(super) struct Times {
    is_on: bool,
    frames: VecDeque<TimedFrame>,
    names: Map<SystemId, String>,
}

impl Times {
    /// Functions are timed only while the graph is shown, since that slows them.
    pub fn set_on(&mut self, is_on: bool, engine: &mut Engine) {
        if std::mem::replace(&mut self.is_on, is_on) || is_on {
            engine.world_mut().set_profiler(is_on.then_some(now));
        }
    }

    pub fn forget(&mut self) {
        self.frames.clear();
        self.names.clear();
    }

    pub fn note_frame(&mut self, spent: Duration, world: &World) {
        if !self.is_on {
            return;
        }
        let systems = world.stats().systems;
        let mut functions = Vec::new();
        for (place, system) in systems.iter().enumerate() {
            let has_members = systems.get(place + 1).is_some_and(|next| next.depth > system.depth);
            if let Some(time) = system.time.filter(|_| !has_members) {
                functions.push((system.id, time.as_secs_f32() * 1e3));
                self.names.entry(system.id).or_insert_with(|| system.name.clone());
            }
        }
        self.frames.push_back(TimedFrame { functions, total: spent.as_secs_f32() * 1e3 });
        self.frames.drain(..self.frames.len().saturating_sub(FRAMES));
    }

    /// Each function with its mean and its worst time, slowest first.
    fn summary(&self) -> Vec<(SystemId, f32, f32)> {
        let mut times: Map<SystemId, (f32, f32)> = Map::default();
        for &(id, time) in self.frames.iter().flat_map(|frame| &frame.functions) {
            let (mean, worst) = times.entry(id).or_default();
            *mean += time / self.frames.len() as f32;
            *worst = worst.max(time);
        }
        let mut summary: Vec<_> =
            times.into_iter().map(|(id, (mean, worst))| (id, mean, worst)).collect();
        sort_by(&mut summary, |a, b| {
            b.1.total_cmp(&a.1).then_with(|| self.names[&a.0].cmp(&self.names[&b.0]))
        });
        summary
    }

    pub fn show(&self, ui: &mut Ui, world: &World, width: f32) {
        if self.frames.is_empty() {
            return ui.label("Play or step, to time some frames.");
        }
        let summary = self.summary();
        let worst = self.frames.iter().map(|frame| frame.total).fold(0.0, f32::max);
        let mean =
            self.frames.iter().map(|frame| frame.total).sum::<f32>() / self.frames.len() as f32;
        ui.label(format!("A frame takes {mean:.2} ms, at worst {worst:.2}"));

        if !world.watches().is_empty() {
            ui.color(ui.theme().warning).label(small("A watch is slowing every function."));
        }

        let colored: Vec<SystemId> = summary.iter().map(|line| line.0).take(COLORS.len()).collect();
        let bars: Vec<_> = self.frames.iter().map(|frame| bar_of(frame, &colored)).collect();
        ui.surface(ui.theme().well).widget(
            "Graph of frame times",
            vec2(100.0, 180.0),
            Sense::Nothing,
        );
        ui.paint(move |canvas, area| draw_bars(&bars, worst, area, canvas));

        let rest = (mean - summary.iter().map(|line| line.1).sum::<f32>()).max(0.0);
        let mut lines = vec![
            (Color::TRANSPARENT, "", ["mean".into(), "worst".into()]),
            (REST, "engine and drawing", [format!("{rest:.2}"), String::new()]),
        ];
        lines.extend(summary.iter().enumerate().map(|(place, &(id, mean, worst))| {
            let color = COLORS.get(place).copied().unwrap_or(OTHER_FUNCTIONS);
            (color, &*self.names[&id], [mean, worst].map(|time| format!("{time:.2}")))
        }));
        ui.grow().width(width).list(lines.len(), |ui, place| {
            let (color, name, times) = lines[place].clone();
            let name = one_line(name.into(), width - LINE_MARGINS, ui, world);
            show_line(ui, color, name, times);
        });
    }
}

/// The parts of one frame's bar, from the bottom.
fn bar_of(frame: &TimedFrame, colored: &[SystemId]) -> Vec<(Color, f32)> {
    let mut parts: Vec<_> =
        COLORS.iter().chain([&OTHER_FUNCTIONS]).map(|&color| (color, 0.0)).collect();
    for (id, time) in &frame.functions {
        parts[colored.iter().position(|own| own == id).unwrap_or(COLORS.len())].1 += time;
    }
    let in_functions: f32 = parts.iter().map(|part| part.1).sum();
    parts.push((REST, (frame.total - in_functions).max(0.0)));
    parts
}

fn draw_bars(bars: &[Vec<(Color, f32)>], worst: f32, area: Rect, canvas: &mut Canvas) {
    let width = area.w / FRAMES as f32;
    for (place, parts) in bars.iter().rev().enumerate() {
        let mut corner = vec2(area.max().x - (place + 1) as f32 * width, area.max().y);
        for &(color, time) in parts.iter().filter(|part| part.1 > 0.0) {
            let height = (time / worst).min(1.0) * area.h;
            corner.y -= height;
            Surface::new(color).draw(Rect::new(corner.x, corner.y, width, height), canvas);
        }
    }
}

fn show_line(ui: &mut Ui, color: Color, name: String, times: [String; 2]) {
    ui.gap(4.0).row(|ui| {
        ui.surface(Surface::new(color)).space(14.0);
        ui.grow().label(name);
        for time in times {
            ui.color(ui.theme().dim_text).width(64.0).label(time);
        }
    });
}
