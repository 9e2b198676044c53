//! The debug overlay: frame time, entities, draw calls, and the tree of systems.

use runaway::Stats;
use runaway::prelude::*;

use crate::base::Color;
use crate::features::shape::Shape;
use crate::features::text::{Align, Text};
use crate::input::{Input, Key};
use crate::plugin::{FrameInfo, Plugin, Setup, Stage};
use crate::render::Canvas;
use crate::screen::Screen;

/// The text's size in the display's pixels, in a window up to `USUAL_HEIGHT` high. In a higher one it
/// grows with the window.
const TEXT_SIZE: f32 = 13.0;
const USUAL_HEIGHT: f32 = 720.0;

#[derive(Resource)]
pub(crate) struct DebugOverlay {
    key: Key,
    is_shown: bool,
}

impl DebugOverlay {
    /// An overlay that this key shows and hides.
    pub fn on_key(key: Key) -> DebugOverlay {
        DebugOverlay { key, is_shown: false }
    }
}

impl Plugin for DebugOverlay {
    fn install(self, setup: &mut Setup) {
        setup.share(self);
        setup.at(Stage::AfterInput, toggle);
        setup.at(Stage::Overlay, |world, frame| {
            if world.resource::<DebugOverlay>().is_shown {
                world.with_resource(|world, canvas| draw(world, frame, canvas));
            }
        });
    }
}

/// Systems are timed only while the overlay is shown, in whichever scene is on top.
fn toggle(world: &mut World, frame: &FrameInfo) {
    let is_toggled = world.resource::<Input>().pressed(world.resource::<DebugOverlay>().key);
    let overlay = world.resource_mut::<DebugOverlay>();
    overlay.is_shown ^= is_toggled;
    let is_shown = overlay.is_shown;
    if is_shown || is_toggled {
        match frame.wall_clock() {
            Some(now) => world.set_profiler(is_shown.then_some(now)),
            None => world.set_profiling(is_shown),
        }
    }
}

fn draw(world: &World, frame: &FrameInfo, canvas: &mut Canvas) {
    let screen = world.resource::<Screen>();
    let size = TEXT_SIZE * screen.size().y / screen.area().h.min(USUAL_HEIGHT);
    let text = |string: String| Text::new(string).size(size).align(Align::TopLeft);
    let measure = |text: &Text| text.measure(world.resource());

    let stats = world.stats();
    let headline = text(headline(screen.frame_rate(), &stats, frame)).color(Color::YELLOW);
    let columns = table_of_systems(&stats).map(text);

    let table_width: f32 = columns.iter().map(|column| measure(column).x + size).sum();
    let panel = vec2(table_width.max(measure(&headline).x + size), measure(&columns[0]).y + size);
    canvas.draw(panel / 2.0, Shape::rect(panel.x, panel.y, Color::BLACK.with_alpha(0.8)));
    let mut pen = Vec2::splat(size / 2.0).round();
    canvas.draw(pen, headline);
    for column in columns {
        let width = measure(&column).x;
        canvas.draw(pen, column);
        pen.x += (width + size).round();
    }
}

fn headline(frame_rate: f32, stats: &Stats, frame: &FrameInfo) -> String {
    let frame_time = if frame_rate > 0.0 { 1000.0 / frame_rate } else { 0.0 };
    format!(
        "{frame_time:.1} ms, {frame_rate:.0} fps, {} entities, {} draw calls",
        stats.entities,
        frame.last_draw_calls()
    )
}

/// The names, times and notes of the systems. Letters differ in width, so each column is a text of its
/// own. Their first lines are empty, to leave room for the headline.
fn table_of_systems(stats: &Stats) -> [String; 3] {
    let (mut names, mut times, mut notes) = (String::new(), String::new(), String::new());
    for system in &stats.systems {
        names += &format!("\n{}{}", "   ".repeat(system.depth), system.name);
        times.push('\n');
        if let Some(time) = system.time {
            times += &format!("{:.2} ms", time.as_secs_f64() * 1e3);
        }
        notes += &format!("\n{}", system.notes);
    }
    [names, times, notes]
}
