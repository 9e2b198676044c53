//! Plain shapes on entities.

mod contour;
mod crisp;
mod drawer;
mod fill;
mod polyline;
mod soft;
mod stroke;

pub(crate) use drawer::ShapeDrawer;
pub use polyline::{Cap, Join, Polyline};
use runaway::prelude::*;
use serde::{Deserialize, Serialize};

use crate::base::Color;
use crate::plugin::Setup;

pub(crate) fn install(setup: &mut Setup) {
    setup.register::<Shape>();
    setup.draw(ShapeDrawer::new(false));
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
    /// A polygon, convex or concave. If its sides cross, it may be filled wrongly.
    Polygon(Vec<Vec2>),
    /// A centred rectangle of this width and height, whose corners have this radius.
    RoundedRect(f32, f32, f32),
    /// A line through several points.
    Polyline(Box<Polyline>),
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
    /// Whether its edges fade over one pixel of the window, which hides their steps. By default that
    /// is the game's choice: see [`Game::antialias`](crate::Game::antialias).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[doc(alias = "antialiased", alias = "feather")]
    pub antialias: Option<bool>,
}

impl Default for Shape {
    /// A white square of side 1.
    fn default() -> Shape {
        Shape::rect(1.0, 1.0, Color::WHITE)
    }
}

impl Shape {
    const fn new(form: ShapeForm, color: Color) -> Shape {
        Shape { form, color, thickness: None, segments: None, antialias: None }
    }

    /// A centred rectangle.
    pub const fn rect(w: f32, h: f32, color: Color) -> Shape {
        Shape::new(ShapeForm::Rect(w, h), color)
    }

    /// A centred rectangle with round corners. Their radius is at most half of its shorter side.
    #[doc(alias = "capsule", alias = "pill", alias = "rounded_box")]
    pub const fn rounded_rect(w: f32, h: f32, radius: f32, color: Color) -> Shape {
        Shape::new(ShapeForm::RoundedRect(w, h, radius), color)
    }

    /// A centred circle.
    pub const fn circle(radius: f32, color: Color) -> Shape {
        Shape::new(ShapeForm::Circle(radius), color)
    }

    /// A line between two points.
    pub fn line(from: Vec2, to: Vec2, thickness: f32, color: Color) -> Shape {
        Shape::new(ShapeForm::Line(from, to), color).outline(thickness)
    }

    /// A line through these points. A translucent one is even, also where it crosses itself.
    ///
    /// ```
    /// use runaway::effects::{Cap, Join};
    /// use runaway::prelude::*;
    ///
    /// let path = [vec2(0.0, 0.0), vec2(80.0, 20.0), vec2(40.0, 90.0)];
    /// let trail = Shape::polyline(path, 6.0, Color::WHITE).join(Join::Round).cap(Cap::Round);
    /// ```
    #[doc(alias = "path", alias = "stroke", alias = "LineRenderer")]
    pub fn polyline(points: impl IntoIterator<Item = Vec2>, thickness: f32, color: Color) -> Shape {
        let line = Polyline::new(points);
        Shape::new(ShapeForm::Polyline(Box::new(line)), color).outline(thickness)
    }

    /// A polygon with these corners. It may be concave, but its sides should not cross.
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

    /// Sets [`antialias`](Self::antialias).
    #[must_use]
    pub fn antialias(self, antialias: bool) -> Shape {
        Shape { antialias: Some(antialias), ..self }
    }

    /// Sets the [`join`](Polyline::join) of a polyline. Other shapes stay as they are.
    #[must_use]
    pub fn join(self, join: Join) -> Shape {
        self.with_polyline(|line| line.join = join)
    }

    /// Sets the [`cap`](Polyline::cap) of a polyline. Other shapes stay as they are.
    #[must_use]
    pub fn cap(self, cap: Cap) -> Shape {
        self.with_polyline(|line| line.cap = cap)
    }

    /// Makes a polyline [`closed`](Polyline::closed). Other shapes stay as they are.
    #[must_use]
    pub fn closed(self) -> Shape {
        self.with_polyline(|line| line.closed = true)
    }

    fn with_polyline(mut self, change: impl FnOnce(&mut Polyline)) -> Shape {
        if let ShapeForm::Polyline(line) = &mut self.form {
            change(line);
        }
        self
    }
}
