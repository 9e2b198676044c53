//! Loads a level again when its file changes.
//!
//! Files are polled, which works the same on every system, and however an editor saves.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::load::{Loaded, read_text};
use super::stage::normalize_line_ends;
use super::{InLevel, LoadError, outline};
use crate::report::Reporter;
use crate::world::World;

/// A file's time of last change and its length, or `None` if it cannot be read.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let file = std::fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

pub(super) struct Watch {
    path: PathBuf,
    /// The file as it was when it was last read or written.
    stamp: Cell<Stamp>,
    /// It is `None` for the current level, whose entities are those that have `InLevel`.
    loaded: Option<Loaded>,
}

impl Watch {
    /// Call this before reading the file, so that an edit made just after the read is not missed.
    pub fn start(path: &Path) -> Watch {
        Watch { path: path.into(), stamp: Cell::new(stamp(path)), loaded: None }
    }

    fn is_of(&self, loaded: Option<&Loaded>) -> bool {
        self.loaded.as_ref().map(|own| Arc::as_ptr(&own.0))
            == loaded.map(|other| Arc::as_ptr(&other.0))
    }
}

#[derive(Default)]
pub(super) struct Watches {
    list: Vec<Watch>,
    #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
    last_poll: Option<std::time::Instant>,
}

impl Watches {
    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub(super) fn forget(&mut self, loaded: Option<&Loaded>) {
        self.list.retain(|watch| !watch.is_of(loaded));
    }

    /// Keeps a world's own save over a file that it has loaded from counting as an edit.
    pub(super) fn note_saved(&self, path: &Path) {
        let saved = std::fs::canonicalize(path).ok();
        for watch in &self.list {
            if std::fs::canonicalize(&watch.path).ok() == saved {
                watch.stamp.set(stamp(path));
            }
        }
    }

    /// Polling goes by the wall clock, so that it goes on while the game is slowed or stopped.
    #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
    pub fn are_due(&mut self) -> bool {
        const PERIOD: std::time::Duration = std::time::Duration::from_millis(250);
        let due =
            !self.list.is_empty() && self.last_poll.is_none_or(|last| last.elapsed() >= PERIOD);
        if due {
            self.last_poll = Some(std::time::Instant::now());
        }
        due
    }
}

impl World {
    pub(super) fn watch(&mut self, watch: Watch, loaded: Option<Loaded>) {
        // If all the entities of an earlier load of this file are gone, that load is no longer
        // watched.
        let is_over = |old: &Watch| {
            let is_gone = |loaded: &Loaded| {
                !loaded.contents().entities.iter().any(|&entity| self.store.place(entity).is_some())
            };
            old.path == watch.path && old.loaded.as_ref().is_some_and(is_gone)
        };
        self.extension.files_mut().watches.list.retain(|old| !is_over(old));
        self.extension.files_mut().watches.list.push(Watch { loaded, ..watch });
    }

    /// Stops watching the files whose entities are all gone, as those of a past level are.
    pub(super) fn forget_emptied_files(&mut self) {
        let is_emptied = |loaded: &Loaded| {
            let entities = &loaded.contents().entities;
            !entities.is_empty()
                && entities.iter().all(|&entity| self.store.place(entity).is_none())
        };
        self.extension
            .files_mut()
            .watches
            .list
            .retain(|watch| !watch.loaded.as_ref().is_some_and(is_emptied));
    }

    /// Replaces the entities of each loaded file that has changed since it was read. With the
    /// feature `hot-reload`, [`update`](World::update) does this by itself, four times a second.
    ///
    /// A broken or half-written file logs its error and changes nothing. An empty or missing one,
    /// as an editor leaves in mid-save, is ignored.
    pub fn reload_changed(&mut self) {
        let mut changed = Vec::new();
        for watch in &self.extension.files().watches.list {
            let now = stamp(&watch.path);
            if now.is_some() && now != watch.stamp.get() {
                watch.stamp.set(now);
                changed.push((watch.path.clone(), watch.loaded.clone()));
            }
        }
        for (path, loaded) in changed {
            if let Err(error) = self.reload(&path, loaded) {
                Reporter::default().error(error);
            }
        }
    }

    fn reload(&mut self, path: &Path, loaded: Option<Loaded>) -> Result<(), LoadError> {
        let text = read_text(path)?;
        if matches!(outline::start(&normalize_line_ends(&text)), Ok(None)) {
            return Ok(());
        }
        let Some(loaded) = loaded else { return self.replace_level(&text, Some(path)) };
        let is_in_level = loaded.entities().iter().any(|&entity| self.has::<InLevel>(entity));
        let new =
            self.load_over(&text, Some(path), |world| world.despawn_together(&loaded.entities()))?;
        if is_in_level {
            self.mark_in_level(new.entities());
        }
        std::mem::swap(&mut *loaded.contents(), &mut *new.contents());
        Ok(())
    }
}
