//! Paints what a node holds.

use runaway::prelude::*;

use crate::base::{Color, Rect};
use crate::features::shape::Shape;
use crate::features::sprite::Sprite;
use crate::features::text::Text;
use crate::features::ui::metrics::{grown, moved, shared};
use crate::features::ui::tree::{Content, FieldText, Node};
use crate::features::ui::{Surface, Ui};
use crate::render::Canvas;

/// The seconds for which the caret shows, and then hides.
const BLINK: f64 = 0.55;

impl Ui {
    /// All but text. `level` is that of the node's widget.
    pub(super) fn paint_picture(&self, node: &Node, level: f32, canvas: &mut Canvas) {
        let area = node.area;
        match &node.content {
            Content::Nothing | Content::Text(_) | Content::Field(_) => {}
            Content::Image(sprite) => {
                let sprite = Sprite::clone(sprite).anchor(Vec2::splat(0.5));
                canvas.draw(area.center(), sprite.size(area.w, area.h));
            }
            Content::Bar(color) => self.paint_track(area, area.w * level, *color, canvas),
            Content::Slider(color) => {
                let side = self.metrics.whole(self.em(0.9));
                let track = Rect::from_center(area.center(), vec2(area.w + side, self.em(0.35)));
                self.paint_track(
                    self.metrics.snap_rect(track),
                    area.w * level + side / 2.0,
                    *color,
                    canvas,
                );
                self.paint_knob(vec2(area.x + area.w * level, area.center().y), side, canvas);
            }
            Content::Switch(color) => {
                let radius = self.theme.knob.radius;
                self.paint_surface(self.theme.well.radius(radius), area, canvas);
                Surface::new(*color).radius(radius).faded(level).draw(area, canvas);
                let x = area.x + area.h / 2.0 + (area.w - area.h) * level;
                self.paint_knob(
                    vec2(x, area.center().y),
                    area.h - 2.0 * self.metrics.whole(self.em(0.15)),
                    canvas,
                );
            }
            Content::Arrow(direction, color) => {
                let ahead = *direction * self.em(0.25);
                let corners = [ahead, ahead.perp() * 1.3 - ahead, -ahead.perp() * 1.3 - ahead];
                canvas.draw(area.center(), Shape::polygon(corners, *color).antialias(true));
            }
            Content::Painted(paint) => paint(canvas, area),
        }
    }

    fn paint_track(&self, track: Rect, filled: f32, color: Color, canvas: &mut Canvas) {
        self.paint_surface(self.theme.well, track, canvas);
        // A picture's own border stays in sight.
        let inset = if self.theme.well.image.is_some() { self.metrics.pixel } else { 0.0 };
        let fill = grown(Rect::new(track.x, track.y, filled, track.h), -inset);
        if fill.w > 0.0 {
            Surface::new(color)
                .radius(self.theme.well.radius)
                .draw(self.metrics.snap_rect(fill), canvas);
        }
    }

    fn paint_knob(&self, center: Vec2, side: f32, canvas: &mut Canvas) {
        let corner = self.metrics.snap(center - side / 2.0);
        self.paint_surface(self.theme.knob, Rect::from_corners(corner, corner + side), canvas);
    }

    pub(super) fn paint_text(&self, node: &Node, origin: Vec2, canvas: &mut Canvas) {
        match &node.content {
            Content::Text(text) => {
                let inside = Rect::from_center(
                    node.area.center(),
                    node.area.size() - node.sizing.padding * 2.0,
                );
                let point = inside.min() + inside.size() * text.align.fraction();
                canvas.draw(self.metrics.snap(point), Text::clone(text));
            }
            Content::Field(field) => {
                let window = shared(grown(node.area, self.metrics.pixel * 2.0), node.clip);
                self.set_clip(origin, Some(window), canvas);
                self.paint_field(field, node.area, canvas);
            }
            _ => {}
        }
    }

    fn paint_field(&self, field: &FieldText, area: Rect, canvas: &mut Canvas) {
        let start = self.metrics.snap(vec2(area.x - field.shift, area.center().y));
        for &selected in &field.selection {
            Surface::new(self.theme.accent.with_alpha(0.4)).draw(moved(selected, start), canvas);
        }
        canvas.draw(start, field.text.clone());
        let since_edit =
            self.time - self.interaction.editing.map_or(0.0, |editing| editing.last_change);
        if let Some(caret) = field.caret.filter(|_| since_edit % (2.0 * BLINK) < BLINK) {
            let caret = self.metrics.snap_rect(moved(caret, start));
            Surface::new(self.theme.text)
                .draw(Rect::new(caret.x, caret.y, self.metrics.whole(1.5), caret.h), canvas);
        }
    }
}
