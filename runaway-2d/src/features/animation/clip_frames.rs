//! Finds the frames that a clip stands for, in the atlas or the grid of one sprite.

use runaway::did_you_mean;

use crate::assets::{Atlas, FrameId};
use crate::base::{PlayMode, sort_by};

/// The frames of a clip, found for one sprite. There is at least one.
pub(super) struct ClipFrames<'a> {
    list: FrameList<'a>,
    atlas: Option<&'a Atlas>,
    /// The mode and the repeats apply unless the clip sets its own.
    pub mode: PlayMode,
    pub repeat: Option<u32>,
}

pub(super) enum FrameList<'a> {
    /// All frames in their order. This is how many there are.
    All(usize),
    Listed(&'a [FrameId]),
}

impl<'a> ClipFrames<'a> {
    pub fn looping(list: FrameList<'a>, atlas: Option<&'a Atlas>) -> ClipFrames<'a> {
        ClipFrames { list, atlas, mode: PlayMode::Loop, repeat: None }
    }

    pub fn len(&self) -> usize {
        match self.list {
            FrameList::All(count) => count,
            FrameList::Listed(frames) => frames.len(),
        }
    }

    pub fn get(&self, place: usize) -> FrameId {
        match self.list {
            FrameList::All(_) => place.into(),
            FrameList::Listed(frames) => frames[place],
        }
    }

    /// The seconds for which the atlas says to show a frame.
    pub fn duration_of(&self, frame: FrameId) -> Option<f32> {
        self.atlas?.frame(frame).ok()?.duration
    }
}

/// What a clip's name stands for in an atlas.
pub(super) struct NamedClip {
    frames: Vec<FrameId>,
    mode: PlayMode,
    repeat: Option<u32>,
}

impl NamedClip {
    /// The tag or the listed animation of this name, or else the frames whose names start with it.
    pub fn find(atlas: &Atlas, name: &str) -> Result<NamedClip, String> {
        if let Some(tag) = atlas.tags().iter().find(|tag| tag.name == name) {
            let frames = tag.frames.clone().map(FrameId::from).collect();
            return Ok(NamedClip { frames, mode: tag.mode, repeat: tag.repeat });
        }
        if let Some(listed) = atlas.animations().iter().find(|listed| listed.name == name) {
            let frames = listed.frames.iter().map(|&index| index.into()).collect();
            return Ok(NamedClip { frames, mode: PlayMode::Loop, repeat: None });
        }
        let names = atlas.frames().iter().map(|frame| frame.name.as_str());
        let mut found: Vec<_> =
            names.enumerate().filter(|(_, frame)| frame.starts_with(name)).collect();
        if found.is_empty() {
            return Err(no_such_clip(atlas, name));
        }
        sort_by(&mut found, |(_, a), (_, b)| alphanumeric_sort::compare_str(a, b));
        let frames = found.into_iter().map(|(index, _)| index.into()).collect();
        Ok(NamedClip { frames, mode: PlayMode::Loop, repeat: None })
    }

    pub fn frames<'a>(&'a self, atlas: &'a Atlas) -> ClipFrames<'a> {
        let list = FrameList::Listed(&self.frames);
        ClipFrames { list, atlas: Some(atlas), mode: self.mode, repeat: self.repeat }
    }
}

fn no_such_clip(atlas: &Atlas, name: &str) -> String {
    let tags = atlas.tags().iter().map(|tag| tag.name.as_str());
    let listed = atlas.animations().iter().map(|listed| listed.name.as_str());
    let is_digit = |letter: char| letter.is_ascii_digit();
    let prefixes = atlas.frames().iter().filter_map(|frame| frame.name.split(is_digit).next());
    let hint = did_you_mean(name, tags.chain(listed).chain(prefixes))
        .unwrap_or_else(|| "name a tag, or the start of some frames' names".into());
    format!("there is no clip `{name}`; {hint}")
}
