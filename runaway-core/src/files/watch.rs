//! Remembers the texts that a world has loaded, so that it can tell when one is edited.
//!
//! Loading, unloading and saving never search the list. What has ended is dropped from it in one
//! pass, whenever it has doubled and before it is checked.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::LoadError;
use super::import::Importer;
use super::load::{Contents, Loaded, read_text};
use super::places;
use crate::hash::Set;
use crate::result::Result;
use crate::world::World;

/// The text of a level that may be edited while the game runs.
///
/// Files and assets are watched through this trait. Implement it to hot-reload levels from
/// somewhere else, and pass it to [`World::load_watched`] or
/// [`Level::watched`](crate::Level::watched).
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::reload::WatchedText;
///
/// #[derive(Resource)]
/// struct Editor { text: String, edits: u64 }
///
/// struct InEditor;
///
/// impl WatchedText for InEditor {
///     fn name(&self) -> &std::path::Path {
///         "the editor".as_ref()
///     }
///
///     fn version(&self, world: &mut World) -> Option<u64> {
///         Some(world.get_resource::<Editor>()?.edits)
///     }
///
///     fn text(&self, world: &mut World) -> runaway::Result<String> {
///         Ok(world.resource::<Editor>().text.clone())
///     }
/// }
///
/// let mut world = World::new();
/// world.insert_resource(Editor { text: "(entities: [()])".into(), edits: 0 });
/// world.load_watched(InEditor)?;
/// *world.resource_mut() = Editor { text: "(entities: [(), ()])".into(), edits: 1 };
/// world.reload_changed();
/// assert_eq!(world.len(), 2);
/// # Ok::<(), LoadError>(())
/// ```
pub trait WatchedText: Send + Sync + 'static {
    /// What errors call it. Two with the same name are taken for the same text.
    fn name(&self) -> &Path;

    /// A number that changes when the text does, or `None` while there is no text. It is asked for
    /// at every check, so it should be quick.
    fn version(&self, world: &mut World) -> Option<u64>;

    /// The text as it is now.
    ///
    /// # Errors
    /// If it cannot be read. The error need not repeat the name.
    fn text(&self, world: &mut World) -> Result<String>;
}

/// A file on disk. It is polled, which works the same on every system, and however an editor saves.
pub(super) struct WatchedFile(pub PathBuf);

impl WatchedText for WatchedFile {
    fn name(&self) -> &Path {
        &self.0
    }

    fn version(&self, _: &mut World) -> Option<u64> {
        let file = std::fs::metadata(places::find(&self.0)).ok()?;
        Some(hash_of((file.modified().ok()?, file.len())))
    }

    fn text(&self, _: &mut World) -> Result<String> {
        Ok(read_text(&places::find(&self.0))?)
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

type Import =
    fn(&mut World, &dyn Importer, &mut dyn FnMut(&mut World)) -> Result<Loaded, LoadError>;

/// What a level is loaded from.
#[derive(Clone)]
pub(super) enum Origin {
    Text(Arc<dyn WatchedText>),
    /// The function is always `World::import_over`. Calling it from here keeps it out of other games.
    Imported(Arc<dyn Importer>, Import),
}

impl Origin {
    pub fn imported(importer: impl Importer) -> Origin {
        Origin::Imported(Arc::new(importer), World::import_over)
    }

    pub fn name(&self) -> &Path {
        match self {
            Origin::Text(source) => source.name(),
            Origin::Imported(importer, _) => importer.name(),
        }
    }

    pub fn version(&self, world: &mut World) -> Option<u64> {
        match self {
            Origin::Text(source) => source.version(world),
            Origin::Imported(importer, _) => importer.version(world),
        }
    }

    pub fn is(&self, other: &Origin) -> bool {
        match (self, other) {
            (Origin::Text(one), Origin::Text(other)) => Arc::ptr_eq(one, other),
            (Origin::Imported(one, _), Origin::Imported(other, _)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub(super) struct Watch {
    pub source: Origin,
    /// The source's version when it was last read.
    pub version: Option<u64>,
    /// It is `None` for the current level, whose entities are those that have `InLevel`.
    pub loaded: Option<Loaded>,
}

#[derive(Default)]
pub(super) struct Watches {
    /// In the order of loading.
    pub list: Vec<Watch>,
    len_after_pruning: usize,
    /// A hash of what the world has last saved to each file, by the file's canonical path.
    saves: RefCell<BTreeMap<PathBuf, u64>>,
    #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
    pub last_check: Option<std::time::Instant>,
}

/// The watches at the time of a snapshot, each with the entities that it then had. Without this, an edit
/// after a restore would replace whichever entities have those ids by then.
pub(super) struct WatchesImage(Vec<(Watch, Option<Contents>)>);

impl Watches {
    pub fn capture(&self) -> Option<WatchesImage> {
        let copy = |watch: &Watch| {
            (watch.clone(), watch.loaded.as_ref().map(|loaded| loaded.contents().clone()))
        };
        (!self.list.is_empty()).then(|| WatchesImage(self.list.iter().map(copy).collect()))
    }

    pub fn restore(&mut self, image: Option<&WatchesImage>) {
        self.list.clear();
        for (watch, contents) in image.iter().flat_map(|image| &image.0) {
            if let (Some(loaded), Some(contents)) = (&watch.loaded, contents) {
                loaded.contents().clone_from(contents);
            }
            self.list.push(watch.clone());
        }
        self.len_after_pruning = self.list.len();
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.len_after_pruning = 0;
        self.saves.get_mut().clear();
    }

    pub fn note_saved(&self, path: &Path, text: &str) {
        if !self.list.is_empty()
            && let Ok(path) = std::fs::canonicalize(path)
        {
            self.saves.borrow_mut().insert(path, hash_of(text));
        }
    }

    /// Whether the world itself has saved this text under this name, which is then no edit.
    pub fn is_own_save(&mut self, name: &Path, text: &str) -> bool {
        let saves = self.saves.get_mut();
        // An asset's name is only the end of its path.
        let path = std::fs::canonicalize(name).ok().filter(|path| saves.contains_key(path));
        let path = path.or_else(|| saves.keys().find(|path| path.ends_with(name)).cloned());
        let Some(path) = path else { return false };
        let is_own = saves[&path] == hash_of(text);
        if !is_own {
            // Undoing this edit will be an edit too.
            saves.remove(&path);
        }
        is_own
    }

    /// Checks go by the wall clock, so that they go on while the game is slowed or stopped.
    #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
    pub fn are_due(&self) -> bool {
        const PERIOD: std::time::Duration = std::time::Duration::from_millis(250);
        !self.list.is_empty() && self.last_check.is_none_or(|last| last.elapsed() >= PERIOD)
    }
}

impl World {
    pub(super) fn watched_sources(&mut self) -> &mut Watches {
        &mut self.extension.files_mut().watches
    }

    pub(super) fn watch_source(&mut self, watch: Watch) {
        let watches = self.watched_sources();
        watches.list.push(watch);
        if watches.list.len() > 2 * watches.len_after_pruning {
            self.prune_watches();
        }
    }

    /// Stops watching what has been unloaded, and each load whose entities are all gone if its text
    /// has been loaded again since.
    pub(super) fn prune_watches(&mut self) {
        let all = std::mem::take(&mut self.watched_sources().list);
        let mut loaded_later = Set::default();
        let mut kept = Vec::new();
        for watch in all.iter().rev() {
            let is_superseded = !loaded_later.insert(watch.source.name());
            let has_ended = watch.loaded.as_ref().is_some_and(|loaded| {
                let is_unloaded = loaded.contents().is_unloaded;
                // An imported level has no prefabs or resources, so nothing outlasts its entities.
                let is_imported = matches!(watch.source, Origin::Imported(..));
                let had_entities = !loaded.contents().entities.is_empty();
                let may_end = is_superseded || is_imported && had_entities;
                is_unloaded || may_end && !self.has_any_of(loaded)
            });
            if !has_ended {
                kept.push(watch.clone());
            }
        }
        kept.reverse();
        self.watched_sources().len_after_pruning = kept.len();
        self.watched_sources().list = kept;
    }

    /// Stops watching the level that has just ended, and the files whose entities are all gone.
    pub(super) fn forget_past_level(&mut self) {
        let mut list = std::mem::take(&mut self.watched_sources().list);
        list.retain(|watch| {
            watch.loaded.as_ref().is_some_and(|loaded| {
                let has_no_entities = loaded.contents().entities.is_empty();
                has_no_entities || self.has_any_of(loaded)
            })
        });
        self.watched_sources().list = list;
    }

    fn has_any_of(&self, loaded: &Loaded) -> bool {
        loaded.contents().entities.iter().any(|&entity| self.contains(entity))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// Counts how often its name is looked at.
    struct Counted(Arc<AtomicUsize>);

    impl WatchedText for Counted {
        fn name(&self) -> &Path {
            self.0.fetch_add(1, Ordering::Relaxed);
            "room".as_ref()
        }

        fn version(&self, _: &mut World) -> Option<u64> {
            None
        }

        fn text(&self, _: &mut World) -> Result<String> {
            Ok("(entities: [()])".into())
        }
    }

    #[test]
    fn a_load_looks_at_a_fixed_number_of_earlier_loads_on_average() {
        let looks = Arc::new(AtomicUsize::new(0));
        let mut world = World::new();
        for _ in 0..3000 {
            world.load_watched(Counted(looks.clone())).unwrap();
        }
        // One look is for the load itself, and passes of doubling length add up to two more.
        assert!(looks.load(Ordering::Relaxed) <= 3 * 3000, "{looks:?}");
    }

    #[test]
    fn loads_that_have_ended_do_not_pile_up() {
        let mut world = World::new();
        for round in 0..100 {
            let loaded = world.load_watched(Counted(Arc::default())).unwrap();
            if round % 2 == 0 {
                world.unload(loaded);
            } else {
                world.despawn(loaded.entities()[0]);
            }
            assert!(world.watched_sources().list.len() <= 2);
        }
    }
}
