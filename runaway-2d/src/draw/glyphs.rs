//! Letters, drawn once for each size and kept on the GPU.
//!
//! Sizes are rounded to a few dozen, and a cache that has outgrown its pages starts afresh at the
//! next frame, so it stays bounded however text is zoomed or tweened.

use ab_glyph::{Font as _, GlyphId};
use foldhash::HashMap;
use runaway::prelude::*;

use super::textures::{Pages, Patch, Textures};
use crate::{Assets, Font, Handle};

const PAGE_SIDE: u32 = 1024;
const MOST_PAGES: usize = 2;

/// Up to here each whole size has its own glyphs; above it, four sizes share each doubling.
const LARGEST_EXACT: f32 = 64.0;
const LARGEST: f32 = 256.0;

/// The size in pixels at which to draw glyphs that appear at about this size.
pub(super) fn raster_size(pixels: f32) -> u16 {
    let rounded = match pixels <= LARGEST_EXACT + 0.5 {
        true => pixels,
        false => ((pixels.log2() * 4.0).ceil() / 4.0).exp2(),
    };
    (rounded.min(LARGEST).round() as u16).max(4)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    /// `None` is the built-in font.
    pub font: Option<Handle<Font>>,
    pub glyph: GlyphId,
    pub size: u16,
}

/// A glyph's pixels, and where their corner is from the start of its baseline.
pub(super) type Glyph = (Patch, Vec2);

pub(super) struct Glyphs {
    pages: Pages,
    /// `None` for a glyph with no outline.
    drawn: HashMap<GlyphKey, Option<Glyph>>,
    fonts: Vec<(Handle<Font>, Option<u64>)>,
    /// How many pages one frame has been seen to need.
    needed: usize,
    just_cleared: bool,
}

impl Default for Glyphs {
    fn default() -> Glyphs {
        let (drawn, fonts) = Default::default();
        Glyphs { pages: Pages::new(PAGE_SIDE), drawn, fonts, needed: 0, just_cleared: false }
    }
}

impl Glyphs {
    /// Starts afresh if the cache is too large, or a font has changed or gone.
    pub fn sweep(&mut self, assets: &Assets, textures: &mut Textures) {
        if std::mem::take(&mut self.just_cleared) {
            self.needed = self.pages.len();
        }
        let stale = self.fonts.iter().any(|&(font, version)| assets.version(font) != version);
        if stale || self.pages.len() > MOST_PAGES.max(self.needed + 1) {
            for (patch, _) in self.drawn.drain().filter_map(|(_, glyph)| glyph) {
                self.pages.remove(patch, textures);
            }
            self.fonts.clear();
            self.just_cleared = true;
        }
    }

    pub fn get(
        &mut self,
        key: GlyphKey,
        assets: &Assets,
        textures: &mut Textures,
    ) -> Option<Glyph> {
        *self.drawn.entry(key).or_insert_with(|| {
            if let Some(font) =
                key.font.filter(|&font| self.fonts.iter().all(|known| known.0 != font))
            {
                self.fonts.push((font, assets.version(font)));
            }
            let font =
                key.font.and_then(|font| assets.get(font)).unwrap_or_else(|| Font::built_in());
            let height = f32::from(key.size) * font.face.height_unscaled() / font.em;
            let outline = font.face.outline_glyph(key.glyph.with_scale(height))?;
            let bounds = outline.px_bounds();
            // A clear border gives the edges something to fade into.
            let size = uvec2(bounds.width() as u32, bounds.height() as u32)
                .saturating_add(UVec2::splat(2));
            if size.max_element() > PAGE_SIDE {
                return None;
            }
            let mut pixels = vec![[0; 4]; size.element_product() as usize];
            outline.draw(|x, y, cover| {
                pixels[((y + 1) * size.x + x + 1) as usize] = [(cover * 255.0 + 0.5) as u8; 4];
            });
            Some((self.pages.add(size, pixels, textures), vec2(bounds.min.x, bounds.min.y) - 1.0))
        })
    }
}
