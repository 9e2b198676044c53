//! Keeps the error of each asset that has failed.

use std::sync::OnceLock;

use super::{AssetError, Key};
use crate::base::{Map, sort_by_key};

/// Adding, finding and removing an error take the same time however many there are.
#[derive(Default)]
pub(super) struct Errors {
    /// Each error has a number that says how many came before it.
    by_asset: Map<Key, (u64, AssetError)>,
    added: u64,
    /// This is made when it is asked for, and dropped when an error is removed.
    oldest_first: OnceLock<Vec<AssetError>>,
}

impl Errors {
    /// Adds an error in place of any that the asset has.
    pub fn insert(&mut self, key: Key, error: AssetError) {
        self.remove(key);
        if let Some(list) = self.oldest_first.get_mut() {
            list.push(error.clone());
        }
        self.by_asset.insert(key, (self.added, error));
        self.added += 1;
    }

    pub fn remove(&mut self, key: Key) {
        if self.by_asset.remove(&key).is_some() {
            self.oldest_first.take();
        }
    }

    pub fn get(&self, key: Key) -> Option<&AssetError> {
        self.by_asset.get(&key).map(|(_, error)| error)
    }

    pub fn oldest_first(&self) -> &[AssetError] {
        self.oldest_first.get_or_init(|| {
            let mut errors: Vec<_> = self.by_asset.values().collect();
            sort_by_key(&mut errors, |(number, _)| *number);
            errors.into_iter().map(|(_, error)| error.clone()).collect()
        })
    }
}
