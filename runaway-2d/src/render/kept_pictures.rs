//! Draws things that are one picture each without asking their drawer, while they stay the same.
//!
//! What a drawer said of a row is kept in the form that quads have, so a frame only has to place it.

use std::ops::Range;

use runaway::prelude::*;

use super::frame::Frame;
use super::painter::Painter;
use super::quad::{Fill, Limits};
use super::stamp::Stamp;
use super::strokes::parallelogram;
use super::thing::Thing;
use crate::base::Rect;
use crate::space::Transform;

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Row {
    Kept = 0,
    /// Its drawer has not been asked since it changed.
    Unknown = 1,
    /// Its drawer must draw it.
    Drawn = 2,
}

/// The pictures of one chunk's things. Each list has an item for each row.
#[derive(Default)]
pub(super) struct KeptPictures {
    rows: Vec<Row>,
    areas: Vec<Rect>,
    colors: Vec<[u8; 4]>,
    fills: Vec<Fill>,
}

impl KeptPictures {
    pub fn resize(&mut self, len: usize) {
        self.rows.resize(len, Row::Unknown);
        self.areas.resize(len, Rect::default());
        self.colors.resize(len, [0; 4]);
        self.fills.resize(len, Fill::PLAIN);
    }

    pub fn forget(&mut self, row: usize) {
        self.rows[row] = Row::Unknown;
    }

    /// How many of these rows, from the first on, have a picture. `ask` gives that of a row.
    #[inline]
    pub fn count_kept(
        &mut self,
        rows: Range<usize>,
        painter: &mut Painter,
        mut ask: impl FnMut(usize, &mut Painter) -> Option<Stamp>,
    ) -> usize {
        let Some(states) = self.rows.get(rows.clone()) else { return 0 };
        // A fold has no early exit, and so checks many rows at once.
        if states.iter().fold(0, |all, &row| all | row as u8) == Row::Kept as u8 {
            return rows.len();
        }
        rows.take_while(|&row| {
            if self.rows[row] == Row::Unknown {
                self.keep(row, ask(row, painter), painter);
            }
            self.rows[row] == Row::Kept
        })
        .count()
    }

    fn keep(&mut self, row: usize, stamp: Option<Stamp>, painter: &Painter) {
        let Some(stamp) = stamp.filter(|stamp| !stamp.picture.is_turned) else {
            self.rows[row] = Row::Drawn;
            return;
        };
        self.rows[row] = Row::Kept;
        self.areas[row] = stamp.area;
        self.colors[row] = stamp.color;
        self.fills[row] =
            painter.first_brush.fill(stamp.texels(painter.sampling()), stamp.picture.binding);
    }

    /// `entities` and `transforms` are the whole chunk's.
    pub fn rows<'a>(
        &'a self,
        rows: Range<usize>,
        entities: &'a [Entity],
        transforms: &'a [Transform],
    ) -> KeptRows<'a> {
        KeptRows {
            entities: &entities[rows.clone()],
            transforms: &transforms[rows.clone()],
            areas: &self.areas[rows.clone()],
            colors: &self.colors[rows.clone()],
            fills: &self.fills[rows],
        }
    }
}

/// Consecutive rows that all have a picture.
pub(super) struct KeptRows<'a> {
    entities: &'a [Entity],
    transforms: &'a [Transform],
    areas: &'a [Rect],
    colors: &'a [[u8; 4]],
    fills: &'a [Fill],
}

impl KeptRows<'_> {
    /// Adds a quad and a thing like `model` for each row that is within the limits.
    pub fn paint(self, model: Thing, limits: Limits, frame: &mut Frame) {
        let Frame { quads, things, .. } = frame;
        let first = quads.len();
        quads.corners.extend(self.transforms.iter().zip(self.areas).map(|(transform, area)| {
            let axes = transform.axes();
            parallelogram(axes.apply(area.min()), axes.x_axis * area.w, axes.y_axis * area.h)
        }));
        quads.colors.extend(self.colors.iter().map(|&color| [color; 4]));
        quads.fills.extend_from_slice(self.fills);

        let thing_of = |row: usize, quad: usize| Thing {
            entity: self.entities[row],
            height: self.transforms[row].position.y,
            end: quad as u32 + 1,
            ..model
        };
        if limits.surely_show_all(&quads.corners[first..]) {
            things.extend((0..self.entities.len()).map(|row| thing_of(row, first + row)));
        } else {
            quads.keep_seen(first, limits, |from, to| things.push(thing_of(from - first, to)));
        }
    }
}
