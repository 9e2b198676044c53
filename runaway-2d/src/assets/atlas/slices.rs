//! Aseprite's slices: named rectangles, which can be shown as frames and can give frames their pivots.

use runaway::prelude::*;

use super::AtlasFrame;
use crate::base::{Rect, sort_by_key};

/// A rectangle that the artist has named in Aseprite, such as a button or a hit box. It can move from
/// frame to frame.
///
/// ```no_run
/// # use runaway::prelude::*;
/// let mut assets = Assets::new();
/// if let Some(atlas) = assets.get_or_load::<Atlas>("hero.aseprite")
///     && let Some(sword) = atlas.slice("sword").and_then(|slice| slice.at(3))
/// {
///     println!("in frame 3 the sword covers {:?}", sword.bounds);
/// }
/// ```
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct AtlasSlice {
    /// Its name, by which a [`Sprite`](crate::Sprite) shows it as a frame.
    pub name: String,
    /// Its places, in the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// Where an [`AtlasSlice`] is, from one frame until the next key's.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct SliceKey {
    /// The index of its first frame.
    pub frame: usize,
    /// Its pixels, from the top left of the untrimmed frame. It is empty while the slice is hidden.
    pub bounds: Rect,
    /// The middle of a nine-slice, from the top left of `bounds`.
    pub center: Option<Rect>,
    /// Its pivot in pixels, from the top left of `bounds`.
    pub pivot: Option<Vec2>,
}

impl AtlasSlice {
    pub(super) fn new(name: String, mut keys: Vec<SliceKey>) -> AtlasSlice {
        sort_by_key(&mut keys, |key| key.frame);
        AtlasSlice { name, keys }
    }

    /// Where it is in the frame with this index, unless it is hidden or has not yet appeared.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        self.key_of(frame).filter(|key| key.is_shown())
    }

    fn key_of(&self, frame: usize) -> Option<&SliceKey> {
        self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()
    }

    /// Its part of the first frame in which it is shown.
    pub(super) fn as_frame(&self, frames: &[AtlasFrame]) -> Option<AtlasFrame> {
        let key = self.keys.iter().find(|key| key.is_shown())?;
        // Aseprite turns no frames.
        let whole = frames.get(key.frame).filter(|frame| !frame.rotated)?;
        let from = key.bounds.min().max(whole.offset);
        let to = key.bounds.max().min(whole.offset + whole.source.size()).max(from);
        let to_sheet = whole.source.min() - whole.offset;
        let has_pixels = from.cmplt(to).all();
        Some(AtlasFrame {
            name: self.name.clone(),
            image: whole.image,
            source: match has_pixels {
                true => Rect::from_corners(from + to_sheet, to + to_sheet),
                false => Rect::default(),
            },
            rotated: false,
            size: key.bounds.size(),
            offset: from - key.bounds.min(),
            pivot: key.pivot.map(|pivot| pivot / key.bounds.size()),
            duration: whole.duration,
            nine_slice: key.borders(),
        })
    }
}

impl SliceKey {
    fn is_shown(&self) -> bool {
        self.bounds.w > 0.0 && self.bounds.h > 0.0
    }

    fn borders(&self) -> [u16; 4] {
        let Some(center) = self.center else { return [0; 4] };
        let after = self.bounds.size() - center.max();
        [center.x, center.y, after.x, after.y].map(|pixels| pixels as u16)
    }
}

/// Gives each frame that has no pivot of its own that of the first slice with one.
pub(super) fn add_pivots(slices: &[AtlasSlice], frames: &mut [AtlasFrame]) {
    let has_pivot = |slice: &&AtlasSlice| slice.keys.iter().any(|key| key.pivot.is_some());
    let Some(slice) = slices.iter().find(has_pivot) else { return };
    for (index, frame) in frames.iter_mut().enumerate() {
        if let Some(SliceKey { bounds, pivot: Some(pivot), .. }) = slice.key_of(index) {
            frame.pivot.get_or_insert((bounds.min() + *pivot) / frame.size.max(Vec2::ONE));
        }
    }
}

/// Gives frames the borders of the first nine-slice that covers them whole. They are of one size.
pub(super) fn add_borders(slices: &[AtlasSlice], frames: &mut [AtlasFrame]) {
    let canvas = Rect::from_corners(Vec2::ZERO, frames[0].size);
    let covers = |key: &SliceKey| key.center.is_some() && key.bounds == canvas;
    let Some(slice) = slices.iter().find(|slice| slice.keys.iter().any(covers)) else { return };
    for (index, frame) in frames.iter_mut().enumerate() {
        if let Some(key) = slice.at(index).filter(|key| covers(key)) {
            frame.nine_slice = key.borders();
        }
    }
}
