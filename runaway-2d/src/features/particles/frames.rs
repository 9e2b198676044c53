//! Finds the pictures that an emitter's particles go through.

use runaway::prelude::*;

use super::emitter::{Dot, Emitter};
use super::looks::STEPS;
use crate::assets::{Assets, Atlas, FrameId, Handle, Image};
use crate::base::{Color, Map};
use crate::features::sprite::Cutout;
use crate::render::{Pages, Painter, Picture};

/// The width of a particle that has no image and no sizes.
const DOT_SIZE: f32 = 8.0;
const DOT_PIXELS: u32 = 32;

#[derive(Default)]
pub(super) struct Frames {
    found: Vec<Cutout>,
    /// The frames of atlases that have been drawn since any asset last changed.
    of_atlases: Map<(Handle<Atlas>, FrameId), Option<Cutout>>,
    assets_revision: u64,
    /// The soft dot and the round one.
    dots: Option<[Picture; 2]>,
}

impl Frames {
    pub fn forget_changed(&mut self, assets: &Assets) {
        if self.assets_revision != assets.revision() {
            self.assets_revision = assets.revision();
            self.of_atlases.clear();
        }
    }

    /// It is empty while the image is on its way.
    pub fn of(&mut self, emitter: &Emitter, painter: &mut Painter) -> &[Cutout] {
        self.found.clear();
        if let Some(atlas) = emitter.atlas {
            let count = painter.assets().get_or_load(atlas).map_or(0, |atlas| atlas.frames().len());
            for id in chosen(emitter, count) {
                let known = self.of_atlases.entry((atlas, id));
                self.found.extend(*known.or_insert_with(|| Cutout::frame(atlas, id, painter)));
            }
        } else if let Some(image) = emitter.image {
            let Some(picture) = painter.image(image) else { return &[] };
            if let Some(grid) = emitter.grid {
                let ids = chosen(emitter, grid.count(picture.size().as_uvec2()));
                self.found.extend(ids.filter_map(|id| Cutout::cell(image, grid, id, painter)));
            } else {
                self.found.push(Cutout::whole(picture));
            }
        } else {
            let picture = self.dot(emitter.dot, painter);
            self.found.push(Cutout::stretched(picture, Vec2::splat(DOT_SIZE)));
        }
        let has_sheet =
            emitter.atlas.is_some() || emitter.image.is_some() && emitter.grid.is_some();
        if !has_sheet && (emitter.grid.is_some() || !emitter.frames.is_empty()) {
            painter.error(
                "an `Emitter` cannot show frames: give it an `atlas`, or both an `image` and a `grid`",
            );
        }
        &self.found
    }

    fn dot(&mut self, dot: Dot, painter: &mut Painter) -> Picture {
        let index = match dot {
            Dot::Soft => 0,
            Dot::Round => 1,
            Dot::Square => return painter.white(),
        };
        self.dots.get_or_insert_with(|| {
            let soft = dot_image(|distance| (1.0 - distance * distance).max(0.0).powi(2));
            let round = dot_image(|distance| (1.0 - distance) * DOT_PIXELS as f32 / 2.0 + 0.5);
            let mut pages = Pages::new(DOT_PIXELS * 2);
            [soft, round].map(|image| pages.add(&image, painter.textures()).picture())
        })[index]
    }
}

/// The emitter's frames, or else all of the `count` that its sheet has. A life has no steps for more
/// than [`STEPS`], and a sheet with none is asked for its first, so that the fault is reported.
fn chosen(emitter: &Emitter, count: usize) -> impl Iterator<Item = FrameId> {
    let count = if emitter.frames.is_empty() { count.max(1) } else { emitter.frames.len() };
    let shown = count.min(STEPS);
    let indices =
        (0..shown).map(move |place| (place as u64 * count as u64 / shown as u64) as usize);
    indices.map(|index| emitter.frames.get(index).copied().unwrap_or(index.into()))
}

/// A white image whose opacity depends on the distance from its centre, which is 1 at its edge.
fn dot_image(opacity: impl Fn(f32) -> f32) -> Image {
    Image::from_fn(DOT_PIXELS, DOT_PIXELS, |x, y| {
        let from_centre = (uvec2(x, y).as_vec2() + 0.5) / (DOT_PIXELS as f32 / 2.0) - 1.0;
        Color::WHITE.with_alpha(opacity(from_centre.length()))
    })
}
