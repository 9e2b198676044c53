//! Turns sprites, shapes and text into quads, for components and for the canvas alike.

use runaway::Reporter;
use runaway::prelude::*;

use super::frame::{Quad, Style};
use super::glyphs::{GlyphKey, Glyphs, raster_size};
use super::pictures::{Picture, Pictures};
use super::sprites::Cutouts;
use super::textures::{TextureId, Textures};
use crate::look::Layout;
use crate::transform::Axes;
use crate::{Assets, Color, Sampling, Shape, Text};

/// Whose quads are being made, and where.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub entity: Entity,
    pub to_world: Axes,
}

impl Stroke {
    /// How many pixels one unit of the entity covers, where one of the world covers `density`.
    fn pixels_per_unit(&self, density: f32) -> f32 {
        let axes = self.to_world;
        density * axes.x_axis.length_squared().max(axes.y_axis.length_squared()).sqrt()
    }

    /// Fills a rectangle of the entity, whose extent may be negative, with a picture.
    #[inline(always)]
    pub fn textured(
        &self,
        corner: Vec2,
        extent: Vec2,
        picture: Picture,
        color: Color,
        style: Style,
    ) -> Quad {
        let origin = self.to_world.apply(corner);
        let (right, down) = (self.to_world.x_axis * extent.x, self.to_world.y_axis * extent.y);
        Quad {
            corners: [origin, origin + right, origin + right + down, origin + down],
            entity: self.entity,
            texels: picture.texels,
            texture: picture.texture,
            color: color.to_bytes(),
            style,
        }
    }

    pub fn plain(&self, corners: [Vec2; 4], color: Color) -> Quad {
        Quad {
            corners: corners.map(|corner| self.to_world.apply(corner)),
            entity: self.entity,
            texels: [0; 4],
            texture: TextureId(0),
            color: color.to_bytes(),
            style: Style::Plain,
        }
    }
}

#[derive(Default)]
pub(super) struct Brush {
    pub textures: Textures,
    pub pictures: Pictures,
    pub cutouts: Cutouts,
    glyphs: Glyphs,
    layout: Layout,
    pub sampling: Sampling,
    pub reporter: Reporter,
}

impl Brush {
    /// Frees what is out of date. No quad may be waiting to be drawn.
    pub fn sweep(&mut self, assets: &Assets) {
        self.pictures.sweep(assets, &mut self.textures);
        self.cutouts.sweep(assets);
        self.glyphs.sweep(assets, &mut self.textures);
    }

    pub fn shape(shape: &Shape, stroke: Stroke, density: f32, quads: &mut Vec<Quad>) {
        let push = |corners| quads.push(stroke.plain(corners, shape.color));
        super::shapes::cut(shape, stroke.pixels_per_unit(density), push);
    }

    pub fn text(
        &mut self,
        text: &Text,
        stroke: Stroke,
        density: f32,
        assets: &mut Assets,
        quads: &mut Vec<Quad>,
    ) {
        let pixels = text.size * stroke.pixels_per_unit(density);
        if !(pixels > 0.0 && pixels.is_finite()) {
            return;
        }
        let font = text.font.map(|font| assets.load(font));
        self.layout.arrange(text, font.and_then(|font| assets.get(font)));
        let size = raster_size(pixels);
        let texel = text.size / f32::from(size);
        let first = quads.len();
        for letter in &self.layout.letters {
            let key =
                GlyphKey { font: font.filter(|_| !letter.built_in), glyph: letter.glyph, size };
            if let Some((patch, offset)) = self.glyphs.get(key, assets, &mut self.textures) {
                // On whole texels, text that is not scaled stays sharp.
                let corner = ((letter.position / texel).round() + offset) * texel;
                let picture = Picture::of(patch);
                quads.push(stroke.textured(
                    corner,
                    picture.size() * texel,
                    picture,
                    text.color,
                    Style::Smooth,
                ));
            }
        }
        if let Some(shadow) = text.shadow {
            let shadows = first..quads.len();
            let offset = (stroke.to_world.x_axis + stroke.to_world.y_axis) * text.size / 16.0;
            quads.extend_from_within(shadows.clone());
            for quad in &mut quads[shadows] {
                quad.corners = quad.corners.map(|corner| corner + offset);
                quad.color = shadow.with_alpha(shadow.a * text.color.a).to_bytes();
            }
        }
    }
}
