//! Plain shapes on entities.

mod drawer;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Color;
use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.register::<Shape>();
    setup.draw(drawer::draw);
}

/// The geometry of a [`Shape`], around the entity's position.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ShapeForm {
    /// A centred rectangle of this width and height.
    Rect(f32, f32),
    /// A centred circle of this radius.
    Circle(f32),
    /// A line between two points, with square-cut ends.
    Line(Vec2, Vec2),
    /// A polygon, each of whose corners can be seen from their average, as in any convex one.
    Polygon(Vec<Vec2>),
}

/// Draws a shape of one colour at the entity's place.
///
/// ```
/// # use runaway::prelude::*;
/// # let mut world = World::new();
/// world.spawn((Transform::at(400.0, 340.0), Shape::rect(200.0, 20.0, Color::GREEN)));
/// world.spawn((Transform::at(400.0, 300.0), Shape::circle(30.0, Color::WHITE).outline(2.0)));
/// ```
#[derive(Component, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[doc(
    alias = "Polygon2D",
    alias = "Line2D",
    alias = "ColorRect",
    alias = "Mesh2d",
    alias = "primitive"
)]
pub struct Shape {
    /// Its geometry.
    pub form: ShapeForm,
    /// Its colour.
    pub color: Color,
    /// If set, only an outline this thick is drawn, inside the edge. It is also a line's thickness,
    /// which is 1 otherwise.
    pub thickness: Option<f32>,
    /// How many sides a circle has, from 3 to 65,535. By default it has enough to look round.
    pub segments: Option<u16>,
}

impl Default for Shape {
    /// A white square of side 1.
    fn default() -> Shape {
        Shape::rect(1.0, 1.0, Color::WHITE)
    }
}

impl Shape {
    const fn new(form: ShapeForm, color: Color) -> Shape {
        Shape { form, color, thickness: None, segments: None }
    }

    /// A centred rectangle.
    pub const fn rect(w: f32, h: f32, color: Color) -> Shape {
        Shape::new(ShapeForm::Rect(w, h), color)
    }

    /// A centred circle.
    pub const fn circle(radius: f32, color: Color) -> Shape {
        Shape::new(ShapeForm::Circle(radius), color)
    }

    /// A line between two points.
    pub fn line(from: Vec2, to: Vec2, thickness: f32, color: Color) -> Shape {
        Shape::new(ShapeForm::Line(from, to), color).outline(thickness)
    }

    /// A polygon with these corners. [`ShapeForm::Polygon`] says which ones can be drawn.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>, color: Color) -> Shape {
        Shape::new(ShapeForm::Polygon(corners.into_iter().collect()), color)
    }

    /// Sets [`thickness`](Self::thickness).
    #[must_use]
    pub fn outline(self, thickness: f32) -> Shape {
        Shape { thickness: Some(thickness), ..self }
    }

    /// Sets [`segments`](Self::segments).
    #[must_use]
    pub fn segments(self, segments: u16) -> Shape {
        Shape { segments: Some(segments), ..self }
    }
}
