//! Fills areas with quads. A quad is the triangles `0 1 2` and `0 2 3`; none of an area's overlap, so
//! translucent shapes come out even.

use earcut::Earcut;
use runaway::glam::DVec2;
use runaway::prelude::*;

/// An area of any form, which may have holes.
pub(super) struct Region {
    /// The corners of its outer edge, and then those of each hole.
    corners: Vec<[f64; 2]>,
    /// Where in `corners` each hole starts.
    holes: Vec<usize>,
}

impl Region {
    /// The first contour is the outer edge.
    pub fn new(contours: Vec<Vec<[f64; 2]>>) -> Region {
        let mut region = Region { corners: Vec::new(), holes: Vec::new() };
        for contour in contours {
            if !region.corners.is_empty() {
                region.holes.push(region.corners.len());
            }
            region.corners.extend(contour);
        }
        region
    }

    pub fn of_polygon(corners: &[Vec2]) -> Region {
        let corners = corners.iter().map(|corner| corner.as_dvec2().to_array()).collect();
        Region { corners, holes: Vec::new() }
    }

    pub fn corner(&self, corner: usize) -> Vec2 {
        DVec2::from(self.corners[corner]).as_vec2()
    }

    /// The outer edge, and then each hole.
    pub fn contours(&self) -> impl Iterator<Item = Vec<Vec2>> {
        let starts = [0].into_iter().chain(self.holes.iter().copied());
        let ends = self.holes.iter().copied().chain([self.corners.len()]);
        starts
            .zip(ends)
            .map(|(start, end)| (start..end).map(|corner| self.corner(corner)).collect())
    }

    /// The numbers of the corners of its triangles, three by three.
    pub fn triangles(&self) -> Vec<usize> {
        let mut triangles = Vec::new();
        if self.corners.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
            Earcut::new().earcut_slice(&self.corners, &self.holes, &mut triangles);
        }
        triangles
    }

    /// Whether these triangles have its area. They do not if its sides cross.
    pub fn is_filled_by(&self, triangles: &[usize]) -> bool {
        earcut::deviation(self.corners.iter().copied(), &self.holes, triangles) < 1e-6
    }

    pub fn fill_with(&self, triangles: &[usize], mut quad: impl FnMut([Vec2; 4])) {
        for &[a, b, c] in triangles.as_chunks().0 {
            quad([a, b, c, c].map(|corner| self.corner(corner)));
        }
    }

    pub fn fill(&self, quad: impl FnMut([Vec2; 4])) {
        self.fill_with(&self.triangles(), quad);
    }
}

/// The average of a polygon's corners, if all of them can be seen from there.
pub(super) fn center_for_fan(corners: &[Vec2]) -> Option<Vec2> {
    let center = corners.iter().sum::<Vec2>() / corners.len() as f32;
    let (mut clockwise, mut anticlockwise) = (0.0_f32, 0.0_f32);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let slice = (from - center).perp_dot(to - center);
        clockwise += slice.max(0.0);
        anticlockwise += (-slice).max(0.0);
    }
    // A side that points at the centre may lean either way by rounding.
    (clockwise.min(anticlockwise) <= clockwise.max(anticlockwise) * 1e-6).then_some(center)
}

/// Fills the area around a centre, with two slices of the pie in each quad.
pub(super) fn fan(
    center: Vec2,
    sides: usize,
    corner: impl Fn(usize) -> Vec2,
    mut quad: impl FnMut([Vec2; 4]),
) {
    let mut from = corner(0);
    for first in (0..sides).step_by(2) {
        let to = corner((first + 2).min(sides) % sides);
        quad([center, from, corner((first + 1) % sides), to]);
        from = to;
    }
}

/// Fills the band between two contours, with one quad for each side: two corners of the first
/// contour, and then two of the second. `corner` gives a point of each.
pub(super) fn ring(
    sides: usize,
    corner: impl Fn(usize) -> (Vec2, Vec2),
    mut quad: impl FnMut([Vec2; 4]),
) {
    let (mut first, mut second) = corner(0);
    for side in 0..sides {
        let (next_first, next_second) = corner((side + 1) % sides);
        quad([first, next_first, next_second, second]);
        first = next_first;
        second = next_second;
    }
}
