//! Turns sprites, shapes and text into quads, for components and for the canvas alike.

use runaway::prelude::*;

use super::frame::{Quad, Style};
use super::glyphs::{GlyphKey, Glyphs, raster_size};
use super::pictures::Pictures;
use super::textures::{Patch, TextureId, Textures};
use crate::look::Layout;
use crate::{Assets, Color, Rect, Sampling, Shape, Sprite, Text};

/// Whose quads are being made, and where.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub entity: Entity,
    pub to_world: Affine2,
}

impl Stroke {
    /// How many pixels one unit of the entity covers, where one of the world covers `density`.
    fn pixels_per_unit(&self, density: f32) -> f32 {
        let axes = self.to_world.matrix2;
        density * axes.x_axis.length_squared().max(axes.y_axis.length_squared()).sqrt()
    }

    /// Fills `area` of the entity with `part` of a patch.
    #[inline(always)]
    fn textured(
        &self,
        area: Rect,
        patch: Patch,
        part: [UVec2; 2],
        color: Color,
        style: Style,
    ) -> Quad {
        let origin = self.to_world.transform_point2(area.min());
        let (right, down) =
            (self.to_world.matrix2.x_axis * area.w, self.to_world.matrix2.y_axis * area.h);
        let (min, max) = (patch.at + part[0], patch.at + part[1]);
        Quad {
            corners: [origin, origin + right, origin + right + down, origin + down],
            entity: self.entity,
            texels: [min.x as u16, min.y as u16, max.x as u16, max.y as u16],
            texture: patch.texture,
            color: color.to_bytes(),
            style,
        }
    }

    pub fn plain(&self, corners: [Vec2; 4], color: Color) -> Quad {
        Quad {
            corners: corners.map(|corner| self.to_world.transform_point2(corner)),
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
    pictures: Pictures,
    glyphs: Glyphs,
    layout: Layout,
    pub sampling: Sampling,
}

impl Brush {
    /// Frees what is out of date. No quad may be waiting to be drawn.
    pub fn sweep(&mut self, assets: &Assets) {
        self.pictures.sweep(assets, &mut self.textures);
        self.glyphs.sweep(assets, &mut self.textures);
    }

    #[inline(always)]
    pub fn sprite(
        &mut self,
        sprite: &Sprite,
        stroke: Stroke,
        assets: &mut Assets,
        quads: &mut Vec<Quad>,
    ) {
        let picture = self.pictures.get(sprite.image, assets, &mut self.textures);
        let Some(patch) = picture.patch else { return };
        let (mut natural, mut part) = (patch.size.as_vec2(), [UVec2::ZERO, patch.size]);
        let mut shown = Rect::new(0.0, 0.0, 1.0, 1.0);
        if let Some(source) = sprite.source {
            let (min, max) = (source.min().round(), source.max().round());
            natural = max - min;
            if !picture.is_placeholder {
                // What lies outside the image is left empty, and the rest stays where it would be.
                part = [min, max].map(|corner| corner.as_uvec2().min(patch.size));
                if !part[0].cmplt(part[1]).all() {
                    return;
                }
                shown = Rect::from_corners(
                    (part[0].as_vec2() - min) / natural,
                    (part[1].as_vec2() - min) / natural,
                );
            }
        }
        if sprite.flip_x {
            (shown.x, shown.w) = (1.0 - shown.x, -shown.w);
        }
        if sprite.flip_y {
            (shown.y, shown.h) = (1.0 - shown.y, -shown.h);
        }
        let size = sprite.size.unwrap_or(natural);
        let corner = (shown.min() - sprite.anchor.unwrap_or(Vec2::splat(0.5))) * size;
        let area = Rect::new(corner.x, corner.y, shown.w * size.x, shown.h * size.y);
        let style = match sprite.sampling.unwrap_or(self.sampling) {
            Sampling::Smooth => Style::Smooth,
            Sampling::Pixelated => Style::Pixelated,
        };
        quads.push(stroke.textured(area, patch, part, sprite.tint, style));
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
        for letter in &self.layout.letters {
            let key =
                GlyphKey { font: font.filter(|_| !letter.built_in), glyph: letter.glyph, size };
            if let Some((patch, offset)) = self.glyphs.get(key, assets, &mut self.textures) {
                // On whole texels, text that is not scaled stays sharp.
                let corner = ((letter.position / texel).round() + offset) * texel;
                let area = Rect::from_corners(corner, corner + patch.size.as_vec2() * texel);
                quads.push(stroke.textured(
                    area,
                    patch,
                    [UVec2::ZERO, patch.size],
                    text.color,
                    Style::Smooth,
                ));
            }
        }
    }
}
