//! The JSON of Aseprite and TexturePacker, as it is written. Keys that mean nothing here are ignored.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
pub(super) struct File {
    pub frames: Option<Frames>,
    #[serde(default)]
    pub textures: Vec<Page>,
    #[serde(default)]
    pub meta: Meta,
    pub animations: Option<Lenient<Animations>>,
}

/// The names of the frames of each animation.
pub(super) type Animations = BTreeMap<String, Vec<String>>;

/// The value of a key under which other tools may write anything.
#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Lenient<T> {
    Known(T),
    Other(IgnoredAny),
}

impl<T> Lenient<T> {
    pub fn known(self) -> Option<T> {
        if let Lenient::Known(value) = self { Some(value) } else { None }
    }
}

#[derive(Deserialize)]
pub(super) struct Page {
    pub image: Option<String>,
    pub frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: Option<String>,
    pub version: Option<Lenient<String>>,
    pub frame_tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    #[serde(rename = "related_multi_packs")]
    pub related_multi_packs: Option<Lenient<Vec<String>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    #[serde(default)]
    pub filename: String,
    pub frame: Area,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Trim>,
    pub source_size: Option<Size>,
    pub pivot: Option<Point>,
    /// What the exporters for some engines call the pivot.
    pub anchor: Option<Point>,
    /// In milliseconds.
    pub duration: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Area {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

/// The part of the untrimmed picture that has pixels.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Trim {
    pub x: f32,
    pub y: f32,
    pub w: Option<f32>,
    pub h: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    pub w: f32,
    pub h: f32,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    #[serde(deserialize_with = "whole_number")]
    pub from: usize,
    #[serde(deserialize_with = "whole_number")]
    pub to: usize,
    pub direction: Option<String>,
    pub repeat: Option<Count>,
}

/// Aseprite writes this number as a string.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a whole number for `repeat`")]
pub(super) enum Count {
    #[serde(deserialize_with = "whole_number")]
    Number(usize),
    Text(String),
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: Option<Lenient<String>>,
    #[serde(default)]
    pub keys: Vec<SliceKey>,
}

/// It holds from its frame until the next key's.
#[derive(Deserialize)]
pub(super) struct SliceKey {
    #[serde(deserialize_with = "whole_number")]
    pub frame: usize,
    pub bounds: Area,
    pub center: Option<Lenient<Area>>,
    pub pivot: Option<Point>,
}

/// A script that has rewritten the file may have made `3.0` of `3`. The result fits a `u32`.
fn whole_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let number = f64::deserialize(deserializer)?;
    if f64::from(number as u32) != number {
        return Err(D::Error::custom(format!("expected a whole number from 0, found {number}")));
    }
    Ok(number as usize)
}

/// A list, or a map by name, in the order of the file.
pub(super) struct Frames(pub Vec<Frame>);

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
