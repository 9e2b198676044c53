//! Letters, drawn once for each size and kept on the GPU.
//!
//! Sizes are rounded to a few dozen, and a cache that has outgrown its pages starts afresh at the
//! next frame, so it stays bounded however text is zoomed or tweened.

use ab_glyph::GlyphId;
use runaway::prelude::*;

use super::font::Font;
use super::raster::{Raster, rasterize};
use crate::assets::{Assets, Handle};
use crate::base::Map;
use crate::render::{Pages, Painter, Patch, Picture, Textures};

const PAGE_SIDE: u32 = 1024;
const MOST_PAGES: usize = 2;

/// Up to here each whole size has its own glyphs; above it, four sizes share each doubling.
const LARGEST_EXACT: f32 = 64.0;
const LARGEST: f32 = 256.0;
const SMALLEST: u16 = 4;

/// The size in pixels at which to draw glyphs that appear at about this size.
pub(super) fn raster_size(pixels: f32) -> u16 {
    let rounded = if pixels <= LARGEST_EXACT + 0.5 {
        pixels
    } else {
        ((pixels.log2() * 4.0).ceil() / 4.0).exp2()
    };
    (rounded.min(LARGEST).round() as u16).max(SMALLEST)
}

/// The same for glyphs with hard edges, whose texels must each cover a whole number of pixels.
pub(super) fn hard_raster_size(pixels: f32) -> u16 {
    ((pixels / (pixels / LARGEST).ceil()).round() as u16).clamp(SMALLEST, LARGEST as u16)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    /// `None` is the built-in font.
    pub font: Option<Handle<Font>>,
    pub glyph: GlyphId,
    pub raster: Raster,
}

#[derive(Clone, Copy)]
pub(super) struct DrawnGlyph {
    pub picture: Picture,
    /// From the start of its baseline to the picture's top left corner.
    pub offset: Vec2,
}

pub(super) struct Glyphs {
    pages: Pages,
    patches: Vec<Patch>,
    /// The value is `None` for a glyph with no outline.
    drawn: Map<GlyphKey, Option<DrawnGlyph>>,
    /// The fonts that have glyphs here, with the versions from which those were drawn.
    fonts: Vec<(Handle<Font>, Option<u64>)>,
    /// How many pages one frame has been seen to need.
    pages_needed: usize,
    just_cleared: bool,
}

impl Default for Glyphs {
    fn default() -> Glyphs {
        Glyphs {
            pages: Pages::new(PAGE_SIDE),
            patches: Vec::new(),
            drawn: Map::default(),
            fonts: Vec::new(),
            pages_needed: 0,
            just_cleared: false,
        }
    }
}

impl Glyphs {
    /// Starts afresh if the cache is too large, or a font has changed or gone.
    pub fn clear_if_stale(&mut self, assets: &Assets, textures: &mut Textures) {
        if std::mem::take(&mut self.just_cleared) {
            self.pages_needed = self.pages.count();
        }
        let is_stale = self.fonts.iter().any(|&(font, version)| assets.version(font) != version);
        if is_stale || self.pages.count() > MOST_PAGES.max(self.pages_needed + 1) {
            for patch in self.patches.drain(..) {
                self.pages.remove(patch, textures);
            }
            self.drawn.clear();
            self.fonts.clear();
            self.just_cleared = true;
        }
    }

    pub fn get(&mut self, key: GlyphKey, painter: &mut Painter) -> Option<DrawnGlyph> {
        if let Some(&known) = self.drawn.get(&key) {
            return known;
        }
        let glyph = self.add(key, painter);
        self.drawn.insert(key, glyph);
        glyph
    }

    #[cold]
    fn add(&mut self, key: GlyphKey, painter: &mut Painter) -> Option<DrawnGlyph> {
        let assets = &*painter.assets();
        if let Some(font) = key.font
            && self.fonts.iter().all(|&(known, _)| known != font)
        {
            self.fonts.push((font, assets.version(font)));
        }
        let font = key.font.and_then(|font| assets.get(font)).unwrap_or_else(|| Font::built_in());
        let (image, offset) = rasterize(font, key.glyph, key.raster)?;
        let patch = self.pages.add(&image, painter.textures());
        let picture = patch.picture();
        self.patches.push(patch);
        Some(DrawnGlyph { picture, offset })
    }
}
