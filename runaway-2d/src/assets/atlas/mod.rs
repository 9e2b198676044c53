//! Atlases: many frames on one or more images, as art tools export them.

mod aseprite;
mod frame_id;
mod grid;
mod json;
mod load;
mod packs;
mod slices;
mod tags;
mod timelines;
mod xml;

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use frame_id::FrameId;
pub use grid::Grid;
pub use packs::AtlasAnimation;
use runaway::did_you_mean;
use runaway::prelude::*;
pub use slices::{AtlasSlice, SliceKey};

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
    /// Its left, top, right and bottom borders, if it is a nine-slice in Aseprite. A sprite uses them
    /// unless it has a [`nine_slice`](crate::Sprite::nine_slice) of its own.
    pub nine_slice: [u16; 4],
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

/// The frames of an `.aseprite` file, of the JSON that Aseprite or TexturePacker exports, or of a
/// Starling or Kenney XML file, in the order of the file.
///
/// Of an `.aseprite` file, the visible layers are flattened. A path such as `hero.aseprite#Body,Hat`
/// shows only those layers or groups, and `hero.aseprite#-Shadow` all but that one.
///
/// JSON is read in its hash, array and multi-page forms. Loading an atlas loads its images too: those
/// that it names, or else the `.png` of its own name. If a tool has reordered the frames of one
/// Aseprite sprite, they are put back in the order of the numbers in their names.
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
    slices: Vec<AtlasSlice>,
    animations: Vec<AtlasAnimation>,
    /// A place in `frames`, counting on into `slice_frames`.
    by_name: Map<Symbol, usize>,
    /// These are found only by name, so that playing all frames does not play them.
    slice_frames: Vec<AtlasFrame>,
}

impl Atlas {
    fn new(
        frames: Vec<AtlasFrame>,
        tags: Vec<AtlasTag>,
        slices: Vec<AtlasSlice>,
    ) -> runaway::Result<Atlas> {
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
        let slice_frames: Vec<_> =
            slices.iter().filter_map(|slice| slice.as_frame(&frames)).collect();
        for (index, frame) in slice_frames.iter().enumerate() {
            by_name.entry(Symbol::try_new(&frame.name)?).or_insert(frames.len() + index);
        }
        Ok(Atlas { frames, tags, slices, animations: Vec::new(), by_name, slice_frames })
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let frame: FrameId = Symbol::look_up(name).ok()?;
        self.by_name.get(&frame.symbol()?).copied().filter(|&index| index < self.frames.len())
    }

    /// Its frames.
    pub fn frames(&self) -> &[AtlasFrame] {
        &self.frames
    }

    /// Its tags.
    pub fn tags(&self) -> &[AtlasTag] {
        &self.tags
    }

    /// Its slices.
    pub fn slices(&self) -> &[AtlasSlice] {
        &self.slices
    }

    /// The first slice of this name.
    pub fn slice(&self, name: &str) -> Option<&AtlasSlice> {
        self.slices.iter().find(|slice| slice.name == name)
    }

    /// The table `animations` of TexturePacker's JSON for PixiJS, in the order of the names.
    pub fn animations(&self) -> &[AtlasAnimation] {
        &self.animations
    }

    /// The frame with this index or name. A name may leave out its ending, such as `.png`. The name
    /// of a slice gives its part of the first frame that has it.
    ///
    /// # Errors
    /// If there is no such frame. The error gives the nearest name, or the number of frames.
    #[inline]
    pub fn frame(&self, frame: impl Into<FrameId>) -> Result<&AtlasFrame, NoSuchFrame> {
        let frame: FrameId = Symbol::look_up(frame).map_err(|name| self.unheard_of(name))?;
        let found = match frame.index() {
            Some(index) => self.frames.get(index),
            None => frame.symbol().and_then(|name| self.named(name)),
        };
        found.ok_or_else(|| self.no_such_frame(frame))
    }

    #[inline]
    fn named(&self, name: Symbol) -> Option<&AtlasFrame> {
        let index = *self.by_name.get(&name)?;
        self.frames.get(index).or_else(|| self.slice_frames.get(index - self.frames.len()))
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
        let names = self.frames.iter().chain(&self.slice_frames).map(|frame| frame.name.as_str());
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
