//! The calls of a [`Painter`] that make quads.

use std::ops::Range;

use runaway::prelude::*;

use super::binding::Binding;
use super::painter::{Brush, Painter};
use super::picture::Picture;
use super::quad::{Colors, Corners, Fill, Texels};
use crate::base::{Color, Rect, Sampling};

/// How many quads are made list by list at a time, so that what they are made from stays in the cache.
pub(super) const QUADS_AT_A_TIME: usize = 256;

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

    /// Fills four corners with a picture, sampled smoothly. Each corner shows its own point of it, from
    /// (0, 0) top left to (1, 1) bottom right. A [`Flash`](crate::effects::Flash) does not show on it.
    pub fn mesh(&mut self, picture: Picture, corners: [Vec2; 4], points: [Vec2; 4], tint: Color) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        let points = points.map(|point| {
            let point = if picture.is_turned { vec2(1.0 - point.y, point.x) } else { point };
            let [x, y] = (point * f32::from(u16::MAX) + 0.5).to_array().map(|part| part as u16);
            (u32::from(x) | u32::from(y) << 16).to_le_bytes()
        });
        let fill = self.fill(picture.texels.with(Texels::MESH), picture.binding);
        if self.limits.show(corners) {
            self.frame.quads.push(corners, points, Fill { flash: self.faded(tint), ..fill });
        }
    }

    /// Draws many pictures, such as particles. It is quicker than a call of [`picture`](Painter::picture)
    /// for each. `stamps` gives those of a range within `0..count`, and is asked for each range several
    /// times, so it must only compute.
    #[inline(always)]
    pub fn stamps<I: Iterator<Item = Stamp>>(
        &mut self,
        sampling: Option<Sampling>,
        count: usize,
        stamps: impl Fn(Range<usize>) -> I,
    ) {
        let (brush, limits, to_world) = (self.brush, self.limits, self.to_world);
        let marks = brush.marks.with(Texels::of_sampling(sampling.unwrap_or(self.sampling())));
        let quads = &mut self.frame.quads;
        for start in (0..count).step_by(QUADS_AT_A_TIME) {
            let range = start..count.min(start + QUADS_AT_A_TIME);
            let first = quads.len();
            quads.corners.extend(stamps(range.clone()).map(|stamp| {
                let right = to_world.turn(stamp.half_right);
                let down = to_world.turn(stamp.half_down);
                let origin = to_world.apply(stamp.center) - right - down;
                corners_of(&stamp.picture, origin, right + right, down + down)
            }));
            quads.colors.extend(stamps(range.clone()).map(|stamp| [stamp.color; 4]));
            quads.fills.extend(stamps(range).map(|Stamp { picture, .. }| Fill {
                texels: picture.texels.with(marks),
                flash: brush.flash,
                binding: picture.binding.with(brush.binding),
            }));
            assert!(
                quads.colors.len() == quads.len() && quads.fills.len() == quads.len(),
                "`Painter::stamps` was given different numbers of stamps for one range"
            );
            if brush.opacity < 1.0 {
                fade(&mut quads.colors[first..], brush.opacity);
            }
            if !limits.surely_show_all(&quads.corners[first..]) {
                quads.keep_seen(first, limits, |_, _| {});
            }
        }
    }

    fn add_gradient(&mut self, corners: [Vec2; 4], colors: [Color; 4], texels: Texels) {
        let corners = corners.map(|corner| self.to_world.apply(corner));
        if self.limits.show(corners) {
            let colors = colors.map(|color| self.faded(color));
            self.frame.quads.push(corners, colors, self.fill(texels, Binding::ANY_TEXTURE));
        }
    }

    #[inline(always)]
    fn faded(&self, color: Color) -> [u8; 4] {
        color.with_alpha(color.a * self.brush.opacity).to_bytes()
    }

    #[inline(always)]
    fn fill(&self, texels: Texels, binding: Binding) -> Fill {
        let Brush { marks, flash, .. } = self.brush;
        Fill { texels: texels.with(marks), flash, binding: binding.with(self.brush.binding) }
    }

    /// `corners` are in the world.
    #[inline(always)]
    fn add(&mut self, corners: Corners, texels: Texels, binding: Binding, color: Color) {
        if self.limits.show(corners) {
            self.frame.quads.push(corners, [self.faded(color); 4], self.fill(texels, binding));
        }
    }
}

fn fade(colors: &mut [Colors], opacity: f32) {
    let opacity = (opacity * 256.0) as u32;
    for color in colors.as_flattened_mut() {
        color[3] = (u32::from(color[3]) * opacity / 256) as u8;
    }
}
