//! The shapes of objects: from Tiled's corner and turn about that corner to a centre and a turn about it.

use std::f32::consts::{PI, TAU};

use runaway::prelude::*;

use super::node::{Node, number};
use super::projection::Projection;
use crate::features::collider::Collider;
use crate::features::map_model::ObjectShape;

/// An ellipse that has to be a polygon gets this many corners.
const ROUND_CORNERS: u8 = 24;

/// An object with the one of its template, which has all that it does not set itself.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub own: &'a Node,
    pub template: Option<&'a Node>,
}

impl<'a> Object<'a> {
    /// The one that decides an attribute.
    pub fn with(self, attribute: &str) -> &'a Node {
        self.template.filter(|_| self.own.get(attribute).is_none()).unwrap_or(self.own)
    }

    /// The element that says what it is, unless it is a rectangle or a tile.
    pub fn form(self) -> Option<&'a Node> {
        let forms = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];
        let find =
            |node: &'a Node| node.children.iter().find(|it| forms.contains(&it.tag.as_str()));
        find(self.own).or_else(|| find(self.template?))
    }

    pub fn size(self) -> Result<Vec2, String> {
        let side = |name| self.with(name).number(name).map(Option::unwrap_or_default);
        Ok(vec2(side("width")?, side("height")?))
    }

    /// The point of the picture that its `x` and `y` stand for.
    pub fn origin(self, projection: Projection) -> Result<Vec2, String> {
        Ok(projection.to_picture().transform_point2(self.own.pair("x", "y", 0.0)?))
    }
}

/// The fields mean the same as those of an `ObjectData`.
pub(super) struct Figure {
    pub center: Vec2,
    pub rotation: f32,
    pub size: Vec2,
    pub shape: ObjectShape,
}

impl Figure {
    /// `middle` leads from the object's origin to its centre, before it is turned.
    pub fn new(
        object: Object,
        projection: Projection,
        middle: Vec2,
        size: Vec2,
        shape: ObjectShape,
    ) -> Result<Figure, String> {
        let degrees = object.with("rotation").number("rotation")?.unwrap_or(0.0);
        let center = object.origin(projection)? + direction(degrees).rotate(middle);
        Ok(Figure { center, rotation: degrees.to_radians(), size: size.abs(), shape })
    }

    /// That of any object but a tile.
    pub fn of(object: Object, projection: Projection) -> Result<Figure, String> {
        let size = object.size()?;
        let plain = |size, shape| Figure::new(object, projection, size / 2.0, size, shape);
        let through = |mut points: Vec<Vec2>, shape: fn(Vec<Vec2>) -> ObjectShape| {
            for point in &mut points {
                *point = projection.to_picture().transform_vector2(*point);
            }
            let min = points.iter().copied().reduce(Vec2::min).unwrap_or_default();
            let max = points.iter().copied().reduce(Vec2::max).unwrap_or_default();
            let middle = min.midpoint(max);
            let shape = shape(points.iter().map(|&point| point - middle).collect());
            Figure::new(object, projection, middle, max - min, shape)
        };
        let shape = match object.form().map(|form| (form.tag.as_str(), form)) {
            Some(("polygon", form)) => return through(points(form)?, ObjectShape::Polygon),
            Some(("polyline", form)) => return through(points(form)?, ObjectShape::Polyline),
            Some(("point", _)) => return plain(Vec2::ZERO, ObjectShape::Point),
            Some(("text", _)) => return plain(size, ObjectShape::Rect),
            // A click without a drag makes one of these.
            _ if size == Vec2::ZERO => return plain(size, ObjectShape::Point),
            Some(("ellipse", _)) => ObjectShape::Ellipse,
            Some(("capsule", _)) => ObjectShape::Capsule,
            _ => ObjectShape::Rect,
        };
        if projection.distorts() {
            let corners = outline(&shape, size.abs()).into_iter().map(|it| it + size / 2.0);
            through(corners.collect(), ObjectShape::Polygon)
        } else {
            plain(size, shape)
        }
    }

    /// It as a solid, moved by `shift` and then scaled. A point is none.
    pub fn collider(&self, shift: Vec2, scale: Vec2) -> Option<Collider> {
        let (center, size) = ((self.center + shift) * scale, self.size * scale);
        let turn = direction(self.rotation.to_degrees());
        let corners = outline(&self.shape, self.size);
        let corners = corners.into_iter().map(|corner| center + turn.rotate(corner) * scale);
        let (is_upright, keeps_circles) = (turn.y == 0.0, scale.x == scale.y);
        let collider = match self.shape {
            ObjectShape::Point => return None,
            ObjectShape::Rect if is_upright => Collider::rect(size.x, size.y).offset(center),
            ObjectShape::Ellipse if keeps_circles && size.x == size.y => {
                Collider::circle(size.x / 2.0).offset(center)
            }
            ObjectShape::Capsule if keeps_circles && is_upright => {
                Collider::capsule(size.x, size.y).offset(center)
            }
            ObjectShape::Polyline(_) => Collider::polyline(corners),
            _ => Collider::polygon(corners),
        };
        Some(collider.solid())
    }
}

/// It is exact for quarter turns, so that shapes which meet in the editor leave no gap.
fn direction(degrees: f32) -> Vec2 {
    let direction = direction_of(degrees.to_radians());
    if (degrees - (degrees / 90.0).round() * 90.0).abs() < 1e-3 {
        direction.round()
    } else {
        direction
    }
}

fn points(form: &Node) -> Result<Vec<Vec2>, String> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(vec2(number(x)?, number(y)?))
    };
    let all = |text: &str| text.split_whitespace().map(point).collect();
    Ok(form.parsed("points", "pairs of numbers, such as `0,0 16,8`", all)?.unwrap_or_default())
}

/// The corners of a shape, from its centre.
fn outline(shape: &ObjectShape, size: Vec2) -> Vec<Vec2> {
    let half = size / 2.0;
    let around = |step: u8| direction_of(f32::from(step) * TAU / f32::from(ROUND_CORNERS));
    match shape {
        ObjectShape::Point => Vec::new(),
        ObjectShape::Rect => vec![-half, half.with_y(-half.y), half, half.with_x(-half.x)],
        ObjectShape::Capsule if size.x != size.y => {
            let radius = half.min_element();
            let reach = half - radius;
            let start = direction_of(libm::atan2f(reach.y, reach.x) - PI / 2.0);
            let cap =
                (0..=ROUND_CORNERS / 2).map(|step| reach + start.rotate(around(step)) * radius);
            cap.clone().chain(cap.map(|corner| -corner)).collect()
        }
        ObjectShape::Ellipse | ObjectShape::Capsule => {
            (0..ROUND_CORNERS).map(|step| around(step) * half).collect()
        }
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.clone(),
    }
}

/// Like `Vec2::from_angle`, with the same bits on every platform.
fn direction_of(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}
