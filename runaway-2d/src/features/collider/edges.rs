//! The rim of a piece as straight edges, for what draws colliders or their shadows.

use std::f64::consts::TAU;

use runaway::glam::DVec2;
use runaway::prelude::*;

use super::Piece;
use crate::features::geometry::Convex;

const CIRCLE_SIDES: f64 = 32.0;

impl Piece {
    /// Whether it is a line that has no solid behind it on either side.
    pub fn is_thin(&self) -> bool {
        self.outward.is_none() && self.shape.radius() == 0.0 && self.shape.corners().len() <= 2
    }

    /// Adds its edges. They go clockwise around the solid, on a screen with y down. A
    /// [thin](Piece::is_thin) piece has one in each direction.
    pub fn add_edges(&self, edges: &mut Vec<[Vec2; 2]>) {
        let Some(outward) = self.outward else { return self.shape.add_edges(edges) };
        if let [from, to] = self.shape.corners()[..] {
            let ends = if outward.perp_dot(to - from) > 0.0 { [from, to] } else { [to, from] };
            edges.push(ends.map(|end| end.as_vec2()));
        }
    }
}

impl Convex {
    /// Adds its edges, clockwise. A point has none.
    pub fn add_edges(&self, edges: &mut Vec<[Vec2; 2]>) {
        let (corners, radius) = (self.corners(), self.radius());
        let mut add = |from: DVec2, to: DVec2| {
            if from != to {
                edges.push([from.as_vec2(), to.as_vec2()]);
            }
        };
        let corner = |place: usize| corners[place % corners.len()];
        let normal = |side: usize| (corner(side) - corner(side + 1)).perp().normalize_or(DVec2::X);
        for side in 0..corners.len() {
            let (from, to) = (corner(side), corner(side + 1));
            if radius == 0.0 {
                add(from, to);
                continue;
            }
            let (first, last) = (normal(side), normal(side + 1));
            add(from + first * radius, to + first * radius);
            let angle = || libm::atan2(first.perp_dot(last), first.dot(last)).abs();
            let turn = if corners.len() == 1 { TAU } else { angle() };
            let steps = (turn / TAU * CIRCLE_SIDES).round().max(1.0);
            let step = DVec2::new(libm::cos(turn / steps), libm::sin(turn / steps));
            let mut direction = first;
            for left in (0..steps as u32).rev() {
                let next = if left == 0 { last } else { step.rotate(direction) };
                add(to + direction * radius, to + next * radius);
                direction = next;
            }
        }
    }
}
