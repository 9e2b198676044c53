//! The calls of a [`Painter`] that make quads.

use runaway::prelude::*;

use super::binding::Binding;
use super::painter::Painter;
use super::picture::Picture;
use super::quad::{Corners, Fill, Texels};
use crate::base::{Color, Rect, Sampling};

/// The corners for a picture's texels, if its own top left is at `origin`.
#[inline(always)]
pub(super) fn corners_of(picture: &Picture, origin: Vec2, right: Vec2, down: Vec2) -> [Vec2; 4] {
    let [top_left, top_right, bottom_right, bottom_left] = parallelogram(origin, right, down);
    if picture.is_turned {
        std::hint::cold_path();
        return [bottom_left, top_left, top_right, bottom_right];
    }
    [top_left, top_right, bottom_right, bottom_left]
}

#[inline(always)]
pub(super) fn parallelogram(origin: Vec2, right: Vec2, down: Vec2) -> Corners {
    let top_right = origin + right;
    [origin, top_right, top_right + down, origin + down]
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

    /// Like [`picture`](Painter::picture), with the places of the picture's top left, top right, bottom right and
    /// bottom left corners. Quads that are given the same corner meet there with no seam.
    #[inline]
    pub fn picture_at(
        &mut self,
        picture: Picture,
        corners: [Vec2; 4],
        tint: Color,
        sampling: Option<Sampling>,
    ) {
        let mut corners = corners.map(|corner| self.to_world.apply(corner));
        if picture.is_turned {
            corners.rotate_right(1);
        }
        let sampling = Texels::of_sampling(sampling.unwrap_or(self.sampling()));
        self.add(corners, picture.texels.with(sampling), picture.binding, tint);
    }

    /// Fills four corners with a picture, sampled smoothly. Each corner shows its own point of it, from
    /// (0, 0) top left to (1, 1) bottom right. A [`Flash`](crate::effects::Flash) does not show on it.
    pub fn mesh(&mut self, picture: Picture, corners: [Vec2; 4], points: [Vec2; 4], tint: Color) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        let points = points.map(|point| {
            let point = if picture.is_turned { vec2(1.0 - point.y, point.x) } else { point };
            let [x, y] = (point * f32::from(u16::MAX) + 0.5).to_array().map(|part| part as u16);
            (u32::from(x) | u32::from(y) << 16).to_le_bytes()
        });
        let fill = self.brush.fill(picture.texels.with(Texels::MESH), picture.binding);
        if self.limits.show(corners) {
            self.frame.quads.push(corners, points, Fill { flash: self.faded(tint), ..fill });
        }
    }

    fn add_gradient(&mut self, corners: [Vec2; 4], colors: [Color; 4], texels: Texels) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        if self.limits.show(corners) {
            let colors = colors.map(|color| self.faded(color));
            self.frame.quads.push(corners, colors, self.brush.fill(texels, Binding::ANY_TEXTURE));
        }
    }

    #[inline(always)]
    fn faded(&self, color: Color) -> [u8; 4] {
        color.with_alpha(color.a * self.brush.opacity).to_bytes()
    }

    /// `corners` are in the world.
    #[inline(always)]
    fn add(&mut self, corners: Corners, texels: Texels, binding: Binding, color: Color) {
        if self.limits.show(corners) {
            self.frame.quads.push(
                corners,
                [self.faded(color); 4],
                self.brush.fill(texels, binding),
            );
        }
    }
}
