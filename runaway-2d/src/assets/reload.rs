//! Finds the assets whose files have changed, and those that were made from them.

use super::{Assets, Key, Progress, file_of};
use crate::base::{Map, Set, sort_by_key};

impl Assets {
    /// Loads again each file that has changed since it was read, and each asset that loaded such a
    /// file with [`load_beside`](crate::AssetFile::load_beside). One that is now broken is logged,
    /// and keeps its old value. With the feature `hot-reload`, a game does this by itself.
    #[doc(alias = "hot_reload", alias = "watch_for_changes")]
    pub fn reload_changed(&mut self) {
        let stale = self.stale_assets();
        // All are marked before any is read, so that an asset that asks for another gets the new one.
        for key in &stale {
            if let Some(source) = self.source_mut(*key) {
                source.progress = Progress::Awaits(file_of(*key));
            }
        }
        for key in stale {
            self.read_if_waiting(key);
        }
    }

    /// The assets to read again, in the order of their paths.
    fn stale_assets(&self) -> Vec<Key> {
        let mut changed = Vec::new();
        let mut dependents: Map<Key, Vec<Key>> = Map::default();
        for (&key, entry) in &self.entries {
            let Some(source) = &entry.source else { continue };
            let Progress::Read(stamp_when_read) = source.progress else { continue };
            let stamp = self.folders.stamp(file_of(key));
            // An editor in mid-save leaves no file, or an empty one.
            if stamp.is_none_or(|(_, len)| len == 0) {
                continue;
            }
            if stamp != stamp_when_read {
                changed.push(key);
            }
            for &dependency in &source.dependencies {
                dependents.entry(dependency).or_default().push(key);
            }
        }

        let mut stale = Set::default();
        while let Some(key) = changed.pop() {
            stale.insert(key);
            // Taking them out ends the search when two files load each other.
            changed.extend(dependents.remove(&key).unwrap_or_default());
        }
        let mut stale: Vec<Key> = stale.into_iter().collect();
        sort_by_key(&mut stale, |key| key.1.text());
        stale
    }
}
