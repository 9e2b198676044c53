//! Turns text into a quad for each letter.

use runaway::prelude::*;

use super::Text;
use super::glyphs::{GlyphKey, Glyphs, raster_size};
use super::layout::Layout;
use crate::assets::Assets;
use crate::base::{Color, Rect, Sampling};
use crate::render::{Drawer, Painter, Picture, Textures};

/// How far a shadow lies down and to the right, as a share of the text's size.
const SHADOW_OFFSET: f32 = 1.0 / 16.0;

#[derive(Default)]
pub(super) struct TextDrawer {
    glyphs: Glyphs,
    layout: Layout,
    /// The letters of the text that is being drawn, and where each goes.
    letters: Vec<(Picture, Rect)>,
}

impl Drawer<Text> for TextDrawer {
    fn start_frame(&mut self, assets: &Assets, textures: &mut Textures) {
        self.glyphs.clear_if_stale(assets, textures);
    }

    fn draw(&mut self, text: &Text, painter: &mut Painter) {
        let pixels = text.size * painter.pixels_per_unit();
        if !(pixels > 0.0 && pixels.is_finite()) {
            return;
        }
        self.find_letters(text, raster_size(pixels), painter);
        if let Some(shadow) = text.shadow {
            let color = shadow.with_alpha(shadow.a * text.color.a);
            self.paint_letters(text.size * SHADOW_OFFSET, color, painter);
        }
        self.paint_letters(0.0, text.color, painter);
    }
}

impl TextDrawer {
    /// `size` is the size in pixels at which the glyphs are drawn.
    fn find_letters(&mut self, text: &Text, size: u16, painter: &mut Painter) {
        let font = text.font.and_then(|font| painter.assets().get_or_load(font));
        self.layout.arrange(text, font);
        let texel = text.size / f32::from(size);
        self.letters.clear();
        for letter in &self.layout.letters {
            let font = if letter.built_in { None } else { text.font };
            let key = GlyphKey { font, glyph: letter.glyph, size };
            let Some(glyph) = self.glyphs.get(key, painter) else { continue };
            // On whole texels, text that is not scaled stays sharp.
            let corner = ((letter.position / texel).round() + glyph.offset) * texel;
            let extent: Vec2 = glyph.picture.size() * texel;
            self.letters.push((glyph.picture, Rect::new(corner.x, corner.y, extent.x, extent.y)));
        }
    }

    fn paint_letters(&self, offset: f32, color: Color, painter: &mut Painter) {
        for &(picture, area) in &self.letters {
            let area = Rect::new(area.x + offset, area.y + offset, area.w, area.h);
            painter.picture(picture, area, color, Some(Sampling::Smooth));
        }
    }
}
