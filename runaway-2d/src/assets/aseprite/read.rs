//! Reads the header, the frames and the chunks of a file, as Aseprite's `ase-file-specs.md` gives them.

use runaway::prelude::*;

use super::blend::BlendMode;
use super::bytes::{Bytes, Read};
use super::document::{
    Cel, ColorMode, Content, Document, Encoding, Frame, Layer, LayerKind, Palette, TileMasks,
    Tileset,
};
use crate::assets::image::checked_size;
use crate::base::sort_by_key;

const MOST_GROUP_DEPTH: usize = 64;
const MOST_LAYERS: usize = 1 << 16;
const MOST_TILESETS: usize = 1024;

struct Reader<'a> {
    document: Document<'a>,
    has_layer_opacity: bool,
    /// The duration of a frame that has none of its own.
    milliseconds: u16,
    /// The old kinds of palette count only until a new one has come.
    has_new_palette: bool,
}

pub(in crate::assets) fn read(file: &[u8]) -> Result<Document<'_>, String> {
    let cannot_read = |place: &str, cause: &str| {
        format!("{place} of this ASEPRITE file cannot be read: {cause}; save it again in Aseprite")
    };
    let mut bytes = Bytes(file);
    let (mut reader, frames) =
        read_header(&mut bytes).map_err(|cause| cannot_read("the header", cause))?;
    checked_size(reader.document.size.x, reader.document.size.y)?;
    for number in 1..=frames {
        reader.frame(&mut bytes).map_err(|cause| cannot_read(&format!("frame {number}"), cause))?;
    }
    Ok(reader.document)
}

/// Also gives the number of frames.
fn read_header<'a>(file: &mut Bytes<'a>) -> Read<(Reader<'a>, u16)> {
    let mut bytes = Bytes(file.take(128)?);
    bytes.take(6)?; // The file's length and its mark.
    let frames = bytes.u16()?;
    if frames == 0 {
        return Err("it has no frames");
    }
    let size = size_in(&mut bytes)?;
    let depth = bytes.u16()?;
    let flags = bytes.u32()?;
    let milliseconds = bytes.u16()?;
    bytes.take(8)?;
    let colors = match depth {
        32 => ColorMode::Rgba,
        16 => ColorMode::Grayscale,
        8 => ColorMode::Indexed { transparent: bytes.0[0] },
        _ => return Err("its colour mode is not RGBA, Grayscale or Indexed"),
    };
    bytes.take(6)?; // The transparent index, and the number of colours.
    let [pixel_width, pixel_height] = bytes.array()?;
    let mut unused = Vec::new();
    if pixel_width != pixel_height && pixel_width != 0 && pixel_height != 0 {
        unused.push("pixels that are not square, and they are drawn square; scale its entity");
    }
    let document = Document {
        size,
        frames: Vec::new(),
        tag_chunks: Vec::new(),
        slice_chunks: Vec::new(),
        unused,
        colors,
        composes_groups: flags & 2 != 0,
        layers: Vec::new(),
        tilesets: Vec::new(),
        palettes: vec![[[0; 4]; 256]],
    };
    let has_layer_opacity = flags & 1 != 0;
    Ok((Reader { document, has_layer_opacity, milliseconds, has_new_palette: false }, frames))
}

fn size_in(bytes: &mut Bytes) -> Read<UVec2> {
    Ok(uvec2(bytes.u16()?.into(), bytes.u16()?.into()))
}

impl<'a> Reader<'a> {
    fn frame(&mut self, file: &mut Bytes<'a>) -> Read<()> {
        let mut bytes = file.block()?;
        if bytes.u16()? != 0xf1fa {
            return Err("it does not start with the mark of a frame");
        }
        let old_count = bytes.u16()?;
        let milliseconds = match bytes.u16()? {
            0 => self.milliseconds,
            own => own,
        };
        bytes.take(2)?;
        let count = match bytes.u32()? {
            0 => old_count.into(),
            count => count,
        };

        let mut cels = Vec::new();
        let mut palette = self.document.palettes[self.document.palettes.len() - 1];
        for _ in 0..count {
            let mut chunk = bytes.block()?;
            match chunk.u16()? {
                0x0004 if !self.has_new_palette => read_old_palette(chunk, &mut palette, 255)?,
                0x0011 if !self.has_new_palette => read_old_palette(chunk, &mut palette, 63)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => cels.extend(self.cel(chunk)?),
                0x2018 => self.document.tag_chunks.push(chunk.0),
                0x2019 => {
                    self.has_new_palette = true;
                    read_palette(chunk, &mut palette)?;
                }
                0x2020 => self.user_data(chunk)?,
                0x2022 => self.document.slice_chunks.push(chunk.0),
                0x2023 => self.tileset(chunk)?,
                // Old palettes, the exact bounds of references, the colour profile, the names of other
                // files and the selection. None of them changes a pixel that Aseprite exports.
                0x0004 | 0x0011 | 0x2006 | 0x2007 | 0x2008 | 0x2016 | 0x2017 => {}
                _ => self.note_unused("data of an unknown kind; if it looks wrong, export a sheet"),
            }
        }
        sort_by_key(&mut cels, |cel| cel.layer);
        let palettes = &mut self.document.palettes;
        if palettes.last() != Some(&palette) {
            palettes.push(palette);
        }
        self.document.frames.push(Frame { milliseconds, cels, palette: palettes.len() - 1 });
        Ok(())
    }

    fn note_unused(&mut self, what: &'static str) {
        if !self.document.unused.contains(&what) {
            self.document.unused.push(what);
        }
    }

    /// Its colour only marks things in the editor, and every tag has one.
    fn user_data(&mut self, mut bytes: Bytes) -> Read<()> {
        let (has_text, has_properties) = (1, 4);
        if bytes.u32()? & (has_text | has_properties) != 0 {
            self.note_unused("user data, which is not read; name a tag or a slice instead");
        }
        Ok(())
    }

    fn layer(&mut self, mut bytes: Bytes) -> Read<()> {
        let flags = bytes.u16()?;
        let kind = bytes.u16()?;
        let depth = usize::from(bytes.u16()?);
        bytes.take(4)?;
        let blend = BlendMode::numbered(bytes.u16()?).ok_or("a layer has an unknown blend mode")?;
        let [opacity, ..] = bytes.array::<4>()?;
        let name = bytes.string()?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tiles { tileset: bytes.u32()? },
            _ => return Err("a layer is of an unknown kind"),
        };

        let layers = &mut self.document.layers;
        if depth > MOST_GROUP_DEPTH || layers.len() == MOST_LAYERS {
            return Err("the limits are 65,536 layers, in groups that nest 64 deep");
        }
        let mut groups = Vec::new();
        if let Some(previous) = layers.last() {
            groups.clone_from(&previous.groups);
            if previous.kind == LayerKind::Group {
                groups.push(layers.len() - 1);
            }
        }
        if depth > groups.len() {
            return Err("a layer is in a group that does not exist");
        }
        groups.truncate(depth);
        let is_background = flags & 8 != 0;
        layers.push(Layer {
            name,
            kind,
            groups,
            is_visible: flags & 1 != 0,
            is_background,
            is_reference: flags & 64 != 0,
            blend: if is_background { BlendMode::Normal } else { blend },
            opacity: if self.has_layer_opacity && !is_background { opacity } else { 255 },
        });
        Ok(())
    }

    /// Gives `None` for a cel with no pixels.
    fn cel(&self, mut bytes: Bytes<'a>) -> Read<Option<Cel<'a>>> {
        let layer = usize::from(bytes.u16()?);
        if self.document.layers.get(layer).is_none_or(|layer| layer.kind == LayerKind::Group) {
            return Err("a cel is on a layer that does not exist");
        }
        let corner = ivec2(bytes.i16()?.into(), bytes.i16()?.into());
        let opacity = bytes.u8()?;
        let kind = bytes.u16()?;
        let z_index = bytes.i16()?;
        bytes.take(5)?;
        let content = if kind == 1 {
            let linked = self.document.frames.get(usize::from(bytes.u16()?));
            let cels = &linked.ok_or("a cel is linked to a frame that is not an earlier one")?.cels;
            cels.binary_search_by_key(&layer, |cel| cel.layer).ok().map(|at| cels[at].content)
        } else {
            let size = size_in(&mut bytes)?;
            let encoding = match kind {
                0 => Encoding::Raw,
                2 => Encoding::Compressed,
                3 => Encoding::Tiles(read_tile_masks(&mut bytes)?),
                _ => return Err("a cel is of an unknown kind"),
            };
            (size.min_element() > 0).then_some(Content { size, data: bytes.0, encoding })
        };
        Ok(content.map(|content| Cel { layer, corner, opacity, z_index, content }))
    }

    fn tileset(&mut self, mut bytes: Bytes<'a>) -> Read<()> {
        let id = bytes.u32()?;
        let flags = bytes.u32()?;
        let count = bytes.u32()?;
        let tile_size = size_in(&mut bytes)?;
        if tile_size.min_element() == 0 {
            return Err("a tileset's tiles have no size");
        }
        if self.document.tilesets.len() == MOST_TILESETS {
            return Err("the limit is 1,024 tilesets");
        }
        bytes.take(16)?;
        bytes.string()?;
        let (links_to_file, holds_tiles) = (flags & 1 != 0, flags & 2 != 0);
        if links_to_file {
            bytes.take(8)?;
        }
        let mut data = None;
        if holds_tiles {
            let length = bytes.u32()?;
            data = Some(bytes.take(length as usize)?);
        }
        self.document.tilesets.push(Tileset { id, tile_size, count, data });
        Ok(())
    }
}

fn read_tile_masks(bytes: &mut Bytes) -> Read<TileMasks> {
    if bytes.u16()? != 32 {
        return Err("a tile map does not have 32 bits a tile");
    }
    let masks = TileMasks {
        index: bytes.u32()?,
        flip_x: bytes.u32()?,
        flip_y: bytes.u32()?,
        flip_diagonal: bytes.u32()?,
    };
    bytes.take(10)?;
    Ok(masks)
}

/// A palette may have more than 256 colours, but no pixel can name those.
fn read_palette(mut bytes: Bytes, palette: &mut Palette) -> Read<()> {
    bytes.take(4)?;
    let (first, last) = (bytes.u32()?, bytes.u32()?);
    bytes.take(8)?;
    for index in first..=last.min(255) {
        let has_name = bytes.u16()? & 1 != 0;
        palette[index as usize] = bytes.array()?;
        if has_name {
            bytes.string()?;
        }
    }
    Ok(())
}

/// Its channels run from 0 to `most`.
fn read_old_palette(mut bytes: Bytes, palette: &mut Palette, most: u8) -> Read<()> {
    let widen = |channel: u8| if most == 63 { channel << 2 | channel >> 4 } else { channel };
    let mut index = 0;
    for _ in 0..bytes.u16()? {
        index += usize::from(bytes.u8()?);
        // A count of 0 stands for 256.
        for _ in 0..=bytes.u8()?.wrapping_sub(1) {
            let [red, green, blue] = bytes.array()?.map(widen);
            *palette.get_mut(index).ok_or("a palette is too long")? = [red, green, blue, 255];
            index += 1;
        }
    }
    Ok(())
}
