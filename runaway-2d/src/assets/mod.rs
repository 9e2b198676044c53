//! Files, loaded once and kept by kind and path for all scenes.
//!
//! Each value has a version that is new whenever the value is, which is how the copies on the GPU
//! learn that they are out of date.

mod arrivals;
mod aseprite;
mod atlas;
mod color_key;
mod errors;
mod format;
mod handle;
mod image;
mod image_file;
mod json;
mod kind;
mod loaders;
mod reload;
mod shader;
mod upkeep;

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

pub use atlas::{
    Atlas, AtlasAnimation, AtlasFrame, AtlasSlice, AtlasTag, FrameId, Grid, NoSuchFrame, SliceKey,
};
pub use format::file_format;
pub use handle::Handle;
pub use image::Image;
pub use json::parse_json;
pub use kind::{Asset, AssetError, AssetFile};
use runaway::Reporter;
use runaway::prelude::*;
pub(crate) use shader::ShaderUse;
pub use shader::{Shader, Uniform};
pub(crate) use upkeep::install;

use self::errors::Errors;
use self::loaders::Loader;
use crate::base::{Map, Set, Symbol};
use crate::host::{Folders, Stamp, Witness};

type Value = Box<dyn Any + Send + Sync>;
type Key = (TypeId, Symbol);

struct Entry {
    value: Option<Value>,
    version: u64,
    /// `None` for a value that the game made.
    source: Option<Source>,
}

struct Source {
    decode: Loader,
    progress: Progress,
    /// What it asked for with `load_beside` when it was last read, even if it then failed.
    dependencies: Vec<Key>,
}

#[derive(Clone, Copy)]
enum Progress {
    /// It is to be read once this file has arrived, which is its own or one that it needs.
    Awaits(&'static str),
    /// It has loaded or failed, when its file was in this state.
    Read(Stamp),
}

/// A resource that loads and keeps images, fonts and a game's own kinds of [`Asset`]. Every scene
/// sees the same one.
///
/// Paths are relative to `assets/`, which is looked for under the working directory, in the crate
/// root and beside the executable. What a [`Sprite`](crate::Sprite) or [`Text`](crate::Text) names
/// is loaded when it is first drawn, so most games only come here to load ahead.
///
/// ```
/// # use runaway::prelude::*;
/// let mut assets = Assets::new();
/// let dot = assets.insert("dot", Image::filled(2, 2, Color::RED));
/// assert_eq!(assets.get(dot).unwrap().size(), uvec2(2, 2));
/// ```
#[derive(Resource)]
#[doc(alias = "AssetServer", alias = "ResourceLoader", alias = "Resources", alias = "Addressables")]
pub struct Assets {
    folders: Folders,
    entries: Map<Key, Entry>,
    queue: VecDeque<Key>,
    /// How many files have been queued since the queue was last empty.
    queued: usize,
    /// The queued files that have not been read. The queue also holds those that were loaded early.
    unread: Set<Key>,
    /// A file that the asset being decoded has asked for, and that has not arrived.
    missed: Option<&'static str>,
    errors: Errors,
    revision: u64,
    witness: Option<Arc<dyn Witness>>,
}

impl Default for Assets {
    fn default() -> Assets {
        Assets::with_folders(Folders::usual())
    }
}

impl Assets {
    /// Assets from the usual folders.
    pub fn new() -> Assets {
        Assets::default()
    }

    /// Assets from this folder only, in place of `assets/`. On the web it is a URL.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Assets {
        Assets::with_folders(Folders::only(folder.into()))
    }

    fn with_folders(folders: Folders) -> Assets {
        Assets {
            folders,
            entries: Map::default(),
            queue: VecDeque::new(),
            queued: 0,
            unread: Set::default(),
            missed: None,
            errors: Errors::default(),
            revision: 0,
            witness: None,
        }
    }

    /// Loads a file, unless that has been tried. A failure is logged once, and kept in
    /// [`errors`](Assets::errors). On the web, where a file takes time to arrive, it is
    /// [queued](Assets::queue).
    pub fn load<T: Asset>(&mut self, path: impl Into<Handle<T>>) -> Handle<T> {
        let handle = path.into();
        let is_new = self.announce(handle);
        self.read_if_waiting(key(handle));
        if is_new && self.is_waiting(key(handle)) {
            self.enqueue(key(handle));
        }
        handle
    }

    /// Like [`load`](Assets::load), but spread over the coming frames, while
    /// [`progress`](Assets::progress) rises.
    #[doc(alias = "preload", alias = "load_threaded_request", alias = "LoadAsync")]
    pub fn queue<T: Asset>(&mut self, path: impl Into<Handle<T>>) -> Handle<T> {
        let handle = path.into();
        if self.announce(handle) {
            self.enqueue(key(handle));
        }
        handle
    }

    /// How much of what was queued has loaded or failed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.unread.len() as f32 / self.queued.max(1) as f32
    }

    /// The asset, if it has loaded.
    pub fn get<T: Send + Sync + 'static>(&self, handle: impl Into<Handle<T>>) -> Option<&T> {
        self.entries.get(&known_key(handle)?)?.value.as_ref()?.downcast_ref()
    }

    /// The asset, to change. An image is then sent to the GPU again.
    pub fn get_mut<T: Send + Sync + 'static>(
        &mut self,
        handle: impl Into<Handle<T>>,
    ) -> Option<&mut T> {
        let entry = self.entries.get_mut(&known_key(handle)?)?;
        self.revision += 1;
        entry.version = self.revision;
        entry.value.as_mut()?.downcast_mut()
    }

    /// Keeps a value that the game made under a name, which then works like a path.
    pub fn insert<T: Send + Sync + 'static>(
        &mut self,
        name: impl Into<Handle<T>>,
        value: T,
    ) -> Handle<T> {
        let handle = name.into();
        self.remove(handle);
        let entry = Entry { value: Some(Box::new(value)), version: self.revision, source: None };
        self.entries.insert(key(handle), entry);
        handle
    }

    /// Forgets an asset and any error about it, and frees its GPU memory at the next frame. A file
    /// that something still draws is loaded again.
    #[doc(alias = "unload", alias = "UnloadAsset")]
    pub fn remove<T: Send + Sync + 'static>(&mut self, handle: impl Into<Handle<T>>) -> Option<T> {
        self.revision += 1;
        let key = known_key(handle)?;
        let entry = self.entries.remove(&key)?;
        self.errors.remove(key);
        self.unread.remove(&key);
        Some(*entry.value?.downcast().ok()?)
    }

    /// The files that could not be loaded, oldest first.
    pub fn errors(&self) -> &[AssetError] {
        self.errors.oldest_first()
    }

    /// Loads queued files, at least one, for as long as `has_time` says.
    fn load_queued(&mut self, mut has_time: impl FnMut() -> bool) {
        for _ in 0..self.queue.len() {
            // It stays queued meanwhile, so that what it asks for counts towards the same progress.
            let key = self.queue[0];
            self.read_if_waiting(key);
            self.queue.pop_front();
            if self.is_waiting(key) {
                self.queue.push_back(key);
            }
            if !self.has_time_to_load(has_time()) {
                break;
            }
        }
        if self.queue.is_empty() {
            self.forget_arrivals();
        }
    }

    /// The asset, which is [loaded](Assets::load) first if nobody has asked for it yet. It is `None`
    /// if the file has failed, or is still on its way.
    #[inline]
    pub fn get_or_load<T: Asset>(&mut self, handle: impl Into<Handle<T>>) -> Option<&T> {
        let handle = handle.into();
        if self.get(handle).is_none() {
            self.load(handle);
        }
        self.get(handle)
    }

    /// A number that changes whenever any asset does. Code that keeps something made from assets
    /// need only look for changes when this is new.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A number that changes whenever this asset does. It is `None` while nobody has asked for it.
    pub fn version<T: 'static>(&self, handle: Handle<T>) -> Option<u64> {
        Some(self.entries.get(&key(handle))?.version)
    }

    /// Whether the file has been tried, and gave no value.
    pub fn has_failed<T: 'static>(&self, handle: Handle<T>) -> bool {
        let key = key(handle);
        self.entries.get(&key).is_some_and(|entry| entry.value.is_none()) && !self.is_waiting(key)
    }

    /// Why this file could not be loaded, when it was last tried.
    pub fn error<T: 'static>(&self, handle: Handle<T>) -> Option<&AssetError> {
        self.errors.get(key(handle))
    }

    /// Makes an entry for a file that is yet to be read, and gives `false` if it has one already.
    fn announce<T: Asset>(&mut self, handle: Handle<T>) -> bool {
        let known = self.entries.len();
        self.entries.entry(key(handle)).or_insert_with(|| {
            let source = Source {
                decode: loaders::of::<T>(),
                progress: Progress::Awaits(file_of(key(handle))),
                dependencies: Vec::new(),
            };
            Entry { value: None, version: 0, source: Some(source) }
        });
        self.entries.len() > known
    }

    fn enqueue(&mut self, key: Key) {
        self.queued = if self.queue.is_empty() { 1 } else { self.queued + 1 };
        self.unread.insert(key);
        self.queue.push_back(key);
    }

    fn source_mut(&mut self, key: Key) -> Option<&mut Source> {
        self.entries.get_mut(&key)?.source.as_mut()
    }

    fn is_waiting(&self, key: Key) -> bool {
        let source = self.entries.get(&key).and_then(|entry| entry.source.as_ref());
        source.is_some_and(|source| matches!(source.progress, Progress::Awaits(_)))
    }

    fn read_if_waiting(&mut self, key: Key) {
        let path = key.1.text();
        let Some(&mut Source { progress: Progress::Awaits(awaited), decode, .. }) =
            self.source_mut(key)
        else {
            return;
        };
        let own_file = file_of(key);
        for file in [awaited, own_file] {
            if !self.has_arrived(file) {
                self.missed = Some(file);
                return;
            }
        }
        // Marking it first ends the recursion when two files load each other.
        let stamp = self.folders.stamp(own_file);
        if let Some(source) = self.source_mut(key) {
            source.progress = Progress::Read(stamp);
        }
        let missed_before = self.missed.take();
        let mut dependencies = Vec::new();
        let value = self.folders.read(own_file).and_then(|(bytes, place)| {
            let dependencies = &mut dependencies;
            let mut file =
                AssetFile { path, bytes: &bytes, assets: self, dependencies, refusal: None };
            let decoded = decode(&mut file).map_err(|error| error.to_string());
            file.refusal.map_or(decoded, Err).map_err(|error| format!("{error} (in {place})"))
        });

        let missed = self.missed;
        let Some(source) = self.source_mut(key) else { return };
        if let Some(file) = missed {
            source.progress = Progress::Awaits(file);
            return;
        }
        source.dependencies = dependencies;
        self.missed = missed_before;
        self.finish(key, value);
    }

    /// Keeps what reading a file gave. After an error, any old value stays.
    fn finish(&mut self, key: Key, value: Result<Value, String>) {
        let Some(entry) = self.entries.get_mut(&key) else { return };
        self.unread.remove(&key);
        self.revision += 1;
        entry.version = self.revision;
        match value {
            Ok(value) => {
                entry.value = Some(value);
                self.errors.remove(key);
            }
            Err(problem) => {
                let error = AssetError { path: key.1.text().into(), problem, kind: key.0 };
                Reporter::default().error(&error);
                self.errors.insert(key, error);
            }
        }
    }
}

fn key<T: 'static>(handle: Handle<T>) -> Key {
    (TypeId::of::<T>(), handle.path)
}

/// The file that an asset is read from. Its path may also name a part of that file.
fn file_of(key: Key) -> &'static str {
    aseprite::split_path(color_key::split_path(key.1.text()).0).0
}

/// It is `None` for a path that has never been used, which is not kept as a name.
#[inline]
fn known_key<T: 'static>(handle: impl Into<Handle<T>>) -> Option<Key> {
    Symbol::look_up(handle).ok().map(key::<T>)
}
