//! What TexturePacker adds to its JSON for PixiJS: a table of animations, and the names of the other
//! files of a multipack.
//!
//! Those files name each other, so each is read alone, and the atlas that was asked for gathers them.

use runaway::Reporter;

use super::json::{Animations, Lenient};
use super::load::read_json;
use super::{Atlas, AtlasFrame, AtlasSlice, AtlasTag};
use crate::assets::{Asset, AssetFile, Handle};
use crate::base::{Set, sort_by};

/// A list of frames that TexturePacker has named, which an [`Animation`](crate::Animation) plays by
/// that name.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct AtlasAnimation {
    /// Its name.
    pub name: String,
    /// The indices of its frames. There is at least one.
    pub frames: Vec<usize>,
}

/// One JSON file, without those that it names.
pub(super) struct Pack {
    pub frames: Vec<AtlasFrame>,
    pub tags: Vec<AtlasTag>,
    pub slices: Vec<AtlasSlice>,
    pub animations: Animations,
    pub related: Vec<Handle<Pack>>,
}

impl Asset for Pack {
    fn load(file: &mut AssetFile) -> runaway::Result<Pack> {
        read_json(file)
    }
}

/// The value of a key that other tools use in other ways, which is no reason to refuse their files.
pub(super) fn understood<T: Default>(value: Option<Lenient<T>>, key: &str, path: &str) -> T {
    match value {
        Some(Lenient::Known(value)) => value,
        Some(Lenient::Other(_)) => {
            Reporter::default().warning(format_args!(
                "the `{key}` of `{path}` are not read, since they are not as TexturePacker writes \
                 them for PixiJS; export it for PixiJS, or remove them"
            ));
            T::default()
        }
        None => T::default(),
    }
}

/// Adds the frames and animations of every file that `first` leads to. A file that cannot be loaded
/// has an error of its own, and the rest still work.
pub(super) fn gather(first: Pack, file: &mut AssetFile) -> runaway::Result<Atlas> {
    let Pack { mut frames, tags, slices, mut animations, related: mut waiting } = first;
    let mut seen: Set<&str> = Set::default();
    seen.insert(file.path());
    waiting.reverse();
    while let Some(handle) = waiting.pop() {
        if !seen.insert(handle.path()) {
            continue;
        }
        file.load_needed(handle);
        let Some(pack) = file.assets().get::<Pack>(handle) else { continue };
        frames.extend_from_slice(&pack.frames);
        waiting.extend(pack.related.iter().rev());
        for (name, listed) in &pack.animations {
            // Each file lists either all of an animation, or only the frames that it holds.
            let known = animations.entry(name.clone()).or_default();
            let had: Set<String> = known.iter().cloned().collect();
            known.extend(listed.iter().filter(|frame| !had.contains(*frame)).cloned());
            if !had.is_empty() && known.len() > had.len() {
                sort_by(known, |a, b| alphanumeric_sort::compare_str(a, b));
            }
        }
    }

    let mut atlas = Atlas::new(frames, tags, slices)?;
    for (name, listed) in animations {
        let index_of = |frame: &String| atlas.index_of(frame);
        let frames: Vec<usize> = listed.iter().filter_map(index_of).collect();
        // On the web the other files may still be on their way.
        if let Some(absent) = listed.iter().find(|frame| index_of(frame).is_none())
            && !file.is_waiting()
        {
            Reporter::default().warning(format_args!(
                "animation `{name}` of `{}` plays without `{absent}`, since there is no such frame; \
                 export it again",
                file.path()
            ));
        }
        if !frames.is_empty() {
            atlas.animations.push(AtlasAnimation { name, frames });
        }
    }
    Ok(atlas)
}
