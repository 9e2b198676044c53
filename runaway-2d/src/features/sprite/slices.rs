//! Cuts a nine-slice or tiled sprite into quads.
//!
//! Each axis is cut into strips on its own, and a quad is where a column meets a row. A tiled sprite
//! is a nine-slice whose middle repeats, with borders of no thickness.

use runaway::prelude::*;

use super::Sprite;
use super::cutout::Cutout;
use crate::base::Rect;
use crate::render::{Painter, Picture};
use crate::screen::Screen;
use crate::space::{Camera, Cameras};

/// The most tiles of one sprite that can be in sight.
const MOST_TILES: f64 = 1e6;

/// With no more tiles than this between them, cameras are not worth telling apart.
const FEW_TILES: f64 = 1024.0;

/// Why a sprite cannot be sliced.
pub(super) enum Problem {
    /// The picture has this size.
    BordersTooThick(Vec2),
    SizeNotFinite,
    TooManyTiles,
}

impl Problem {
    #[cold]
    pub fn report(self, sprite: &Sprite, painter: &Painter) {
        let path = sprite.atlas.map_or(sprite.image.path(), |atlas| atlas.path());
        match self {
            Problem::BordersTooThick(Vec2 { x, y }) => painter.error(format_args!(
                "the borders of `{path}` leave no middle in its {x}×{y} pixels, so it is stretched; \
                 give `nine_slice` thinner ones"
            )),
            Problem::SizeNotFinite => painter.error(format_args!(
                "a tiled or nine-slice sprite of `{path}` has a `size` or an `anchor` that is not a \
                 finite number"
            )),
            Problem::TooManyTiles => painter.error(format_args!(
                "more than {MOST_TILES} tiles of `{path}` are in sight, so it is stretched; use a \
                 larger picture, or scale its entity up"
            )),
        }
    }
}

/// One axis of a sprite. Places are in the entity's units, as if the sprite were not mirrored. They
/// are `f64`, since the edge of a huge sprite lies far from the tiles in sight.
struct Axis {
    /// The pixels of the untrimmed picture, and of its first and last border.
    pixels: f64,
    borders: [f64; 2],
    /// Where the pixels that were not trimmed away begin and end.
    filled: [f64; 2],
    /// Where the sprite begins and ends.
    edges: [f64; 2],
    /// A place is drawn at `shift + sign * place`.
    sign: f64,
    shift: f64,
    is_tiled: bool,
}

/// A run of the picture's pixels, and where it is drawn.
#[derive(Clone, Copy)]
struct Strip {
    pixels: [u32; 2],
    places: [f32; 2],
}

pub(super) fn paint(sprite: &Sprite, cutout: Cutout, painter: &mut Painter) -> Result<(), Problem> {
    let [across, down] = [Axis::new(sprite, &cutout, 0)?, Axis::new(sprite, &cutout, 1)?];
    let Some(visible) = painter.visible_bounds() else { return Ok(()) };
    let to_local = painter.to_world().inverse();
    if !to_local.is_finite() {
        // The entity has been scaled to nothing.
        return Ok(());
    }
    let local = |area: Rect| {
        let [a, b, c, d] = area.corners().map(|corner| to_local.transform_point2(corner));
        Rect::from_corners(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    };
    let in_sight = |area: &Rect| {
        (across.unmirrored(area.x, area.max().x), down.unmirrored(area.y, area.max().y))
    };
    let tiles_in = |area: &Rect| {
        let (columns, rows) = in_sight(area);
        across.tiles_in(columns).max(1.0) * down.tiles_in(rows).max(1.0)
    };

    let mut areas = vec![local(visible)];
    if tiles_in(&areas[0]) > FEW_TILES {
        areas = views_within(visible, painter.world()).into_iter().map(local).collect();
    }
    if areas.iter().any(|area| tiles_in(area) > MOST_TILES) {
        return Err(Problem::TooManyTiles);
    }

    let mut columns = Vec::new();
    for (number, area) in areas.iter().enumerate() {
        columns.clear();
        across.cut(in_sight(area).0, |column| columns.push(column));
        down.cut(in_sight(area).1, |row| {
            for &column in &columns {
                let ([left, right], [top, bottom]) = (column.places, row.places);
                let (from, to) = (vec2(left, top), vec2(right, bottom));
                // A quad in several areas is drawn with the first.
                let covered = Rect::from_corners(from.min(to), from.max(to));
                if areas.iter().position(|area| area.overlaps(&covered)) == Some(number) {
                    let (piece, place) =
                        (piece(&cutout, column, row), Rect::from_corners(from, to));
                    painter.picture(piece, place, sprite.tint, sprite.sampling);
                }
            }
        });
    }
    Ok(())
}

/// The parts of a rectangle of the world that any camera shows. The two halves of a split screen may
/// have a whole level between them.
fn views_within(visible: Rect, world: &World) -> Vec<Rect> {
    let cameras = world.resource::<Cameras>();
    let mut views = vec![Rect::from_corners(Vec2::ZERO, world.resource::<Screen>().size())];
    for camera in world.view::<Entity>().with::<Camera>() {
        views.extend(cameras.get(camera).map(|view| view.visible_bounds()));
    }
    views.retain(|view| view.overlaps(&visible));
    for view in &mut views {
        // A viewport is rounded to the window's pixels, and so may show a little more.
        let margin = view.size() / 16.0;
        let (min, max) = (view.min() - margin, view.max() + margin);
        *view = Rect::from_corners(min.max(visible.min()), max.min(visible.max()));
    }
    views
}

fn piece(cutout: &Cutout, column: Strip, row: Strip) -> Picture {
    let ([left, right], [top, bottom]) = (column.pixels, row.pixels);
    if cutout.is_turned {
        // The picture's bottom edge lies along the left of its pixels.
        let height = cutout.filled.h as u32;
        let from_bottom = |y| height.saturating_sub(y);
        cutout.picture.part(uvec2(from_bottom(bottom), left), uvec2(from_bottom(top), right))
    } else {
        cutout.picture.part(uvec2(left, top), uvec2(right, bottom))
    }
}

impl Axis {
    /// `axis` is 0 for x, and 1 for y.
    fn new(sprite: &Sprite, cutout: &Cutout, axis: usize) -> Result<Axis, Problem> {
        let sides = if sprite.nine_slice.is_none() { cutout.borders } else { sprite.nine_slice };
        let borders = [[sides.left, sides.right], [sides.top, sides.bottom]][axis].map(f64::from);
        let pixels = f64::from(cutout.size[axis]);
        if borders[0] + borders[1] >= pixels {
            return Err(Problem::BordersTooThick(cutout.size));
        }
        let pivot = cutout.pivot.filter(|_| sprite.anchor.is_none());
        let anchor = f64::from(sprite.anchor.or(pivot).unwrap_or(Vec2::splat(0.5))[axis]);
        let size = f64::from(sprite.size.unwrap_or(cutout.size)[axis]);
        if !(size * anchor).is_finite() {
            return Err(Problem::SizeNotFinite);
        }
        let edges = [-anchor, 1.0 - anchor].map(|share| share * size.abs());

        // A frame with a pivot flips about that; any other flips where it stands.
        let (sign, shift) = match [sprite.flip_x, sprite.flip_y][axis] {
            false => (1.0, 0.0),
            true if pivot.is_some() => (-1.0, 0.0),
            true => (-1.0, edges[0] + edges[1]),
        };
        Ok(Axis {
            pixels,
            borders,
            filled: [cutout.filled.min()[axis], cutout.filled.max()[axis]].map(f64::from),
            edges,
            sign: sign * size.signum(),
            shift: shift * size.signum(),
            is_tiled: sprite.tiled,
        })
    }

    /// The places that are drawn between these two, the lower first.
    fn unmirrored(&self, from: f32, to: f32) -> [f64; 2] {
        let [from, to] = [from, to].map(|drawn| (f64::from(drawn) - self.shift) * self.sign);
        [from.min(to), from.max(to)]
    }

    /// Where the part between the borders begins and ends. Borders that do not fit shrink together.
    fn middle(&self) -> [f64; 2] {
        let ([start, end], [first, last]) = (self.edges, self.borders);
        let squeeze = ((end - start) / (first + last)).min(1.0);
        [start + first * squeeze, end - last * squeeze]
    }

    fn tile_length(&self) -> f64 {
        self.pixels - self.borders[0] - self.borders[1]
    }

    /// About how many tiles lie in a range of places.
    fn tiles_in(&self, [from, to]: [f64; 2]) -> f64 {
        let [start, end] = self.middle();
        if self.is_tiled { (to.min(end) - from.max(start)) / self.tile_length() } else { 1.0 }
    }

    /// Gives the strips in order, without the tiles that lie outside a range of places.
    fn cut(&self, in_sight: [f64; 2], mut give: impl FnMut(Strip)) {
        let mut strip = |pixels, places| self.strip(pixels, places).map_or((), &mut give);
        let [start, end] = self.middle();
        let (first_pixel, end_pixel) = (self.borders[0], self.pixels - self.borders[1]);

        strip([0.0, first_pixel], [self.edges[0], start]);
        if self.is_tiled {
            let (length, from) = (self.tile_length(), in_sight[0].max(start));
            // Each remainder is exact, which that of their difference would not be.
            let into_tile = (from % length - start % length).rem_euclid(length);
            let count = (self.tiles_in(in_sight) + into_tile / length).ceil();
            for tile in 0..count as u32 {
                let at = from - into_tile + f64::from(tile) * length;
                // The last tile is cut short, perhaps within a pixel.
                let room = (end - at).min(length);
                let whole = room.floor();
                let cut_pixel = first_pixel + whole;
                strip([first_pixel, cut_pixel], [at, at + whole]);
                strip([cut_pixel, cut_pixel + 1.0], [at + whole, at + room]);
            }
        } else {
            strip([first_pixel, end_pixel], [start, end]);
        }
        strip([end_pixel, self.pixels], [end, self.edges[1]]);
    }

    /// Draws these pixels of the untrimmed picture between these places, if any of them are left.
    fn strip(&self, pixels: [f64; 2], places: [f64; 2]) -> Option<Strip> {
        let kept = [pixels[0].max(self.filled[0]), pixels[1].min(self.filled[1])];
        let place = |pixel: f64| {
            let share = (pixel - pixels[0]) / (pixels[1] - pixels[0]);
            (self.shift + self.sign * (places[0] * (1.0 - share) + places[1] * share)) as f32
        };
        (kept[0] < kept[1] && places[0] < places[1]).then(|| Strip {
            pixels: kept.map(|pixel| (pixel - self.filled[0]) as u32),
            places: kept.map(place),
        })
    }
}
