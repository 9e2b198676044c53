//! Checks an exported file, and makes an [`Atlas`] of it.

use runaway::prelude::*;

use super::json::{self, Area, File, Frame, Lenient, Page, Point, Slice, Trim};
use super::packs::{self, Pack, understood};
use super::slices::{self, AtlasSlice, SliceKey};
use super::timelines::{self, Timelines};
use super::{Atlas, AtlasFrame, aseprite, tags, xml};
use crate::assets::{Asset, AssetFile, Handle, Image, file_format, parse_json};
use crate::base::{Rect, sort_by_key};

impl Asset for Atlas {
    fn load(file: &mut AssetFile) -> runaway::Result<Atlas> {
        let format = file_format(file.bytes());
        if format.as_deref() == Some("ASEPRITE") {
            return aseprite::load(file);
        }
        // A server sends a web page in place of a missing file. XML that starts with a comment looks like one.
        if let Ok(text) = file.text()
            && text.trim_start().starts_with('<')
            && (format.as_deref() != Some("HTML") || text.contains("<TextureAtlas"))
        {
            return xml::load(&text, file);
        }
        packs::gather(read_json(file)?, file)
    }
}

pub(super) fn read_json(file: &mut AssetFile) -> runaway::Result<Pack> {
    let File { frames, textures: mut pages, meta, animations } = parse(file)?;
    if let Some(frames) = frames {
        pages.push(Page { image: meta.image, frames });
    }
    let mut frames = Vec::new();
    for page in pages {
        let image = file.load_beside::<Image>(&image_path(page.image.as_deref(), file.path()));
        let image_size = file.assets().get(image).map(Image::size);
        for frame in page.frames.0 {
            frames.push(checked_frame(frame, image, image_size)?);
        }
    }
    if frames.is_empty() {
        return Err("it has no `frames`; export it as JSON (Hash) or JSON (Array)".into());
    }
    timelines::restore_order(&mut frames);
    let timelines = Timelines::of(&frames, &meta.frame_tags, meta.version.as_ref());
    let tags = tags::checked(meta.frame_tags, &frames, &timelines, file.path())?;
    let slices = checked_slices(meta.slices, &timelines)?;
    slices::add_pivots(&slices, &mut frames);
    let mut related = Vec::new();
    for path in understood(meta.related_multi_packs, "related_multi_packs", file.path()) {
        related.push(file.handle_beside(&path)?);
    }
    let animations = understood(animations, "animations", file.path());
    Ok(Pack { frames, tags, slices, animations, related })
}

fn parse(file: &AssetFile) -> Result<File, String> {
    let text = file.text().map_err(|error| error.to_string());
    text.and_then(|text| parse_json(&text)).map_err(|cause| {
        let start = "this is not the JSON of Aseprite or TexturePacker";
        match file_format(file.bytes()) {
            Some(format) => {
                format!("{start} but {format}; export the sheet with JSON data, and load that")
            }
            None => format!("{start}: {cause}; export it again"),
        }
    })
}

/// The path of a page's image from the atlas's folder.
pub(super) fn image_path(named: Option<&str>, atlas: &str) -> String {
    let last_part = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    match named.filter(|named| !named.is_empty()) {
        // Some versions write where the image was on the artist's machine.
        Some(named) if named.starts_with(['/', '\\']) || named.contains(':') => last_part(named),
        Some(named) => named.into(),
        None => {
            let name = last_part(atlas);
            format!("{}.png", name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem))
        }
    }
}

pub(super) fn checked_frame(
    frame: Frame,
    image: Handle<Image>,
    image_size: Option<UVec2>,
) -> Result<AtlasFrame, String> {
    let name = &frame.filename;
    check_finite(&numbers_of(&frame)).map_err(|problem| format!("frame `{name}` {problem}"))?;
    if frame.duration.is_some_and(|duration| duration < 0.0) {
        return Err(format!("frame `{name}` has a negative `duration`"));
    }
    let Area { x, y, w, h } = without_inner_padding(frame.frame, frame.sprite_source_size);
    // The file gives the size of the picture, not that of the place where it lies turned.
    let source = if frame.rotated { Rect::new(x, y, h, w) } else { Rect::new(x, y, w, h) };
    let limit = image_size.unwrap_or(UVec2::splat(Image::MAX_SIDE));
    if x.min(y).min(w).min(h) < 0.0 || source.max().cmpgt(limit.as_vec2()).any() {
        return Err(format!(
            "frame `{name}` ({}×{} at {x}, {y}) lies outside `{}` ({}×{}); export the two together again",
            source.w,
            source.h,
            image.path(),
            limit.x,
            limit.y
        ));
    }
    Ok(AtlasFrame {
        name: frame.filename,
        image,
        source,
        rotated: frame.rotated,
        size: frame.source_size.map_or(vec2(w, h), |size| vec2(size.w, size.h)),
        offset: frame.sprite_source_size.map_or(Vec2::ZERO, |trim| vec2(trim.x, trim.y)),
        pivot: frame.pivot.or(frame.anchor).map(|pivot| vec2(pivot.x, pivot.y)),
        duration: frame.duration.map(|milliseconds| milliseconds / 1000.0),
        nine_slice: [0; 4],
    })
}

/// Aseprite's Inner Padding is an empty border that counts in `frame`, but not in `spriteSourceSize`.
fn without_inner_padding(area: Area, trim: Option<Trim>) -> Area {
    let Some(Trim { w: Some(w), h: Some(h), .. }) = trim else { return area };
    let padding = (area.w - w) / 2.0;
    let is_padded = w > 0.0 && padding > 0.0 && padding.fract() == 0.0 && area.h - h == area.w - w;
    if is_padded { Area { x: area.x + padding, y: area.y + padding, w, h } } else { area }
}

/// A number that a file may have, and the keys that lead to it.
type Field = (&'static str, Option<f32>);

fn numbers_of(frame: &Frame) -> [Field; 15] {
    let trim = frame.sprite_source_size;
    [
        ("frame.x", Some(frame.frame.x)),
        ("frame.y", Some(frame.frame.y)),
        ("frame.w", Some(frame.frame.w)),
        ("frame.h", Some(frame.frame.h)),
        ("spriteSourceSize.x", trim.map(|trim| trim.x)),
        ("spriteSourceSize.y", trim.map(|trim| trim.y)),
        ("spriteSourceSize.w", trim.and_then(|trim| trim.w)),
        ("spriteSourceSize.h", trim.and_then(|trim| trim.h)),
        ("sourceSize.w", frame.source_size.map(|size| size.w)),
        ("sourceSize.h", frame.source_size.map(|size| size.h)),
        ("pivot.x", frame.pivot.map(|pivot| pivot.x)),
        ("pivot.y", frame.pivot.map(|pivot| pivot.y)),
        ("anchor.x", frame.anchor.map(|anchor| anchor.x)),
        ("anchor.y", frame.anchor.map(|anchor| anchor.y)),
        ("duration", frame.duration),
    ]
}

/// The parser takes `NaN` and `Infinity`, and a number that is too large becomes infinite.
fn check_finite(fields: &[Field]) -> Result<(), String> {
    for &(field, number) in fields {
        if let Some(number) = number
            && !number.is_finite()
        {
            return Err(format!(
                "has {number} for `{field}`; write a finite number, or export it again"
            ));
        }
    }
    Ok(())
}

fn checked_slices(slices: Vec<Slice>, timelines: &Timelines) -> Result<Vec<AtlasSlice>, String> {
    for key in slices.iter().flat_map(|slice| &slice.keys) {
        let fields = [
            ("bounds.x", Some(key.bounds.x)),
            ("bounds.y", Some(key.bounds.y)),
            ("bounds.w", Some(key.bounds.w)),
            ("bounds.h", Some(key.bounds.h)),
            ("pivot.x", key.pivot.map(|pivot| key.bounds.x + pivot.x)),
            ("pivot.y", key.pivot.map(|pivot| key.bounds.y + pivot.y)),
        ];
        check_finite(&fields)
            .map_err(|problem| format!("a slice at frame {} {problem}", key.frame))?;
    }
    let rect = |Area { x, y, w, h }| Rect::new(x, y, w, h);
    let on_sheet = |key: json::SliceKey| SliceKey {
        frame: timelines.index_of(key.frame),
        bounds: rect(key.bounds),
        center: key.center.and_then(Lenient::known).map(rect),
        pivot: key.pivot.map(|Point { x, y }| vec2(x, y)),
    };
    let slices = slices.into_iter().map(|Slice { name, mut keys }| {
        // Keys on frames that were left out can meet on one frame, where the last must win.
        sort_by_key(&mut keys, |key| key.frame);
        let name = name.and_then(Lenient::known).unwrap_or_default();
        AtlasSlice::new(name, keys.into_iter().map(on_sheet).collect())
    });
    Ok(slices.collect())
}
