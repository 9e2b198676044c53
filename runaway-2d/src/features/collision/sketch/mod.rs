//! Draws what the index holds, and the latest casts, for the debug overlay.
//!
//! The overlay reaches this only through a [`Sketcher`] in `Collisions`, which the code that fills those has
//! put there. So a game without collision links none of it.

mod cast_log;
mod pen;

pub(super) use cast_log::CastLog;
use runaway::glam::DVec2;
use runaway::prelude::*;

use self::cast_log::Record;
use self::pen::Pen;
use super::Collisions;
use super::entry::Entry;
use super::overlap::meeting;
use crate::base::Color;
use crate::features::geometry::Lanes;
use crate::render::Canvas;

const SOLID: Color = Color::rgb(0.2, 0.6, 1.0);
const ONE_WAY: Color = Color::rgb(1.0, 0.6, 0.0);
const SENSOR: Color = Color::rgb(1.0, 1.0, 0.0);
const BODY: Color = Color::rgb(0.0, 1.0, 0.0);
const FLOOR: Color = Color::rgb(0.0, 1.0, 1.0);
const CONTACT: Color = Color::rgb(1.0, 0.0, 1.0);
const CAST: Color = Color::rgb(1.0, 1.0, 1.0);
const HIT: Color = Color::rgb(1.0, 0.0, 0.0);

/// Gives the normal of the floor that an entity stands on. Collision itself knows no bodies.
type FloorOf = fn(&World, Entity) -> Option<Vec2>;

pub(crate) struct Sketcher {
    /// Called before each frame's updates, with whether casts are to be recorded.
    pub start_frame: fn(&mut World, bool),
    /// Draws in design pixels.
    pub draw: fn(&World, &mut Canvas, FloorOf),
}

pub(super) const SKETCHER: &Sketcher = &Sketcher { start_frame: cast_log::start_frame, draw };

fn draw(world: &World, canvas: &mut Canvas, floor_of: FloorOf) {
    let Some(collisions) = world.get_resource::<Collisions>() else { return };
    Pen::for_each_camera(world, canvas, |pen| {
        let mut entries = Vec::new();
        collisions.index.within(pen.visible, Lanes::All, |entry| entries.push(entry));
        // What moves is drawn over the level.
        for is_level in [true, false] {
            for entry in &entries {
                if is_level == (entry.collider.is_solid() && !entry.history.is_body) {
                    draw_outline(entry, pen);
                }
            }
        }
        for entry in entries {
            draw_contacts(entry, collisions, pen);
            if let Some(normal) = floor_of(world, entry.entity) {
                let shape = entry.figure().moving_shape();
                let feet = shape.contact_point(&shape, DVec2::ZERO, -normal.as_dvec2());
                pen.surface(feet.as_vec2(), normal, FLOOR);
            }
        }
        cast_log::for_each_record(world, |record| draw_record(record, pen));
    });
}

fn draw_outline(entry: &Entry, pen: &mut Pen) {
    let mut edges = Vec::new();
    entry.figure().pieces_within(pen.visible, |piece| {
        let color = match (entry.history.is_body, piece.one_way, entry.collider.solid) {
            (true, ..) => BODY,
            (_, Some(_), _) => ONE_WAY,
            (.., true) => SOLID,
            _ => SENSOR,
        };
        piece.add_edges(&mut edges);
        for [from, to] in edges.drain(..) {
            pen.line(from, to, color);
        }
    });
}

fn draw_contacts(entry: &Entry, collisions: &Collisions, pen: &mut Pen) {
    collisions.index.within(entry.bounds, Lanes::All, |other| {
        if other.bounds.meets(pen.visible) && collisions.is_touching(entry.entity, other.entity) {
            let found = meeting(&entry.figure(), &other.figure());
            pen.surface(found.point, found.normal, CONTACT);
        }
    });
}

fn draw_record(record: &Record, pen: &mut Pen) {
    match *record {
        Record::Hit(hit) => pen.surface(hit.point, hit.normal, HIT),
        Record::Cast { ref shape, motion, free } => {
            let from = shape.bounds().center();
            let stop = from + free;
            pen.line(from, stop, CAST);
            pen.line(stop, from + motion, CAST.with_alpha(0.3));
            let mut edges = Vec::new();
            shape.add_edges(&mut edges);
            for [from, to] in edges {
                pen.line(from + free, to + free, CAST);
            }
        }
    }
}
