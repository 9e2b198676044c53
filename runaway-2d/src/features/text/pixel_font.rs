//! Tells a pixel font from others by the outlines of its letters.

use ab_glyph::{Font as _, FontVec, GlyphId, Outline, OutlineCurve, Point};

/// From how many pixels in an em to how many a pixel font is looked for.
const GRIDS: std::ops::RangeInclusive<u16> = 5..=64;

/// How far from the grid a corner may lie, in pixels. Fonts round their corners to whole units.
const TOLERANCE: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Design {
    /// It has curves or slanted lines.
    Smooth,
    /// It is made of rectangles, which fit no grid that divides the em.
    Blocks,
    /// It is made of squares, of which an em has this many on a side.
    Pixels(u16),
}

impl Design {
    pub fn of(face: &FontVec, em: f32) -> Design {
        let outlines: Vec<Outline> =
            samples(face).into_iter().filter_map(|id| face.outline(id)).collect();
        let blocks: Vec<Vec<Point>> = outlines.iter().filter_map(right_angled_corners).collect();
        // A few letters of a smooth font are blocks, such as `H`, and a few of a pixel font have flaws.
        if blocks.len() * 4 <= outlines.len() * 3 {
            return Design::Smooth;
        }
        let corners: Vec<f32> =
            blocks.iter().flatten().flat_map(|at| [at.x / em, at.y / em]).collect();
        let is_whole = |pixels: f32| (pixels - pixels.round()).abs() <= TOLERANCE;
        let fits = |&grid: &u16| corners.iter().all(|ems| is_whole(ems * f32::from(grid)));
        GRIDS.into_iter().find(fits).map_or(Design::Blocks, Design::Pixels)
    }
}

/// The corners of an outline, unless it has a curve or a slanted line.
fn right_angled_corners(outline: &Outline) -> Option<Vec<Point>> {
    let start_if_straight = |curve: &OutlineCurve| {
        let [start, rest @ ..] = match *curve {
            OutlineCurve::Line(a, b) => [a, b, b, b],
            OutlineCurve::Quad(a, b, c) => [a, b, c, c],
            OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d],
        };
        let is_level = rest.iter().all(|point| point.y == start.y);
        (is_level || rest.iter().all(|point| point.x == start.x)).then_some(start)
    };
    outline.curves.iter().map(start_if_straight).collect()
}

/// Its Latin letters and digits, or else its first glyphs. The very first, which stands for missing
/// letters, is often the font editor's own and not on the grid.
fn samples(face: &FontVec) -> Vec<GlyphId> {
    let latin = ('0'..='z').filter(char::is_ascii_alphanumeric).map(|letter| face.glyph_id(letter));
    let latin: Vec<GlyphId> = latin.filter(|glyph| glyph.0 != 0).collect();
    if latin.is_empty() { (1..128).map(GlyphId).collect() } else { latin }
}
