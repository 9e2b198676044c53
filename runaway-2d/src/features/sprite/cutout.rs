//! Works out which pixels a sprite shows.

use runaway::prelude::*;

use super::Borders;
use crate::assets::{Atlas, FrameId, Grid, Handle, Image};
use crate::base::Rect;
use crate::render::{Painter, Picture};

/// The pixels that a sprite shows, within the untrimmed picture that they stand for.
#[derive(Clone, Copy)]
pub(crate) struct Cutout {
    pub picture: Picture,
    /// The size of the untrimmed picture.
    pub size: Vec2,
    /// The part of that which has pixels.
    pub filled: Rect,
    pub pivot: Option<Vec2>,
    /// Whether the picture lies turned a quarter clockwise.
    pub is_turned: bool,
    /// Those that the atlas gives it.
    pub borders: Borders,
}

/// Rounds to whole pixels. `round` would be a call of the maths library on plain x86-64.
fn whole_pixels(point: Vec2) -> Vec2 {
    (point + Vec2::splat(0.5).copysign(point)).as_ivec2().as_vec2()
}

impl Cutout {
    #[inline(always)]
    pub fn whole(picture: Picture) -> Cutout {
        Cutout::stretched(picture, picture.size())
    }

    #[inline(always)]
    pub fn stretched(picture: Picture, size: Vec2) -> Cutout {
        let filled = Rect::from_corners(Vec2::ZERO, size);
        Cutout { picture, size, filled, pivot: None, is_turned: false, borders: Borders::NONE }
    }

    /// What lies outside the image is left empty, and the rest stays where it would be.
    pub fn part(picture: Picture, source: Rect) -> Option<Cutout> {
        let (min, max) = (whole_pixels(source.min()), whole_pixels(source.max()));
        if picture.is_placeholder() {
            return Some(Cutout::stretched(picture, max - min));
        }
        let (from, to) = (min.max(Vec2::ZERO), max.min(picture.size()));
        if !from.cmplt(to).all() {
            return None;
        }
        Some(Cutout {
            picture: picture.part(from.as_uvec2(), to.as_uvec2()),
            size: max - min,
            filled: Rect::from_corners(from - min, to - min),
            pivot: None,
            is_turned: false,
            borders: Borders::NONE,
        })
    }

    /// One cell of a grid over an image.
    pub fn cell(
        image: Handle<Image>,
        grid: Grid,
        frame: FrameId,
        painter: &mut Painter,
    ) -> Option<Cutout> {
        let picture = painter.image(image)?;
        let image_size = picture.size().as_uvec2();
        if let Some(cell) = frame.index().and_then(|index| grid.cell(index, image_size)) {
            return Cutout::part(picture, cell);
        }
        if !picture.is_placeholder() {
            painter.error(format_args!(
                "in `{}` there is no frame {frame}; its grid has {}, counted from 0",
                image.path(),
                grid.count(image_size)
            ));
        }
        Some(Cutout::stretched(painter.placeholder(), vec2(grid.w.into(), grid.h.into())))
    }

    /// One frame of an atlas.
    #[cold]
    pub fn frame(atlas: Handle<Atlas>, id: FrameId, painter: &mut Painter) -> Option<Cutout> {
        let Some(loaded) = painter.assets().get_or_load(atlas) else {
            let has_failed = painter.assets().has_failed(atlas);
            return has_failed.then(|| Cutout::whole(painter.placeholder()));
        };
        let frame = match loaded.frame(id) {
            Ok(frame) => frame.clone(),
            Err(error) => {
                painter.error(format_args!("in `{}` {error}", atlas.path()));
                return Some(Cutout::whole(painter.placeholder()));
            }
        };
        let page = painter.image(frame.image)?;
        // The image may have arrived, or been replaced, since the atlas was checked against it.
        if !page.is_placeholder() && frame.source.max().cmpgt(page.size()).any() {
            painter.error(format_args!(
                "in `{}` frame {id} lies outside `{}`; export the two together again",
                atlas.path(),
                frame.image.path()
            ));
        }
        let mut picture = Cutout::part(page, frame.source)?.picture;
        let mut trimmed = frame.source.size();
        if frame.rotated {
            picture = picture.turned();
            trimmed = trimmed.yx();
        }
        let filled = Rect::from_corners(frame.offset, frame.offset + trimmed);
        Some(Cutout {
            picture,
            size: frame.size,
            filled,
            pivot: frame.pivot,
            is_turned: frame.rotated,
            borders: frame.nine_slice.into(),
        })
    }
}
