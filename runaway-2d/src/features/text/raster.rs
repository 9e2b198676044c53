//! Turns the curves of a glyph into pixels.

use ab_glyph::{Font as _, GlyphId, OutlineCurve, Point};
use runaway::prelude::*;

use super::font::Font;
use crate::assets::Image;
use crate::base::Color;

/// A glyph that would be larger on a side is not drawn.
const LARGEST_SIDE: u32 = 1024;

/// The straight pieces that stand for one curve when an outline is drawn around it.
const PIECES_IN_A_CURVE: u8 = 8;

/// How a glyph is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Raster {
    /// The pixels in an em.
    pub size: u16,
    /// How far it is widened on all sides, in quarters of a pixel.
    pub spread: u16,
    /// Whether each pixel is either full or empty.
    pub is_hard: bool,
}

/// Draws a glyph in white. It also returns where the image's corner is from the start of the baseline.
pub(super) fn rasterize(font: &Font, glyph: GlyphId, raster: Raster) -> Option<(Image, Vec2)> {
    let height = f32::from(raster.size) * font.face.height_unscaled() / font.em;
    let outline = font.face.outline_glyph(glyph.with_scale(height))?;
    let bounds = outline.px_bounds();
    // A clear border of one pixel gives the edges something to fade into.
    let border = 1 + u32::from(raster.spread.div_ceil(4));
    let size = uvec2(bounds.width() as u32, bounds.height() as u32);
    let size = size.saturating_add(UVec2::splat(2 * border));
    if size.max_element() > LARGEST_SIDE {
        return None;
    }
    let corner = vec2(bounds.min.x, bounds.min.y) - border as f32;
    let mut coverage = Coverage { size, values: vec![0.0; size.element_product() as usize] };
    outline.draw(|x, y, value| coverage.raise(uvec2(x, y) + border, value));
    if raster.spread > 0 {
        let scale = vec2(1.0, -1.0) * f32::from(raster.size) / font.em;
        let to_pixels = |point: Point| vec2(point.x, point.y) * scale - corner;
        for curve in font.face.outline(glyph)?.curves {
            coverage.stroke_curve(&curve, to_pixels, f32::from(raster.spread) / 4.0);
        }
    }
    let mut image = Image::filled(size.x, size.y, Color::TRANSPARENT);
    for (pixel, value) in image.pixels_mut().iter_mut().zip(coverage.values) {
        let value = if raster.is_hard { value.round() } else { value };
        *pixel = [255, 255, 255, (value * 255.0 + 0.5) as u8];
    }
    Some((image, corner))
}

/// How much of each pixel is ink, row by row.
struct Coverage {
    size: UVec2,
    values: Vec<f32>,
}

impl Coverage {
    fn raise(&mut self, pixel: UVec2, value: f32) {
        let known = &mut self.values[(pixel.y * self.size.x + pixel.x) as usize];
        *known = known.max(value.min(1.0));
    }

    fn stroke_curve(
        &mut self,
        curve: &OutlineCurve,
        to_pixels: impl Fn(Point) -> Vec2,
        radius: f32,
    ) {
        let [a, b, c, d] = match *curve {
            OutlineCurve::Line(a, b) => return self.stroke(to_pixels(a), to_pixels(b), radius),
            OutlineCurve::Quad(a, b, c) => {
                let [a, b, c] = [a, b, c].map(to_pixels);
                [a, a.lerp(b, 2.0 / 3.0), c.lerp(b, 2.0 / 3.0), c]
            }
            OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d].map(to_pixels),
        };
        let point = |piece: u8| {
            let t = f32::from(piece) / f32::from(PIECES_IN_A_CURVE);
            let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
            ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
        };
        for piece in 0..PIECES_IN_A_CURVE {
            self.stroke(point(piece), point(piece + 1), radius);
        }
    }

    /// Inks all that is within `radius` of a line.
    fn stroke(&mut self, from: Vec2, to: Vec2, radius: f32) {
        let first = (from.min(to) - radius - 1.0).as_uvec2();
        let end = (from.max(to) + radius + 1.0).ceil().as_uvec2().min(self.size);
        let (along, length_squared) = (to - from, from.distance_squared(to).max(f32::MIN_POSITIVE));
        for pixel in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| uvec2(x, y))) {
            let center = pixel.as_vec2() + 0.5 - from;
            let nearest = along * (center.dot(along) / length_squared).clamp(0.0, 1.0);
            self.raise(pixel, radius + 0.5 - center.distance(nearest));
        }
    }
}
