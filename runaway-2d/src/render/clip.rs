//! Cuts finished quads at the edges of a rectangle. The GPU's scissor would need a draw call for each.

use arrayvec::ArrayVec;
use runaway::prelude::*;

use super::frame::Frame;
use super::quad::{Colors, Corners, Fill, Quads, Texels};
use super::thing::Thing;
use crate::base::Rect;

/// A corner, with what changes along the edges: its colour, or in x and y its point of the picture.
#[derive(Clone, Copy)]
struct Vertex {
    position: Vec2,
    value: Vec4,
}

/// Each of four edges adds one corner to a triangle at most.
type Polygon = ArrayVec<Vertex, 7>;

impl Frame {
    /// Cuts the quads of the things from `first` on, which become one thing.
    pub(super) fn clip_things(&mut self, first: usize, area: Rect) {
        let Some(&thing) = self.things.get(first) else { return };
        let start = self.quads_of(first).start;
        let quads = &mut self.quads;
        if quads.corners[start..].iter().all(|corners| is_inside(corners, area)) {
            return;
        }
        let whole: Vec<_> = (start..quads.len())
            .map(|quad| (quads.corners[quad], quads.colors[quad], quads.fills[quad]))
            .collect();
        quads.truncate(start);
        for (corners, colors, fill) in whole {
            if is_inside(&corners, area) {
                quads.push(corners, colors, fill);
            } else if Rect::around(corners).overlaps(&area) {
                push_clipped(corners, colors, fill, area, quads);
            }
        }
        self.things.truncate(first);
        if quads.len() > start {
            self.things.push(Thing { end: quads.len() as u32, ..thing });
        }
    }
}

fn is_inside(corners: &Corners, area: Rect) -> bool {
    corners.iter().all(|corner| corner.cmpge(area.min()).all() && corner.cmple(area.max()).all())
}

/// A picture becomes a mesh, since only that can show a fraction of a texel.
fn push_clipped(corners: Corners, colors: Colors, fill: Fill, area: Rect, quads: &mut Quads) {
    let is_plain = fill.texels.has(Texels::PLAIN);
    let (values, fill) = if is_plain {
        (colors.map(|color| Vec4::from(color.map(f32::from))), fill)
    } else if fill.texels.has(Texels::MESH) {
        (colors.map(point_from_bytes), fill)
    } else {
        let points = [Vec4::ZERO, Vec4::X, Vec4::X + Vec4::Y, Vec4::Y];
        let mesh = Fill { texels: fill.texels.with(Texels::MESH), flash: colors[0], ..fill };
        (points.map(|point| point * f32::from(u16::MAX)), mesh)
    };
    let to_bytes = if is_plain { color_to_bytes } else { point_to_bytes };
    for triangle in [[0, 1, 2], [0, 2, 3]] {
        let vertices = triangle.map(|it| Vertex { position: corners[it], value: values[it] });
        let polygon = clip(vertices.into_iter().collect(), area);
        for second in (1..polygon.len().saturating_sub(1)).step_by(2) {
            let last = (second + 2).min(polygon.len() - 1);
            let quad = [0, second, second + 1, last].map(|it| polygon[it]);
            quads.push(quad.map(|it| it.position), quad.map(|it| to_bytes(it.value)), fill);
        }
    }
}

fn clip(mut polygon: Polygon, area: Rect) -> Polygon {
    let (min, max) = (area.min(), area.max());
    for (axis, edge, inward) in
        [(0, min.x, 1.0), (0, max.x, -1.0), (1, min.y, 1.0), (1, max.y, -1.0)]
    {
        let depth = |vertex: &Vertex| (vertex.position[axis] - edge) * inward;
        let mut kept = Polygon::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            // Rounding can make a sliver cross an edge more often than it has room for.
            if depth(from) >= 0.0 {
                _ = kept.try_push(*from);
            }
            if depth(from) * depth(to) < 0.0 {
                let share = depth(from) / (depth(from) - depth(to));
                let mut position = from.position.lerp(to.position, share);
                position[axis] = edge;
                _ = kept.try_push(Vertex { position, value: from.value.lerp(to.value, share) });
            }
        }
        polygon = kept;
    }
    polygon
}

fn color_to_bytes(color: Vec4) -> [u8; 4] {
    (color + 0.5).to_array().map(|part| part as u8)
}

fn point_from_bytes([a, b, c, d]: [u8; 4]) -> Vec4 {
    vec4(u16::from_le_bytes([a, b]).into(), u16::from_le_bytes([c, d]).into(), 0.0, 0.0)
}

fn point_to_bytes(point: Vec4) -> [u8; 4] {
    let ([a, b], [c, d]) =
        (((point.x + 0.5) as u16).to_le_bytes(), ((point.y + 0.5) as u16).to_le_bytes());
    [a, b, c, d]
}
