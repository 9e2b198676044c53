//! The XML atlases of Starling and Sparrow, which Kenney's packs and Adobe Animate also use.

use roxmltree::{Document, Node, ParsingOptions};
use runaway::Reporter;
use runaway::prelude::*;

use super::json::{Area, Frame, Point, Size, Trim};
use super::load::{checked_frame, image_path};
use super::{Atlas, AtlasFrame};
use crate::assets::{AssetFile, Handle, Image};
use crate::base::Map;

pub(super) fn load(text: &str, file: &mut AssetFile) -> runaway::Result<Atlas> {
    let document = parse(text).map_err(|cause| {
        format!("this is not the XML of a Starling or Kenney atlas: {cause}; export it again")
    })?;
    let root = document.root_element();
    if !root.has_tag_name("TextureAtlas") {
        return Err(format!(
            "this XML holds a `<{}>`, not a `<TextureAtlas>`; export it for Sparrow or Starling",
            root.tag_name().name()
        )
        .into());
    }
    let (textures, others): (Vec<Node>, Vec<Node>) =
        root.children().filter(Node::is_element).partition(|node| node.has_tag_name("SubTexture"));
    if textures.is_empty() {
        return Err("it has no `<SubTexture>`; export it for Sparrow or Starling".into());
    }
    let line_of = |node: Node| document.text_pos_at(node.range().start).row;
    if let Some(&other) = others.first() {
        Reporter::default().warning(format_args!(
            "`{}` has a `<{}>` at line {}, and only `<SubTexture>` is read",
            file.path(),
            other.tag_name().name(),
            line_of(other)
        ));
    }

    let image = find_image(root.attribute("imagePath"), file)?;
    let image_size = file.assets().get(image).map(Image::size);
    let mut frames = Vec::new();
    for node in textures {
        let frame = read_frame(node).and_then(|frame| checked_frame(frame, image, image_size));
        frames.push(frame.map_err(|problem| format!("at line {}, {problem}", line_of(node)))?);
    }
    share_pivots(&mut frames);
    Atlas::new(frames, Vec::new(), Vec::new())
}

fn parse(text: &str) -> Result<Document<'_>, String> {
    // A document type is harmless, but entities can make a small file huge.
    let allow_dtd = !text.contains("<!ENTITY");
    let options = ParsingOptions { allow_dtd, ..ParsingOptions::default() };
    // XML allows nothing before its declaration, but an editor may have left an empty line there.
    let declared = Some(text.trim_start()).filter(|rest| rest.starts_with("<?xml"));
    Document::parse_with_options(declared.unwrap_or(text), options)
        .map_err(|error| error.to_string())
}

/// Kenney's atlases often name `sheet.png` or `sprites.png`, whatever their image is called. Such a
/// file may even belong to another pack, so for those the atlas's own name is tried first.
fn find_image(named: Option<&str>, file: &mut AssetFile) -> runaway::Result<Handle<Image>> {
    let named = image_path(named.map(str::trim), file.path());
    let namesake = image_path(None, file.path());
    let is_namesake = match named.as_str() {
        _ if named == namesake => true,
        "sheet.png" | "sprites.png" => file.exists_beside(&namesake)?,
        _ => !file.exists_beside(&named)? && file.exists_beside(&namesake)?,
    };
    Ok(file.load_beside(if is_namesake { &namesake } else { &named }))
}

fn read_frame(node: Node) -> Result<Frame, String> {
    let name = node.attribute("name").ok_or("a `<SubTexture>` has no `name`; give it one")?;
    let wrong = |key: &str, text: &str, fix: &str| {
        format!("frame `{name}` has `{text}` for `{key}`; write {fix}")
    };
    let optional = |key: &str| -> Result<Option<f32>, String> {
        let Some(text) = node.attribute(key) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        number.map(Some).ok_or_else(|| wrong(key, text, "a number such as 12 or 0.5"))
    };
    let required = |key: &str| {
        optional(key)?.ok_or_else(|| format!("frame `{name}` has no `{key}`; export it again"))
    };
    let rotated = node.attribute("rotated").unwrap_or("false");
    let rotated = match rotated.trim().to_ascii_lowercase().as_str() {
        "true" | "1" => true,
        "false" | "0" => false,
        _ => return Err(wrong("rotated", rotated, "`true` or `false`")),
    };

    // Unlike JSON, this gives the size of the place where a turned picture lies.
    let on_sheet = vec2(required("width")?, required("height")?);
    let trimmed = if rotated { on_sheet.yx() } else { on_sheet };
    let pair = |x: &str, y: &str| -> Result<Option<Vec2>, String> {
        let (x, y) = (optional(x)?, optional(y)?);
        Ok(x.or(y).map(|_| vec2(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    };
    let untrimmed = pair("frameWidth", "frameHeight")?.filter(|size| size.min_element() > 0.0);
    let offset = Vec2::ZERO - untrimmed.and(pair("frameX", "frameY")?).unwrap_or_default();
    let size = untrimmed.unwrap_or(trimmed);
    let pivot = pair("pivotX", "pivotY")?.map(|pixel| pixel / size.max(Vec2::ONE));
    Ok(Frame {
        filename: name.into(),
        frame: Area { x: required("x")?, y: required("y")?, w: trimmed.x, h: trimmed.y },
        rotated,
        sprite_source_size: Some(Trim { x: offset.x, y: offset.y, w: None, h: None }),
        source_size: Some(Size { w: size.x, h: size.y }),
        pivot: pivot.map(|Vec2 { x, y }| Point { x, y }),
        anchor: None,
        duration: None,
    })
}

/// Adobe Animate writes a pivot only for the first of `run0000`, `run0001` and so on.
fn share_pivots(frames: &mut [AtlasFrame]) {
    let mut pixels: Map<String, Vec2> = Map::default();
    for frame in frames {
        let series = frame.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if series.len() == frame.name.len() {
            continue;
        }
        let size = frame.size.max(Vec2::ONE);
        match frame.pivot {
            Some(pivot) => _ = pixels.insert(series.into(), pivot * size),
            None => frame.pivot = pixels.get(series).map(|&pixel| pixel / size),
        }
    }
}
