//! A picture that is made ready once, and then drawn at many places or in many frames.

use runaway::glam::Vec4Swizzles;
use runaway::prelude::*;

use super::painter::Painter;
use super::picture::Picture;
use super::quad::{Colors, Corners, Texels};
use super::strokes::corners_of;
use crate::base::{Color, Rect, Sampling};
use crate::space::Axes;

/// What [`Painter::picture`] takes, as one value, for [`Painter::stamps`] and
/// [`Drawer::stamp`](super::Drawer::stamp).
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub(super) picture: Picture,
    pub(super) area: Rect,
    pub(super) color: [u8; 4],
    sampling: Option<Sampling>,
    /// Two in each.
    corners: [Vec4; 2],
}

impl Stamp {
    /// The arguments mean what they do for [`Painter::picture`].
    #[inline]
    pub fn new(picture: Picture, area: Rect, tint: Color, sampling: Option<Sampling>) -> Stamp {
        let [a, b, c, d] = corners_of(&picture, area.min(), Vec2::X * area.w, Vec2::Y * area.h);
        let corners = [Vec4::from((a, b)), Vec4::from((c, d))];
        Stamp { picture, area, color: tint.to_bytes(), sampling, corners }
    }

    #[inline(always)]
    pub(super) fn texels(&self, usual: Sampling) -> Texels {
        self.picture.texels.with(Texels::of_sampling(self.sampling.unwrap_or(usual)))
    }

    #[inline(always)]
    fn corners_at(&self, position: Vec2, x_axis: Vec2) -> Corners {
        let position = Vec4::from((position, position));
        let (cosine, sine) = (Vec4::splat(x_axis.x), x_axis.y * vec4(-1.0, 1.0, -1.0, 1.0));
        let [first, second] = self.corners.map(|two| two * cosine + two.yxwz() * sine + position);
        [first.xy(), first.zw(), second.xy(), second.zw()]
    }
}

impl Painter<'_> {
    /// Draws many pictures, such as particles, much more quickly than [`picture`](Painter::picture) does.
    /// A few hundred at a time are the quickest.
    ///
    /// For each of `choices` it draws that one of `stamps`, at the matching one of `positions`. The matching
    /// one of `x_axes` turns and scales it: `Vec2::X` leaves it as it is.
    ///
    /// # Panics
    /// If the last three lists differ in length, or a choice is past the end of `stamps`.
    #[inline]
    pub fn stamps(
        &mut self,
        stamps: &[Stamp],
        choices: &[u8],
        positions: &[Vec2],
        x_axes: &[Vec2],
    ) {
        assert!(
            positions.len() == choices.len() && x_axes.len() == choices.len(),
            "`Painter::stamps` needs one position and one axis for each choice"
        );
        let chosen = || choices.iter().map(|&choice| &stamps[usize::from(choice)]);
        let (brush, sampling) = (self.brush, self.sampling());
        let quads = &mut self.frame.quads;
        let first = quads.len();
        let places = positions.iter().zip(x_axes);
        quads
            .corners
            .extend(chosen().zip(places).map(|(it, (&at, &axis))| it.corners_at(at, axis)));
        quads.colors.extend(chosen().map(|stamp| [stamp.color; 4]));
        quads.fills.extend(chosen().map(|it| brush.fill(it.texels(sampling), it.picture.binding)));

        if self.to_world != Axes::IDENTITY {
            for corner in quads.corners[first..].as_flattened_mut() {
                *corner = self.to_world.apply(*corner);
            }
        }
        if brush.opacity < 1.0 {
            fade(&mut quads.colors[first..], brush.opacity);
        }
        if !self.limits.surely_show_all(&quads.corners[first..]) {
            quads.keep_seen(first, self.limits, |_, _| {});
        }
    }
}

fn fade(colors: &mut [Colors], opacity: f32) {
    let opacity = (opacity * 256.0) as u32;
    for color in colors.as_flattened_mut() {
        color[3] = (u32::from(color[3]) * opacity / 256) as u8;
    }
}
