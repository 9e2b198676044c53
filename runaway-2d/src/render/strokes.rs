//! The calls of a [`Painter`] that make quads.

use runaway::prelude::*;

use super::binding::Binding;
use super::painter::Painter;
use super::picture::Picture;
use super::quad::{Quad, Texels};
use crate::base::{Color, Rect, Sampling};

/// One picture for [`Painter::stamps`].
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    picture: Picture,
    center: Vec2,
    half_right: Vec2,
    half_down: Vec2,
    color: [u8; 4],
}

impl Stamp {
    /// `half_right` and `half_down` lead from the centre to the middles of the picture's right and bottom
    /// edges. `color` is a tint, as [`Color::to_bytes`] gives it.
    #[inline(always)]
    pub fn new(
        picture: Picture,
        center: Vec2,
        half_right: Vec2,
        half_down: Vec2,
        color: [u8; 4],
    ) -> Stamp {
        Stamp { picture, center, half_right, half_down, color }
    }
}

/// The corners for a picture's texels, if its own top left is at `origin`.
#[inline(always)]
fn corners_of(picture: &Picture, origin: Vec2, right: Vec2, down: Vec2) -> [Vec2; 4] {
    let (top_right, bottom_left) = (origin + right, origin + down);
    let bottom_right = top_right + down;
    if picture.is_turned {
        std::hint::cold_path();
        return [bottom_left, origin, top_right, bottom_right];
    }
    [origin, top_right, bottom_right, bottom_left]
}

impl Painter<'_> {
    /// Fills four corners with one colour, as the triangles `0 1 2` and `0 2 3`. For one triangle,
    /// give a corner twice.
    #[inline]
    pub fn quad(&mut self, corners: [Vec2; 4], color: Color) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        self.add(corners, Texels::PLAIN, Binding::ANY_TEXTURE, color);
    }

    /// Like [`quad`](Painter::quad), with a colour for each corner.
    pub fn gradient(&mut self, corners: [Vec2; 4], colors: [Color; 4]) {
        self.add_gradient(corners, colors, Texels::PLAIN);
    }

    /// Like [`gradient`](Painter::gradient), for a strip that only softens an edge. A headless
    /// [`Frame`](crate::Frame) does not list it.
    pub fn fringe(&mut self, corners: [Vec2; 4], colors: [Color; 4]) {
        self.add_gradient(corners, colors, Texels::PLAIN.with(Texels::FRINGE));
    }

    /// Fills a rectangle with a picture, whose colours are multiplied by `tint`. A negative width or
    /// height mirrors it. With no `sampling` of its own it has the game's.
    #[inline(always)]
    pub fn picture(
        &mut self,
        picture: Picture,
        area: Rect,
        tint: Color,
        sampling: Option<Sampling>,
    ) {
        let right = self.to_world.x_axis * area.w;
        let down = self.to_world.y_axis * area.h;
        let corners = corners_of(&picture, self.to_world.apply(area.min()), right, down);
        let sampling = Texels::of_sampling(sampling.unwrap_or(self.sampling()));
        self.add(corners, picture.texels.with(sampling), picture.binding, tint);
    }

    /// Fills four corners with a picture, sampled smoothly. Each corner shows its own point of it, from
    /// (0, 0) top left to (1, 1) bottom right. A [`Flash`](crate::effects::Flash) does not show on it.
    pub fn mesh(&mut self, picture: Picture, corners: [Vec2; 4], points: [Vec2; 4], tint: Color) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        let texels = picture.texels.with(Texels::MESH);
        let Some(quad) = self.add(corners, texels, picture.binding, tint) else { return };
        for (vertex, point) in quad.0.iter_mut().zip(points) {
            let point = if picture.is_turned { vec2(1.0 - point.y, point.x) } else { point };
            let [x, y] = (point * f32::from(u16::MAX) + 0.5).to_array().map(|part| part as u16);
            vertex.flash = (u32::from(x) | u32::from(y) << 16).to_le_bytes();
        }
    }

    /// Draws many pictures, such as particles. It is quicker than a call of [`picture`](Painter::picture)
    /// for each.
    #[inline(always)]
    pub fn stamps(&mut self, sampling: Option<Sampling>, stamps: impl Iterator<Item = Stamp>) {
        let (brush, limits, to_world) = (self.brush, self.limits, self.to_world);
        let marks = brush.marks.with(Texels::of_sampling(sampling.unwrap_or(self.sampling())));
        let opacity = (brush.opacity * 256.0) as u32;
        let (quads, bindings) = (&mut self.frame.quads, &mut self.frame.bindings);
        // `for_each` runs nested iterators as nested loops, which `for` does not.
        stamps.for_each(|Stamp { picture, center, half_right, half_down, mut color }| {
            let (right, down) = (to_world.turn(half_right), to_world.turn(half_down));
            let origin = to_world.apply(center) - right - down;
            let corners = corners_of(&picture, origin, right + right, down + down);
            if limits.show(corners) {
                if opacity != 256 {
                    color[3] = (u32::from(color[3]) * opacity / 256) as u8;
                }
                quads.push(Quad::new(corners, picture.texels.with(marks), color, brush.flash));
                bindings.push(picture.binding.with(brush.binding));
            }
        });
    }

    fn add_gradient(&mut self, corners: [Vec2; 4], colors: [Color; 4], texels: Texels) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        let faded = colors.map(|color| self.faded(color));
        let Some(quad) = self.add(corners, texels, Binding::ANY_TEXTURE, colors[0]) else { return };
        for (vertex, color) in quad.0.iter_mut().zip(faded) {
            vertex.color = color;
        }
    }

    #[inline(always)]
    fn faded(&self, color: Color) -> [u8; 4] {
        color.with_alpha(color.a * self.brush.opacity).to_bytes()
    }

    /// `corners` are in the world. It gives `None` if no camera sees them.
    #[inline(always)]
    fn add(
        &mut self,
        corners: [Vec2; 4],
        texels: Texels,
        binding: Binding,
        color: Color,
    ) -> Option<&mut Quad> {
        if !self.limits.show(corners) {
            return None;
        }
        let brush = self.brush;
        let quad = Quad::new(corners, texels.with(brush.marks), self.faded(color), brush.flash);
        self.frame.quads.push(quad);
        self.frame.bindings.push(binding.with(brush.binding));
        self.frame.quads.last_mut()
    }
}
