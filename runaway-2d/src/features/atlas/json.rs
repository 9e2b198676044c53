//! Reads the JSON of Aseprite and TexturePacker. Keys that mean nothing here are passed over.

use std::fmt;

use runaway::prelude::*;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Atlas, AtlasFrame, AtlasTag};
use crate::assets::{Asset, AssetFile, Handle, Image};
use crate::base::{PlayMode, Rect};

const MOST_DEPTH: usize = 64;

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    #[serde(default)]
    textures: Vec<Page>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Page {
    image: Option<String>,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    /// What the exporters for some engines call the pivot.
    anchor: Option<Point>,
    /// In milliseconds.
    duration: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    direction: Option<String>,
    repeat: Option<Count>,
}

/// Aseprite writes this number as a string.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a whole number for `repeat`")]
enum Count {
    Number(u32),
    Text(String),
}

#[derive(Deserialize)]
struct Slice {
    #[serde(default)]
    keys: Vec<SliceKey>,
}

/// It holds from its frame until the next key's.
#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Area,
    pivot: Option<Point>,
}

/// A list, or a map by name, in the order of the file.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Frames, D::Error> {
        deserializer.deserialize_any(Frames(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Frames;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of frames, or a map of them by name")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Frames, A::Error> {
        while let Some(frame) = list.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Frames, A::Error> {
        while let Some((filename, frame)) = map.next_entry::<String, Frame>()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}

impl Asset for Atlas {
    fn load(file: &mut AssetFile) -> runaway::Result<Atlas> {
        let File { frames, mut textures, meta } = parse(&file.text()?).map_err(|error| {
            format!("this is not the JSON of Aseprite or TexturePacker: {error}; export it again")
        })?;
        textures.extend(frames.map(|frames| Page { image: meta.image, frames }));
        let mut frames = Vec::new();
        for page in textures {
            let image = file.load_beside::<Image>(&image_path(page.image.as_deref(), file.path()));
            let image_size = file.assets().get(image).map(Image::size);
            for frame in page.frames.0 {
                frames.push(frame.checked(image, image_size)?);
            }
        }
        if frames.is_empty() {
            return Err("it has no `frames`; export it as JSON (Hash) or JSON (Array)".into());
        }
        if let Some(slice) =
            meta.slices.iter().find(|slice| slice.keys.iter().any(|key| key.pivot.is_some()))
        {
            for (index, frame) in frames.iter_mut().enumerate() {
                let key =
                    slice.keys.iter().filter(|key| key.frame <= index).max_by_key(|key| key.frame);
                let pivot = key
                    .and_then(|key| Some(vec2(key.bounds.x, key.bounds.y) + key.pivot?.vector()));
                frame.pivot = frame.pivot.or(pivot.map(|pivot| pivot / frame.size.max(Vec2::ONE)));
            }
        }
        let tags = meta
            .frame_tags
            .into_iter()
            .map(|tag| tag.checked(frames.len()))
            .collect::<Result<_, _>>()?;
        Atlas::new(frames, tags)
    }
}

fn parse(text: &str) -> Result<File, String> {
    // The parser recurses, and has no limit of its own.
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    for byte in text.bytes() {
        match byte {
            _ if std::mem::take(&mut escaped) => {}
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MOST_DEPTH {
            return Err(format!("its brackets nest more than {MOST_DEPTH} deep"));
        }
    }
    json5::from_str(text).map_err(|error| match error.position() {
        Some(_) => error.to_string(),
        None => format!("{error} at line {}", text.lines().count().max(1)),
    })
}

/// From the atlas's folder.
fn image_path(named: Option<&str>, atlas: &str) -> String {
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

impl Point {
    fn vector(self) -> Vec2 {
        vec2(self.x, self.y)
    }
}

impl Frame {
    fn checked(
        self,
        image: Handle<Image>,
        image_size: Option<UVec2>,
    ) -> Result<AtlasFrame, String> {
        let (name, Area { x, y, w, h }) = (self.filename, self.frame);
        // The file gives the size of the picture, not that of the place where it lies turned.
        let source = if self.rotated { Rect::new(x, y, h, w) } else { Rect::new(x, y, w, h) };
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
        if self.duration.is_some_and(|duration| duration < 0.0) {
            return Err(format!("frame `{name}` has a negative `duration`"));
        }
        Ok(AtlasFrame {
            name,
            image,
            source,
            rotated: self.rotated,
            size: self.source_size.map_or(vec2(w, h), |size| vec2(size.w, size.h)),
            offset: self.sprite_source_size.map_or(Vec2::ZERO, Point::vector),
            pivot: self.pivot.or(self.anchor).map(Point::vector),
            duration: self.duration.map(|milliseconds| milliseconds / 1000.0),
        })
    }
}

impl Tag {
    fn checked(self, frames: usize) -> Result<AtlasTag, String> {
        let Tag { name, from, to, direction, repeat } = self;
        if from > to || to >= frames {
            return Err(format!(
                "tag `{name}` has frames {from} to {to}, and the file has 0 to {}; export all frames",
                frames - 1
            ));
        }
        let mode = match direction.unwrap_or_default().trim().to_lowercase().as_str() {
            "" | "forward" => PlayMode::Loop,
            "reverse" => PlayMode::LoopReversed,
            "pingpong" => PlayMode::PingPong,
            "pingpong_reverse" => PlayMode::PingPongReversed,
            other => {
                return Err(format!(
                    "tag `{name}` has the direction `{other}`; use `forward`, `reverse`, `pingpong` or `pingpong_reverse`"
                ));
            }
        };
        let repeat = repeat.map(|count| match count {
            Count::Number(number) => Ok(number),
            Count::Text(text) => text.trim().parse(),
        });
        let repeat = repeat.transpose();
        let repeat =
            repeat.map_err(|_| format!("the `repeat` of tag `{name}` is not a whole number"))?;
        Ok(AtlasTag {
            name,
            frames: from..to + 1,
            mode,
            repeat: repeat.filter(|&count| count != 0),
        })
    }
}
