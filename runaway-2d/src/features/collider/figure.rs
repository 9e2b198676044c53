//! A collider's shape at its place in the world, as the convex pieces that it is made of.
//!
//! A concave polygon is its sides. So it needs no cutting up, and has no inner seam to catch on.

use runaway::glam::{DVec2, Mat2};
use runaway::prelude::*;

use super::compound::{Compound, Part, PartShape};
use super::{Collider, ColliderForm};
use crate::features::geometry::{Bounds, ColliderPoints, Convex, Impact, RoundedBox, Sweep};

#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    form: Form<'a>,
    /// From the form's coordinates to the world's.
    matrix: Affine2,
    is_one_way: bool,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    Single(ColliderForm),
    Compound(&'a dyn Compound),
}

/// One convex part of a [`Figure`].
#[derive(Clone)]
pub(crate) struct Piece {
    pub shape: Convex,
    /// It tells the pieces of one figure apart.
    pub number: u64,
    /// For a tile, its cell.
    pub cell: Option<IVec2>,
    /// For a side of a polygon, the way out of that polygon.
    pub outward: Option<DVec2>,
    /// For a one-way platform, the way from which it can be landed on.
    pub one_way: Option<DVec2>,
}

impl Piece {
    /// Whether it stops what meets it in this way, as a one-way platform only does from above.
    #[inline]
    pub fn stops(&self, impact: &Impact) -> bool {
        // Slopes of up to 75° can be one-way.
        self.one_way.is_none_or(|up| !impact.was_inside && impact.normal.dot(up) > 0.25)
    }
}

impl<'a> Figure<'a> {
    /// `place` is the entity's matrix.
    #[inline]
    pub fn new(collider: &Collider, place: Affine2) -> Figure<'a> {
        let matrix = match collider.transformed {
            true => place * Affine2::from_translation(collider.offset),
            false => Affine2::from_translation(place.translation + collider.offset),
        };
        Figure { form: Form::Single(collider.form), matrix, is_one_way: collider.one_way }
    }

    pub fn of_compound(compound: &'a dyn Compound, matrix: Affine2) -> Figure<'a> {
        Figure { form: Form::Compound(compound), matrix, is_one_way: false }
    }

    pub fn is_compound(&self) -> bool {
        matches!(self.form, Form::Compound(_))
    }

    #[inline]
    fn single_form(&self) -> Option<ColliderForm> {
        if let Form::Single(form) = self.form { Some(form) } else { None }
    }

    pub fn of_box(shape: RoundedBox) -> Figure<'a> {
        let RoundedBox { center, half_size, radius } = shape;
        let form = match radius {
            0.0 => ColliderForm::Rect(half_size.x * 2.0, half_size.y * 2.0),
            _ => ColliderForm::Circle(radius),
        };
        Figure {
            form: Form::Single(form),
            matrix: Affine2::from_translation(center),
            is_one_way: false,
        }
    }

    /// The box, circle or capsule that it is, before its matrix.
    #[inline]
    fn rounded_form(&self) -> Option<(Vec2, f32)> {
        match self.single_form()? {
            ColliderForm::Rect(w, h) => Some((vec2(w, h).abs() / 2.0, 0.0)),
            ColliderForm::Circle(radius) => Some((Vec2::ZERO, radius.abs())),
            ColliderForm::Capsule(w, h) => {
                let half_size = vec2(w, h).abs() / 2.0;
                Some((half_size - half_size.min_element(), half_size.min_element()))
            }
            _ => None,
        }
    }

    /// It is `Some` for a box that is not turned, and a circle or a capsule that is not scaled either, as most
    /// colliders are.
    #[inline]
    pub fn upright(&self) -> Option<RoundedBox> {
        let (half_size, radius) = self.rounded_form()?;
        let (center, axes) = (self.matrix.translation, self.matrix.matrix2);
        if axes == Mat2::IDENTITY {
            return Some(RoundedBox { center, half_size, radius });
        }
        let is_upright = radius == 0.0 && axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0;
        is_upright.then(|| RoundedBox { center, half_size: (axes * half_size).abs(), radius })
    }

    /// `None` if it has several pieces, or none.
    #[inline]
    pub fn convex(&self) -> Option<Convex> {
        self.upright().map(Convex::Upright).or_else(|| self.hull())
    }

    fn hull(&self) -> Option<Convex> {
        if let Some((half, radius)) = self.rounded_form() {
            let corners = [-half, half.with_y(-half.y), half, half.with_x(-half.x)];
            let scale = vec2(self.matrix.x_axis.length(), self.matrix.y_axis.length());
            // A capsule is as thick as the scale across it says, and a circle takes the larger scale.
            let across = if half.y > 0.0 { scale.x } else { scale.y };
            let scale = if half == Vec2::ZERO { scale.max_element() } else { across };
            return Some(Convex::hull(
                corners.map(|it| self.to_world(it)),
                (radius * scale).into(),
            ));
        }
        match self.single_form()? {
            ColliderForm::Segment(from, to) => Some(self.segment([from, to])),
            ColliderForm::Polygon(outline) if outline.is_hull() => {
                Some(Convex::hull(outline.points().iter().map(|&it| self.to_world(it)), 0.0))
            }
            _ => None,
        }
    }

    /// The one piece that stands for it while it moves: itself if it can be, and otherwise its bounds.
    pub fn moving_shape(&self) -> Convex {
        self.convex()
            .unwrap_or_else(|| Convex::Upright(RoundedBox::of_rect(self.bounds().to_rect())))
    }

    fn segment(&self, ends: [Vec2; 2]) -> Convex {
        Convex::hull(ends.map(|end| self.to_world(end)), 0.0)
    }

    fn to_world(self, point: Vec2) -> DVec2 {
        self.matrix.as_daffine2().transform_point2(point.as_dvec2())
    }

    /// The outline whose sides are its pieces, and whether that is closed.
    fn sides(&self) -> Option<(ColliderPoints, bool)> {
        match self.single_form()? {
            ColliderForm::Polygon(outline) if !outline.is_hull() => Some((outline, true)),
            ColliderForm::Polyline(outline) => Some((outline, false)),
            _ => None,
        }
    }

    /// They are not finite if the figure is not, or is empty.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        if let Some(shape) = self.upright() {
            return shape.bounds();
        }
        if let Form::Compound(compound) = self.form {
            let bounds = compound.rough_bounds();
            let is_sound = bounds.is_finite() && self.matrix.is_finite();
            return if is_sound { bounds.transformed(self.matrix) } else { Bounds::EMPTY };
        }
        match self.sides() {
            Some((outline, _)) if self.matrix.is_finite() => {
                outline.bounds().transformed(self.matrix)
            }
            // Taking the least and the most of the corners would hide a NaN.
            _ => self.hull().filter(is_finite).map_or(Bounds::EMPTY, |hull| hull.bounds()),
        }
    }

    /// Whether the point is inside it, though it may be inside no piece: in a polygon whose pieces are only its
    /// sides, or between two tiles.
    pub fn encloses(&self, point: Vec2) -> bool {
        let local = || self.matrix.inverse().transform_point2(point);
        match (self.form, self.sides()) {
            (Form::Compound(compound), _) => compound.fills(local()),
            (_, Some((outline, true))) => outline.encloses(local()),
            _ => false,
        }
    }

    /// A point that belongs to it, unless it is a compound.
    pub fn inner_point(&self) -> Option<Vec2> {
        let point = match self.single_form()? {
            ColliderForm::Segment(from, to) => from.midpoint(to),
            ColliderForm::Polygon(outline) => outline.inner_point(),
            ColliderForm::Polyline(outline) => *outline.points().first()?,
            _ => Vec2::ZERO,
        };
        Some(self.matrix.transform_point2(point))
    }

    /// Visits at least each piece that meets the area.
    #[inline]
    pub fn pieces_within(&self, area: Bounds, mut visit: impl FnMut(Piece)) {
        let sweep = Sweep { start: area, motion: DVec2::ZERO };
        self.pieces_along(sweep, &mut 1.0, |piece, _| visit(piece));
    }

    /// Visits at least each piece that the sweep meets within `reach` of its motion. `visit` may lower that.
    #[inline]
    pub fn pieces_along(
        &self,
        sweep: Sweep,
        reach: &mut f64,
        mut visit: impl FnMut(Piece, &mut f64),
    ) {
        let one_way = self.is_one_way.then(|| self.up());
        if let Some(shape) = self.convex() {
            return visit(Piece { shape, number: 0, cell: None, outward: None, one_way }, reach);
        }
        let to_local = self.matrix.inverse();
        if !to_local.is_finite() {
            return;
        }
        let grown = Sweep { start: sweep.start.grown(sweep.start.skin()), ..sweep };
        if let Form::Compound(compound) = self.form {
            return compound.parts_along(grown.transformed(to_local), reach, &mut |part, reach| {
                self.pieces_of_part(part, sweep, reach, &mut visit);
            });
        }
        let Some((outline, is_closed)) = self.sides() else { return };
        let is_clockwise = outline.is_clockwise() == (self.matrix.matrix2.determinant() > 0.0);
        outline.sides_along(grown.transformed(to_local), reach, |number, reach| {
            let [from, to] = outline.side(number);
            if from != to && (is_closed || number as usize + 1 < outline.points().len()) {
                let left = -(self.to_world(to) - self.to_world(from)).perp();
                let outward = is_closed.then_some(if is_clockwise { left } else { -left });
                let shape = self.segment([from, to]);
                visit(Piece { shape, number: number.into(), cell: None, outward, one_way }, reach);
            }
        });
    }

    fn pieces_of_part(
        &self,
        part: Part,
        sweep: Sweep,
        reach: &mut f64,
        visit: &mut dyn FnMut(Piece, &mut f64),
    ) {
        // A flipped platform is still landed on from above.
        let one_way = part.is_one_way.then(|| self.up());
        let (cell, number) = (Some(part.cell), part.number);
        let shape = match part.shape {
            PartShape::Collider(collider, matrix) => {
                let figure = Figure::new(&collider.transformed(), self.matrix * matrix);
                let mut visit = |piece: Piece, reach: &mut f64| {
                    visit(
                        Piece { number: number << 32 | piece.number, cell, one_way, ..piece },
                        reach,
                    );
                };
                return figure.pieces_along(
                    sweep,
                    reach,
                    &mut visit as &mut dyn FnMut(Piece, &mut f64),
                );
            }
            PartShape::Box(area) => {
                let matrix = self.matrix * Affine2::from_translation(area.center());
                let form = Form::Single(ColliderForm::Rect(area.w, area.h));
                Figure { form, matrix, is_one_way: false }.convex().expect("a box is convex")
            }
            PartShape::Outline(corners) => Convex::hull(corners.map(|it| self.to_world(it)), 0.0),
        };
        visit(Piece { shape, number: number << 32, cell, outward: None, one_way }, reach);
    }

    fn up(&self) -> DVec2 {
        (-self.matrix.y_axis.as_dvec2()).normalize_or(DVec2::NEG_Y)
    }
}

fn is_finite(shape: &Convex) -> bool {
    shape.radius().is_finite() && shape.corners().iter().all(|corner| corner.is_finite())
}
