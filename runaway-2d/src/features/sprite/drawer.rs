//! Turns a sprite into its one quad, placed around its entity.

use runaway::glam::BVec2;
use runaway::prelude::*;

use super::Sprite;
use super::cutout::Cutout;
use super::slices;
use crate::assets::{Assets, Atlas, FrameId, Handle};
use crate::base::{Map, Rect};
use crate::render::{Drawer, Painter, Stamp, Textures};

#[derive(Default)]
pub(super) struct SpriteDrawer {
    /// The frames of atlases that have been drawn since any asset last changed.
    frames: Map<(Handle<Atlas>, FrameId), Option<Cutout>>,
    assets_revision: u64,
}

impl Drawer<Sprite> for SpriteDrawer {
    fn start_frame(&mut self, assets: &Assets, _: &mut Textures) {
        if self.assets_revision != assets.revision() {
            self.assets_revision = assets.revision();
            self.frames.clear();
        }
    }

    #[inline(always)]
    fn draw(&mut self, sprite: &Sprite, painter: &mut Painter) {
        if sprite.atlas.is_some()
            || sprite.grid.is_some()
            || sprite.source.is_some()
            || sprite.is_sliced()
        {
            self.draw_part_of_image(sprite, painter);
        } else if let Some(picture) = painter.image(sprite.image) {
            paint(sprite, Cutout::whole(picture), painter);
        }
    }

    fn bounds(&mut self, sprite: &Sprite, painter: &mut Painter) -> Option<Rect> {
        let Some(cutout) = self.cutout(sprite, painter) else { return Some(Rect::default()) };
        // The untrimmed picture gives a sprite that repeats its period.
        let untrimmed = Cutout { filled: Rect::from_corners(Vec2::ZERO, cutout.size), ..cutout };
        let (filled, whole) = (area_of(sprite, cutout), area_of(sprite, untrimmed));
        let [a, b, c, d] = [filled.min(), filled.max(), whole.min(), whole.max()];
        Some(Rect::from_corners(a.min(b).min(c.min(d)), a.max(b).max(c.max(d))))
    }

    fn stamp(&mut self, sprite: &Sprite, painter: &mut Painter) -> Option<Stamp> {
        let cutout = self.cutout(sprite, painter).filter(|cutout| !sprite.slices(cutout))?;
        let area = area_of(sprite, cutout);
        Some(Stamp::new(cutout.picture, area, sprite.tint, sprite.sampling))
    }
}

impl SpriteDrawer {
    /// Kept out of line, so that the loop over plain sprites stays small.
    #[inline(never)]
    fn draw_part_of_image(&mut self, sprite: &Sprite, painter: &mut Painter) {
        let Some(cutout) = self.cutout(sprite, painter) else { return };
        if sprite.slices(&cutout) && !cutout.picture.is_placeholder() {
            match slices::paint(sprite, cutout, painter) {
                Ok(()) => return,
                Err(problem) => problem.report(sprite, painter),
            }
        }
        paint(sprite, cutout, painter);
    }

    #[inline(always)]
    fn cutout(&mut self, sprite: &Sprite, painter: &mut Painter) -> Option<Cutout> {
        if let Some(atlas) = sprite.atlas {
            let key = (atlas, sprite.frame);
            if let Some(&known) = self.frames.get(&key) {
                return known;
            }
            let cutout = Cutout::frame(atlas, sprite.frame, painter);
            self.frames.insert(key, cutout);
            cutout
        } else if let Some(grid) = sprite.grid {
            Cutout::cell(sprite.image, grid, sprite.frame, painter)
        } else if let Some(source) = sprite.source {
            Cutout::part(painter.image(sprite.image)?, source)
        } else {
            Some(Cutout::whole(painter.image(sprite.image)?))
        }
    }
}

#[inline(always)]
fn paint(sprite: &Sprite, cutout: Cutout, painter: &mut Painter) {
    painter.picture(cutout.picture, area_of(sprite, cutout), sprite.tint, sprite.sampling);
}

/// Where the cutout's pixels go, around the entity. A flip makes its width or height negative.
#[inline(always)]
fn area_of(sprite: &Sprite, cutout: Cutout) -> Rect {
    let pivot = cutout.pivot.filter(|_| sprite.anchor.is_none());
    let anchor = sprite.anchor.or(pivot).unwrap_or(Vec2::splat(0.5)) * cutout.size;
    let mut corner = cutout.filled.min() - anchor;
    let mut extent = cutout.filled.size();
    if sprite.flip_x | sprite.flip_y {
        let flips = BVec2::new(sprite.flip_x, sprite.flip_y);
        // A frame with a pivot flips about that; any other flips where it stands.
        let mirror = if pivot.is_some() { Vec2::ZERO } else { cutout.size - 2.0 * anchor };
        corner = Vec2::select(flips, mirror - corner, corner);
        extent = Vec2::select(flips, -extent, extent);
    }
    if let Some(wanted) = sprite.size {
        corner = corner * wanted / cutout.size;
        extent = extent * wanted / cutout.size;
    }
    Rect::new(corner.x, corner.y, extent.x, extent.y)
}
