//! Works out which pixels a sprite shows, and where they go around its entity.

use foldhash::HashMap;
use runaway::prelude::*;

use super::brush::{Brush, Stroke};
use super::frame::{Quad, Style};
use super::pictures::Picture;
use crate::{Assets, Atlas, FrameId, Handle, Rect, Sampling, Sprite};

/// The pixels that a sprite shows, within the untrimmed picture that they stand for.
#[derive(Clone, Copy)]
struct Cutout {
    picture: Picture,
    rotated: bool,
    /// The size of the untrimmed picture, and the part of it that has pixels.
    size: Vec2,
    filled: Rect,
    pivot: Option<Vec2>,
}

impl Cutout {
    #[inline(always)]
    fn whole(picture: Picture) -> Cutout {
        Cutout::stretched(picture, picture.size())
    }

    #[inline(always)]
    fn stretched(picture: Picture, size: Vec2) -> Cutout {
        Cutout {
            picture,
            rotated: false,
            size,
            filled: Rect::from_corners(Vec2::ZERO, size),
            pivot: None,
        }
    }

    /// What lies outside the image is left empty, and the rest stays where it would be.
    fn part(picture: Picture, source: Rect) -> Option<Cutout> {
        let (min, max) = (whole_pixels(source.min()), whole_pixels(source.max()));
        if picture.is_placeholder {
            return Some(Cutout::stretched(picture, max - min));
        }
        let (from, to) = (min.max(Vec2::ZERO), max.min(picture.size()));
        let filled = Rect::from_corners(from - min, to - min);
        from.cmplt(to)
            .all()
            .then(|| Cutout { filled, ..Cutout::stretched(picture.part(from, to), max - min) })
    }
}

/// The frames of atlases that have been drawn since any asset last changed.
#[derive(Default)]
pub(super) struct Cutouts {
    known: HashMap<(Handle<Atlas>, FrameId), Option<Cutout>>,
    revision: u64,
}

impl Cutouts {
    pub fn sweep(&mut self, assets: &Assets) {
        if std::mem::replace(&mut self.revision, assets.revision()) != assets.revision() {
            self.known.clear();
        }
    }
}

/// `round` is a call of the maths library on plain x86-64.
fn whole_pixels(point: Vec2) -> Vec2 {
    (point + Vec2::splat(0.5).copysign(point)).as_ivec2().as_vec2()
}

impl Brush {
    #[inline(always)]
    pub fn sprite(
        &mut self,
        sprite: &Sprite,
        stroke: Stroke,
        assets: &mut Assets,
        quads: &mut Vec<Quad>,
    ) {
        if sprite.atlas.is_some() || sprite.grid.is_some() || sprite.source.is_some() {
            quads.extend(self.part_of_image(sprite, stroke, assets));
        } else if let Some(picture) = self.pictures.get(sprite.image, assets, &mut self.textures) {
            quads.push(self.quad(sprite, Cutout::whole(picture), stroke));
        }
    }

    #[inline(never)]
    fn part_of_image(
        &mut self,
        sprite: &Sprite,
        stroke: Stroke,
        assets: &mut Assets,
    ) -> Option<Quad> {
        let cutout = match sprite.atlas {
            Some(atlas) => match self.cutouts.known.get(&(atlas, sprite.frame)) {
                Some(known) => (*known)?,
                None => {
                    let found = self.frame(sprite, atlas, assets);
                    *self.cutouts.known.entry((atlas, sprite.frame)).or_insert(found).as_ref()?
                }
            },
            None => self.cell(sprite, assets)?,
        };
        Some(self.quad(sprite, cutout, stroke))
    }

    fn cell(&mut self, sprite: &Sprite, assets: &mut Assets) -> Option<Cutout> {
        let picture = self.pictures.get(sprite.image, assets, &mut self.textures)?;
        let Some(grid) = sprite.grid else { return Cutout::part(picture, sprite.source?) };
        let image = picture.size().as_uvec2();
        if let Some(cell) = sprite.frame.index().and_then(|index| grid.cell(index, image)) {
            return Cutout::part(picture, cell);
        } else if !picture.is_placeholder {
            let (path, frame, count) = (sprite.image.path(), sprite.frame, grid.count(image));
            self.reporter.error(format_args!(
                "in `{path}` there is no frame {frame}; its grid has {count}, counted from 0"
            ));
        }
        Some(Cutout::stretched(
            self.pictures.placeholder(&mut self.textures),
            vec2(grid.w.into(), grid.h.into()),
        ))
    }

    #[cold]
    fn frame(
        &mut self,
        sprite: &Sprite,
        atlas: Handle<Atlas>,
        assets: &mut Assets,
    ) -> Option<Cutout> {
        let found = assets.fetch(atlas).map(|loaded| loaded.frame(sprite.frame));
        let (image, source, rotated, size, offset, pivot) = match found {
            Some(Ok(frame)) => {
                (frame.image, frame.source, frame.rotated, frame.size, frame.offset, frame.pivot)
            }
            Some(Err(error)) => {
                self.reporter.error(format_args!("in `{}` {error}", atlas.path()));
                return Some(Cutout::whole(self.pictures.placeholder(&mut self.textures)));
            }
            None => {
                return assets
                    .has_failed(atlas)
                    .then(|| Cutout::whole(self.pictures.placeholder(&mut self.textures)));
            }
        };
        let picture = self.pictures.get(image, assets, &mut self.textures)?;
        // The image may have arrived, or been replaced, since the atlas was checked against it.
        if !picture.is_placeholder && source.max().cmpgt(picture.size()).any() {
            let (path, frame, image) = (atlas.path(), sprite.frame, image.path());
            self.reporter.error(format_args!(
                "in `{path}` frame {frame} lies outside `{image}`; export the two together again"
            ));
        }
        let trimmed = if rotated { source.size().yx() } else { source.size() };
        let filled = Rect::from_corners(offset, offset + trimmed);
        Some(Cutout { rotated, size, filled, pivot, ..Cutout::part(picture, source)? })
    }

    #[inline(always)]
    fn quad(&self, sprite: &Sprite, cutout: Cutout, stroke: Stroke) -> Quad {
        let Cutout { picture, rotated, size, filled, pivot } = cutout;
        let pivot = pivot.filter(|_| sprite.anchor.is_none());
        let anchor = sprite.anchor.or(pivot).unwrap_or(Vec2::splat(0.5)) * size;
        let (mut corner, mut extent) = (filled.min() - anchor, filled.size());
        if sprite.flip_x | sprite.flip_y {
            let flips = runaway::glam::BVec2::new(sprite.flip_x, sprite.flip_y);
            let mirror = if pivot.is_some() { Vec2::ZERO } else { size - 2.0 * anchor };
            (corner, extent) = (
                Vec2::select(flips, mirror - corner, corner),
                Vec2::select(flips, -extent, extent),
            );
        }
        if let Some(wanted) = sprite.size {
            (corner, extent) = (corner * wanted / size, extent * wanted / size);
        }
        let style = match sprite.sampling.unwrap_or(self.sampling) {
            Sampling::Smooth => Style::Smooth,
            Sampling::Pixelated => Style::Pixelated,
        };
        let mut quad = stroke.textured(corner, extent, picture, sprite.tint, style);
        if rotated {
            let [top_left, top_right, bottom_right, bottom_left] = quad.corners;
            quad.corners = [bottom_left, top_left, top_right, bottom_right];
        }
        quad
    }
}
