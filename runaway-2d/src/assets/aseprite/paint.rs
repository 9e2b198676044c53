//! Flattens the shown layers of a frame into one picture.

use runaway::prelude::*;

use super::blend::{BlendMode, product};
use super::bytes::Read;
use super::document::{Cel, ColorMode, Document, Encoding, Layer, LayerKind, Rgba};
use super::layers;
use super::pixels::{Colors, area, inflate, pixel_of_tile, unpack};
use crate::base::sort_by_key;

/// The most pixels in all frames together, in one cel, and in all tilesets together.
const MOST_KEPT: u64 = 1 << 27;

/// The most pixels in the shown cels of all frames together.
const MOST_PAINTED: u64 = 1 << 29;

pub(in crate::assets) struct Flattener<'a> {
    document: &'a Document<'a>,
    is_shown: Vec<bool>,
    /// The inflated pixels of each tileset that the file holds.
    tilesets: Vec<Option<Vec<u8>>>,
}

impl<'a> Flattener<'a> {
    /// Gets ready to paint the first `frames` frames, if that is within the limits.
    pub fn new(
        document: &'a Document<'a>,
        layers: Option<&str>,
        frames: usize,
    ) -> Result<Flattener<'a>, String> {
        let is_shown = layers::shown(&document.layers, layers)?;
        let mut flattener = Flattener { document, is_shown, tilesets: Vec::new() };
        flattener.check_cost(frames)?;
        for tileset in &document.tilesets {
            let pixels = area(tileset.tile_size) * u64::from(tileset.count);
            let length = pixels as usize * document.colors.bytes_per_pixel();
            let inflated = tileset.data.map(|data| inflate(data, length)).transpose();
            flattener.tilesets.push(inflated.map_err(|cause| {
                format!("a tileset cannot be read: {cause}; save the file again in Aseprite")
            })?);
        }
        Ok(flattener)
    }

    fn check_cost(&self, frames: usize) -> Result<(), String> {
        let document = self.document;
        let canvas = area(document.size);
        let mut kept = canvas * frames as u64;
        let mut painted = 0_u64;
        for frame in &document.frames[..frames] {
            let mut open: &[usize] = &[];
            for cel in frame.cels.iter().filter(|cel| self.is_shown[cel.layer]) {
                // Each group that is flattened alone has a canvas of its own.
                let groups = self.composed_groups(cel);
                let still_open = groups.iter().zip(open).take_while(|(a, b)| a == b).count();
                let is_tiles = matches!(cel.content.encoding, Encoding::Tiles(_));
                let canvases = groups.len() - still_open + usize::from(is_tiles);
                open = groups;
                kept = kept.max(area(cel.content.size)).max(canvas * groups.len() as u64);
                painted = painted.saturating_add(area(cel.content.size) + canvas * canvases as u64);
            }
        }
        let tiles = document.tilesets.iter().map(|set| area(set.tile_size) * u64::from(set.count));
        kept = kept.max(tiles.fold(0, u64::saturating_add));
        for (pixels, most, what) in [
            (kept, MOST_KEPT, "its frames, its tilesets or one of its cels"),
            (painted, MOST_PAINTED, "the layers of all its frames"),
        ] {
            if pixels > most {
                return Err(format!(
                    "there are {pixels} pixels in {what}, and the limit is {most}; crop the sprite, \
                     or split it into several files"
                ));
            }
        }
        Ok(())
    }

    /// The pixels of a frame, in rows from the top.
    pub fn frame(&self, index: usize) -> Result<Vec<Rgba>, String> {
        let cels = self.document.frames[index].cels.iter();
        let cels: Vec<Cel> = cels.filter(|cel| self.is_shown[cel.layer]).copied().collect();
        self.flatten(&cels, 0, index)
    }

    fn composed_groups(&self, cel: &Cel) -> &'a [usize] {
        if self.document.composes_groups { &self.document.layers[cel.layer].groups } else { &[] }
    }

    /// `cels` are those of one group, which lies within `depth - 1` others.
    fn flatten(&self, cels: &[Cel], depth: usize, frame: usize) -> Result<Vec<Rgba>, String> {
        let inner_group = |cel: &Cel| self.composed_groups(cel).get(depth).copied();
        let mut parts: Vec<&[Cel]> = cels
            .chunk_by(|a, b| inner_group(a).is_some() && inner_group(a) == inner_group(b))
            .collect();
        sort_by_key(&mut parts, |part| match inner_group(&part[0]) {
            Some(group) => drawing_order(group, 0),
            None => drawing_order(part[0].layer, part[0].z_index),
        });

        let mut canvas = vec![[0; 4]; area(self.document.size) as usize];
        for part in parts {
            if let Some(group) = inner_group(&part[0]) {
                let group = &self.document.layers[group];
                let mode = self.blend_mode(group);
                for (below, above) in canvas.iter_mut().zip(self.flatten(part, depth + 1, frame)?) {
                    *below = mode.blend(*below, above, group.opacity);
                }
            } else if let Err(cause) = self.paint_cel(&part[0], frame, &mut canvas) {
                return Err(format!(
                    "layer `{}` in frame {} cannot be read: {cause}; save the file again in Aseprite",
                    self.document.layers[part[0].layer].name,
                    frame + 1
                ));
            }
        }
        Ok(canvas)
    }

    fn blend_mode(&self, layer: &Layer) -> BlendMode {
        let is_grey = self.document.colors == ColorMode::Grayscale;
        if is_grey { layer.blend.for_greys() } else { layer.blend }
    }

    fn paint_cel(&self, cel: &Cel, frame: usize, canvas: &mut [Rgba]) -> Read<()> {
        let document = self.document;
        let layer = &document.layers[cel.layer];
        let colors = Colors {
            mode: document.colors,
            palette: &document.palettes[document.frames[frame].palette],
            is_background: layer.is_background,
        };
        let stored = unpack(&cel.content, document.colors)?;
        let size = cel.content.size;
        let Encoding::Tiles(masks) = cel.content.encoding else {
            let color_at = |at: UVec2| colors.at(&stored, (at.y * size.x + at.x) as usize);
            self.paint(cel, size, &color_at, canvas);
            return Ok(());
        };

        let is_its_own = |id| layer.kind == LayerKind::Tiles { tileset: id };
        let index = document.tilesets.iter().position(|tileset| is_its_own(tileset.id));
        let index = index.ok_or("its tileset does not exist")?;
        let pixels = self.tilesets[index].as_ref();
        let pixels = pixels.ok_or("its tileset is in another file, which is not supported")?;
        let pixel_count = (pixels.len() / document.colors.bytes_per_pixel()) as u64;
        let tile_size = document.tilesets[index].tile_size;
        let color_at = |at: UVec2| {
            let cell = at / tile_size;
            let tile = stored.as_chunks().0[(cell.y * size.x + cell.x) as usize];
            // As in Aseprite, a tile that the tileset lacks is empty.
            match pixel_of_tile(u32::from_le_bytes(tile), masks, tile_size, at % tile_size) {
                Some(pixel) if pixel < pixel_count => colors.at(pixels, pixel as usize),
                _ => [0; 4],
            }
        };
        self.paint(cel, size * tile_size, &color_at, canvas);
        Ok(())
    }

    /// Blends the part of a cel that is on the canvas. `size` is the cel's, in pixels.
    fn paint(&self, cel: &Cel, size: UVec2, color_at: &dyn Fn(UVec2) -> Rgba, canvas: &mut [Rgba]) {
        let layer = &self.document.layers[cel.layer];
        let mode = self.blend_mode(layer);
        let opacity = product(cel.opacity.into(), layer.opacity.into()) as u8;
        let canvas_size = self.document.size.as_ivec2();
        let start = cel.corner.max(IVec2::ZERO);
        let end = cel.corner.saturating_add_unsigned(size).min(canvas_size);
        for y in start.y..end.y {
            for x in start.x..end.x {
                let pixel = &mut canvas[(y * canvas_size.x + x) as usize];
                *pixel =
                    mode.blend(*pixel, color_at((ivec2(x, y) - cel.corner).as_uvec2()), opacity);
            }
        }
    }
}

/// A cel moves by its z-index among the layers. Of two that meet, the higher z-index is in front.
fn drawing_order(layer: usize, z_index: i16) -> (i32, i16) {
    (layer as i32 + i32::from(z_index), z_index)
}
