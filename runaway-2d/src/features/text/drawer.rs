//! Turns text into a quad for each glyph and icon.

use runaway::prelude::*;

use super::glyphs::{GlyphKey, Glyphs, hard_raster_size, raster_size};
use super::layout::TextLayout;
use super::layouts::Layouts;
use super::letters::{Glyph, Kind, Letter};
use super::pixel_font::Design;
use super::raster::Raster;
use super::snapping::Snapping;
use super::{Icon, Text};
use crate::assets::Assets;
use crate::base::{Color, Rect, Sampling};
use crate::features::sprite::Cutout;
use crate::render::{Drawer, Painter, Picture, Textures};

/// How far a shadow lies down and to the right, as a share of the text's size.
const SHADOW_OFFSET: f32 = 1.0 / 16.0;

/// The widest outline, as a share of the size of its letters.
const WIDEST_OUTLINE: f32 = 0.5;

/// How many ems a glyph may reach beyond its line, with its outline and shadow.
const OVERHANG: f32 = 3.0;

#[derive(Default)]
pub(super) struct TextDrawer {
    glyphs: Glyphs,
    layouts: Layouts,
    /// The glyphs of the text that is being drawn.
    placed: Vec<PlacedGlyph>,
    has_asked_for_shaping: bool,
}

struct PlacedGlyph {
    fill: (Picture, Rect),
    outline: Option<(Picture, Rect)>,
    color: Color,
    shadow_offset: f32,
    sampling: Sampling,
}

impl Drawer<Text> for TextDrawer {
    fn start_frame(&mut self, assets: &Assets, textures: &mut Textures) {
        self.glyphs.clear_if_stale(assets, textures);
        self.layouts.forget_unused();
    }

    fn bounds(&mut self, text: &Text, painter: &mut Painter) -> Option<Rect> {
        let layout = self.layouts.get(text, painter.assets());
        let margin = layout.parts.iter().map(|part| part.size).fold(0.0, f32::max) * OVERHANG;
        // A negative line spacing turns the block's own rectangle inside out.
        let corners = || layout.lines.iter().flat_map(|line| [line.area.min(), line.area.max()]);
        let (min, max) = (corners().reduce(Vec2::min)?, corners().reduce(Vec2::max)?);
        (min + max + margin).is_finite().then(|| Rect::from_corners(min - margin, max + margin))
    }

    fn draw(&mut self, text: &Text, painter: &mut Painter) {
        let pixels_per_unit = painter.pixels_per_unit();
        let pixels = text.size * pixels_per_unit;
        if !(pixels > 0.0 && pixels.is_finite()) {
            return;
        }
        let layout = self.layouts.get(text, painter.assets());
        if layout.lacks_shaping && !std::mem::replace(&mut self.has_asked_for_shaping, true) {
            painter.error(
                "a `Text` is in a script such as Arabic, Hebrew or Devanagari, which is drawn \
                 wrongly without shaping; add `features = [\"shaping\"]` to `runaway` in Cargo.toml",
            );
        }
        let is_pixelated = text.sampling.unwrap_or(painter.sampling()) == Sampling::Pixelated;
        let snapping = is_pixelated.then(|| Snapping::of(painter));
        let job = Job { text, layout, pixels_per_unit, snapping };

        self.placed.clear();
        for (letter, baseline) in job.shown(Kind::Ink) {
            for glyph in &layout.glyphs[letter.glyphs.clone()] {
                self.placed.extend(job.place(glyph, letter, baseline, &mut self.glyphs, painter));
            }
        }
        paint_glyphs(&self.placed, text, painter);
        // Icons are on other textures, so they come last and not between the letters.
        for (letter, baseline) in job.shown(Kind::Icon) {
            job.paint_icon(letter, baseline, painter);
        }
    }
}

/// All shadows lie behind all outlines, and those behind all letters.
fn paint_glyphs(glyphs: &[PlacedGlyph], text: &Text, painter: &mut Painter) {
    let faded = |color: Color, glyph: &PlacedGlyph| color.with_alpha(color.a * glyph.color.a);
    if let Some(shadow) = text.shadow {
        for glyph in glyphs {
            let ((picture, area), offset) =
                (glyph.outline.unwrap_or(glyph.fill), glyph.shadow_offset);
            let area = Rect::new(area.x + offset, area.y + offset, area.w, area.h);
            painter.picture(picture, area, faded(shadow, glyph), Some(glyph.sampling));
        }
    }
    if let Some(outline) = text.outline {
        for glyph in glyphs {
            let Some((picture, area)) = glyph.outline else { continue };
            painter.picture(picture, area, faded(outline.color, glyph), Some(glyph.sampling));
        }
    }
    for glyph in glyphs {
        painter.picture(glyph.fill.0, glyph.fill.1, glyph.color, Some(glyph.sampling));
    }
}

/// The drawing of one text.
struct Job<'a> {
    text: &'a Text,
    layout: &'a TextLayout,
    pixels_per_unit: f32,
    /// It is there if the sampling is `Pixelated`.
    snapping: Option<Snapping>,
}

impl Job<'_> {
    /// The revealed letters of one kind, each with the y of its baseline.
    fn shown(&self, kind: Kind) -> impl Iterator<Item = (&Letter, f32)> {
        let TextLayout { lines, letters, parts, .. } = self.layout;
        let all = lines.iter().flat_map(|line| {
            letters[line.letters.clone()].iter().map(|letter| (letter, line.baseline))
        });
        all.take(self.text.most_letters_shown())
            .filter(move |(letter, _)| letter.kind == kind && parts[letter.part].size > 0.0)
    }

    /// The colour that a letter's span sets, or else `usual`, at the text's opacity.
    fn color(&self, letter: &Letter, usual: Color) -> Color {
        let span = letter.part.checked_sub(1).map(|span| &self.text.spans[span]);
        let color = span.and_then(|span| span.color).unwrap_or(usual.with_alpha(1.0));
        color.with_alpha(color.a * self.text.color.a)
    }

    /// A glyph has hard edges if it has a snapping. The game's sampling gives those to a pixel font
    /// and to what stands in for its missing letters; the text's own gives them to any font.
    fn snapping_of(&self, glyph: &Glyph) -> Option<&Snapping> {
        let is_smooth = glyph.design == Design::Smooth && self.layout.design == Design::Smooth;
        self.snapping.as_ref().filter(|_| self.text.sampling.is_some() || !is_smooth)
    }

    fn place(
        &self,
        glyph: &Glyph,
        letter: &Letter,
        baseline: f32,
        glyphs: &mut Glyphs,
        painter: &mut Painter,
    ) -> Option<PlacedGlyph> {
        let size = self.layout.parts[letter.part].size;
        let snapping = self.snapping_of(glyph);
        let is_hard = snapping.is_some();
        let texels = match glyph.design {
            Design::Pixels(grid) if is_hard => grid,
            _ if is_hard => hard_raster_size(size * self.pixels_per_unit),
            _ => raster_size(size * self.pixels_per_unit),
        };
        let texel = size / f32::from(texels);
        let pen = vec2(letter.x, baseline) + glyph.offset;
        // On whole texels, text that is not scaled stays sharp.
        let pen = snapping.map_or((pen / texel).round(), |it| it.snap(pen, texel) / texel);
        let mut find = |spread: f32| {
            let raster = Raster { size: texels, spread: (spread * 4.0).round() as u16, is_hard };
            let found =
                glyphs.get(GlyphKey { font: glyph.font, glyph: glyph.id, raster }, painter)?;
            let (corner, extent) = ((pen + found.offset) * texel, found.picture.size() * texel);
            Some((found.picture, Rect::new(corner.x, corner.y, extent.x, extent.y)))
        };
        // With hard edges, an outline or a shadow is whole texels wide.
        let fitted =
            |width: f32| if is_hard { (width / texel).round().max(1.0) * texel } else { width };
        let outline = self.text.outline.filter(|outline| outline.width > 0.0);
        Some(PlacedGlyph {
            fill: find(0.0)?,
            outline: outline
                .and_then(|it| find(fitted(it.width.min(size * WIDEST_OUTLINE)) / texel)),
            color: self.color(letter, self.text.color),
            shadow_offset: fitted(self.text.size * SHADOW_OFFSET),
            sampling: if is_hard { Sampling::Pixelated } else { Sampling::Smooth },
        })
    }

    fn paint_icon(&self, letter: &Letter, baseline: f32, painter: &mut Painter) {
        let icon = self.text.spans[letter.part - 1].icon;
        let Some(cutout) = icon.and_then(|icon| cutout_of(icon, painter)) else { return };
        let part = &self.layout.parts[letter.part];
        let scale = vec2(letter.width, part.size) / cutout.size;
        let corner = vec2(letter.x, baseline + part.icon_top);
        let corner = self.snapping.as_ref().map_or(corner, |it| it.snap(corner, scale.y));
        let (from, to) = (cutout.filled.min() * scale, cutout.filled.max() * scale);
        let area = Rect::from_corners(corner + from, corner + to);
        painter.picture(cutout.picture, area, self.color(letter, Color::WHITE), self.text.sampling);
    }
}

fn cutout_of(icon: Icon, painter: &mut Painter) -> Option<Cutout> {
    match (icon.atlas, icon.grid) {
        (Some(atlas), _) => Cutout::frame(atlas, icon.frame, painter),
        (None, Some(grid)) => Cutout::cell(icon.image, grid, icon.frame, painter),
        (None, None) => painter.image(icon.image).map(Cutout::whole),
    }
}
