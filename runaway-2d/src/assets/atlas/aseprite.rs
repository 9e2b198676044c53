//! Makes an [`Atlas`] of an Aseprite file, whose frames it paints side by side on sheets of its own.

use runaway::Reporter;
use runaway::prelude::*;

use super::slices::{self, AtlasSlice, SliceKey};
use super::{Atlas, AtlasFrame, AtlasTag};
use crate::assets::aseprite::bytes::{Bytes, Read};
use crate::assets::aseprite::{self, Document, Flattener};
use crate::assets::{AssetFile, Handle, Image};
use crate::base::{PlayMode, Rect};

/// A sheet is no larger, unless one frame is.
const SHEET_SIDE: u32 = 4096;

pub(super) fn load(file: &mut AssetFile) -> runaway::Result<Atlas> {
    let (path, layers) = aseprite::split_path(file.path());
    let document = aseprite::read(file.bytes())?;
    let flattener = Flattener::new(&document, layers, document.frames.len())?;
    let (tags, slices) = tags_and_slices(&document)?;

    let size = document.size;
    let most = (UVec2::splat(SHEET_SIDE) / size).max(UVec2::ONE);
    let mut sheets = Vec::new();
    let mut frames = Vec::new();
    for on_sheet in document.frames.chunks(most.element_product() as usize) {
        let image = sheet_name(file.path(), sheets.len())?;
        let count = on_sheet.len() as u32;
        let columns = count.isqrt().max(count.div_ceil(most.y)).min(most.x);
        let sheet_size = uvec2(columns, count.div_ceil(columns)) * size;
        let mut sheet = vec![[0; 4]; sheet_size.element_product() as usize];
        for (place, frame) in (0..).zip(on_sheet) {
            let corner = uvec2(place % columns, place / columns) * size;
            let pixels = flattener.frame(frames.len())?;
            for (y, row) in (corner.y..).zip(pixels.chunks(size.x as usize)) {
                sheet[(y * sheet_size.x + corner.x) as usize..][..row.len()].copy_from_slice(row);
            }
            frames.push(AtlasFrame {
                name: frame_name(path, frames.len(), document.frames.len()),
                image,
                source: Rect::from_corners(corner.as_vec2(), (corner + size).as_vec2()),
                rotated: false,
                size: size.as_vec2(),
                offset: Vec2::ZERO,
                pivot: None,
                duration: Some(f32::from(frame.milliseconds) / 1000.0),
                nine_slice: [0; 4],
            });
        }
        sheets.push((image, Image::from_pixels(sheet_size, sheet)));
    }
    slices::add_pivots(&slices, &mut frames);
    slices::add_borders(&slices, &mut frames);
    let atlas = Atlas::new(frames, tags, slices)?;

    // Nothing is replaced until all is well, so a broken save leaves the old pictures.
    let mut spare = sheets.len();
    while file.assets.remove(sheet_name(file.path(), spare)?).is_some() {
        spare += 1;
    }
    for (name, sheet) in sheets {
        file.assets.insert::<Image>(name, sheet);
    }
    for what in &document.unused {
        Reporter::default().warning(format_args!("`{path}` has {what}"));
    }
    Ok(atlas)
}

fn sheet_name(path: &str, index: usize) -> runaway::Result<Handle<Image>> {
    Handle::try_new(&format!("{path} (sheet {index})"))
}

/// The name that Aseprite gives a frame when it exports a sheet.
fn frame_name(path: &str, index: usize, count: usize) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    match name.rsplit_once('.') {
        _ if count == 1 => name.into(),
        Some((title, ending)) => format!("{title} {index}.{ending}"),
        None => format!("{name} {index}"),
    }
}

fn tags_and_slices(document: &Document) -> Result<(Vec<AtlasTag>, Vec<AtlasSlice>), String> {
    let cannot_read = |what: &str, cause: &str| {
        format!("{what} cannot be read: {cause}; save the file again in Aseprite")
    };
    let mut tags = Vec::new();
    for chunk in &document.tag_chunks {
        read_tags(Bytes(chunk), &mut tags)
            .map_err(|cause| cannot_read(&format!("tag {}", tags.len() + 1), cause))?;
    }
    let frame_count = document.frames.len();
    for AtlasTag { name, frames, .. } in &mut tags {
        // Aseprite keeps a tag that reaches past the last frame, and plays what there is of it.
        frames.end = frames.end.min(frame_count);
        if frames.start >= frames.end {
            return Err(format!(
                "tag `{name}` has none of the {frame_count} frames; move or delete it"
            ));
        }
    }
    let mut slices = Vec::new();
    for chunk in &document.slice_chunks {
        let slice = read_slice(Bytes(chunk))
            .map_err(|cause| cannot_read(&format!("slice {}", slices.len() + 1), cause))?;
        slices.push(slice);
    }
    Ok((tags, slices))
}

fn read_tags(mut bytes: Bytes, tags: &mut Vec<AtlasTag>) -> Read<()> {
    let count = bytes.u16()?;
    bytes.take(8)?;
    for _ in 0..count {
        let (first, last) = (usize::from(bytes.u16()?), usize::from(bytes.u16()?));
        let mode = match bytes.u8()? {
            0 => PlayMode::Loop,
            1 => PlayMode::LoopReversed,
            2 => PlayMode::PingPong,
            3 => PlayMode::PingPongReversed,
            _ => return Err("its direction is unknown"),
        };
        let repeat = Some(u32::from(bytes.u16()?)).filter(|&times| times != 0);
        bytes.take(10)?;
        tags.push(AtlasTag { name: bytes.string()?, frames: first..last + 1, mode, repeat });
    }
    Ok(())
}

fn read_slice(mut bytes: Bytes) -> Read<AtlasSlice> {
    fn point(bytes: &mut Bytes) -> Read<Vec2> {
        Ok(ivec2(bytes.i32()?, bytes.i32()?).as_vec2())
    }
    fn rect(bytes: &mut Bytes) -> Read<Rect> {
        let (corner, size) = (point(bytes)?, point(bytes)?);
        Ok(Rect::new(corner.x, corner.y, size.x, size.y))
    }

    let count = bytes.u32()?;
    let flags = bytes.u32()?;
    bytes.take(4)?;
    let name = bytes.string()?;
    let mut keys = Vec::new();
    for _ in 0..count {
        keys.push(SliceKey {
            frame: bytes.u32()? as usize,
            bounds: rect(&mut bytes)?,
            center: (flags & 1 != 0).then(|| rect(&mut bytes)).transpose()?,
            pivot: (flags & 2 != 0).then(|| point(&mut bytes)).transpose()?,
        });
    }
    Ok(AtlasSlice::new(name, keys))
}
