//! The debug overlay: frame time, entities, draw calls, and the tree of systems.

use runaway::prelude::*;

use crate::{Align, Assets, Canvas, Color, Screen, Text};

/// The text's size in the display's pixels, for a window up to 720 high.
const TEXT_SIZE: f32 = 13.0;

pub(crate) fn draw(world: &World, draw_calls: usize, canvas: &mut Canvas) {
    let screen = world.resource::<Screen>();
    let size = TEXT_SIZE * screen.size().y / screen.area().h.min(720.0);
    let text = |string: String| Text::new(string).size(size).align(Align::TopLeft);
    let (rate, stats) = (screen.frame_rate(), world.stats());
    let frame_time = if rate > 0.0 { 1000.0 / rate } else { 0.0 };
    let entities = stats.entities;
    let headline = text(format!(
        "{frame_time:.1} ms, {rate:.0} fps, {entities} entities, {draw_calls} draw calls"
    ));

    // Letters differ in width, so each column is a text of its own.
    let mut columns = [String::new(), String::new(), String::new()];
    for system in &stats.systems {
        let time = system.time.map(|time| format!("{:.2} ms", time.as_secs_f64() * 1e3));
        let cells = [
            "   ".repeat(system.depth) + &system.name,
            time.unwrap_or_default(),
            system.notes.clone(),
        ];
        columns.iter_mut().zip(cells).for_each(|(column, cell)| *column += &format!("\n{cell}"));
    }
    let columns = columns.map(text);

    let measure = |text: &Text| text.measure(world.resource::<Assets>());
    let table = columns.iter().map(|column| measure(column).x + size).sum::<f32>();
    let panel = vec2(table.max(measure(&headline).x + size), measure(&columns[0]).y + size);
    canvas.rect(panel / 2.0, panel, Color::BLACK.with_alpha(0.8));
    let mut pen = Vec2::splat(size / 2.0).round();
    canvas.text(pen, headline.color(Color::YELLOW));
    for column in columns {
        let width = measure(&column).x;
        canvas.text(pen, column);
        pen.x += (width + size).round();
    }
}
