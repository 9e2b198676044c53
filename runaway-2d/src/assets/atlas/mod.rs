//! Atlases: many frames on one or more images, as art tools export them.

mod frame_id;
mod grid;
mod json;
mod load;
mod tags;
mod timelines;

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use frame_id::FrameId;
pub use grid::Grid;
use runaway::did_you_mean;
use runaway::prelude::*;

use crate::assets::{Handle, Image};
use crate::base::{Map, PlayMode, Rect, Symbol};

/// One picture of an [`Atlas`].
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct AtlasFrame {
    /// Its name, which is usually that of the file that it was made from.
    pub name: String,
    /// The page that it is on.
    pub image: Handle<Image>,
    /// Its pixels on that page, as they lie there.
    pub source: Rect,
    /// Whether they lie turned a quarter clockwise.
    pub rotated: bool,
    /// Its size before its empty edges were trimmed.
    pub size: Vec2,
    /// Where the trimmed pixels start within that size.
    pub offset: Vec2,
    /// Its own anchor, from (0, 0) top left to (1, 1) bottom right.
    pub pivot: Option<Vec2>,
    /// For how many seconds an animation shows it.
    pub duration: Option<f32>,
}

/// A run of frames that the artist has named in Aseprite.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct AtlasTag {
    /// Its name, by which an [`Animation`](crate::Animation) plays it.
    pub name: String,
    /// The indices of its frames.
    pub frames: Range<usize>,
    /// Its direction.
    pub mode: PlayMode,
    /// How many times it plays, if not for ever.
    pub repeat: Option<u32>,
}

/// The frames of a JSON file from Aseprite or TexturePacker, in the order of the file.
///
/// The hash, array and multi-page forms are read. Loading one loads its images too: those that it
/// names, or else the `.png` of its own name. If a tool has reordered the frames of one Aseprite
/// sprite, they are put back in the order of the numbers in their names.
///
/// ```no_run
/// # use runaway::prelude::*;
/// let mut assets = Assets::new();
/// let hero = assets.load::<Atlas>("hero.json");
/// if let Some(atlas) = assets.get(hero) {
///     println!("it has {} frames and {} tags", atlas.frames().len(), atlas.tags().len());
/// }
/// let sprite = Sprite::atlas(hero).frame("jump");
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "TextureAtlas", alias = "TextureAtlasLayout", alias = "AtlasTexture")]
#[doc(alias = "SpriteAtlas", alias = "SpriteFrames", alias = "spritesheet")]
pub struct Atlas {
    frames: Vec<AtlasFrame>,
    tags: Vec<AtlasTag>,
    by_name: Map<Symbol, usize>,
}

impl Atlas {
    fn new(frames: Vec<AtlasFrame>, tags: Vec<AtlasTag>) -> runaway::Result<Atlas> {
        // Of two frames with one name, the first wins.
        let mut by_name = Map::default();
        for (index, frame) in frames.iter().enumerate() {
            by_name.entry(Symbol::try_new(&frame.name)?).or_insert(index);
        }
        // `run_1` also finds `run_1.png`, unless it is the whole name of another frame.
        for (index, frame) in frames.iter().enumerate() {
            if let Some((stem, _)) = frame.name.rsplit_once('.') {
                by_name.entry(Symbol::try_new(stem)?).or_insert(index);
            }
        }
        Ok(Atlas { frames, tags, by_name })
    }

    /// Its frames.
    pub fn frames(&self) -> &[AtlasFrame] {
        &self.frames
    }

    /// Its tags.
    pub fn tags(&self) -> &[AtlasTag] {
        &self.tags
    }

    /// The frame with this index or name. A name may leave out its ending, such as `.png`.
    ///
    /// # Errors
    /// If there is no such frame. The error gives the nearest name, or the number of frames.
    #[inline]
    pub fn frame(&self, frame: impl Into<FrameId>) -> Result<&AtlasFrame, NoSuchFrame> {
        let frame: FrameId = Symbol::look_up(frame).map_err(|name| self.unheard_of(name))?;
        let index = frame.index().or_else(|| self.by_name.get(&frame.symbol()?).copied());
        index.and_then(|index| self.frames.get(index)).ok_or_else(|| self.no_such_frame(frame))
    }

    #[cold]
    fn no_such_frame(&self, frame: FrameId) -> NoSuchFrame {
        NoSuchFrame { frame, asked_for: frame.to_string(), hint: self.hint(frame.name()) }
    }

    /// The error for a name that is no symbol. Its `frame` can only hold the name as one, so that is
    /// done for the few that a game's mistakes give, and not for the many of a game that searches.
    #[cold]
    fn unheard_of(&self, name: String) -> NoSuchFrame {
        static BYTES_LEFT: AtomicUsize = AtomicUsize::new(16 << 10);
        let take = |left: usize| left.checked_sub(name.len());
        let has_room = BYTES_LEFT.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok();
        let is_kept = has_room && Symbol::try_new(&name).is_ok();
        let frame = if is_kept { name.as_str().into() } else { usize::MAX.into() };
        NoSuchFrame { frame, asked_for: format!("`{name}`"), hint: self.hint(Some(&name)) }
    }

    fn hint(&self, wrong_name: Option<&str>) -> String {
        let names = self.frames.iter().map(|frame| frame.name.as_str());
        let stems = names.clone().filter_map(|name| Some(name.rsplit_once('.')?.0));
        let nearest = wrong_name.and_then(|name| did_you_mean(name, names.chain(stems)));
        nearest.unwrap_or_else(|| {
            let first = self.frames.first().map_or("", |frame| &frame.name);
            format!("it has {}, counted from 0, which is `{first}`", self.frames.len())
        })
    }
}

/// An atlas has no frame of some name or index.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct NoSuchFrame {
    /// What was asked for.
    ///
    /// A name here is [kept until the process ends](crate::plugins::Symbol). So once errors have
    /// brought 16 KiB of names that nothing else uses, this is the index `u32::MAX` for further ones.
    /// The message always has the name.
    pub frame: FrameId,
    asked_for: String,
    hint: String,
}

impl fmt::Display for NoSuchFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no frame {}; {}", self.asked_for, self.hint)
    }
}

impl std::error::Error for NoSuchFrame {}
