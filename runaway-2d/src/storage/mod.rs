//! Texts and values that outlast a run of the game: files on the desktop, local storage on the web.
//!
//! Every store takes the same keys, those that are a file's name on every system, so that a game
//! tested on one runs on the others.

mod values;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use runaway::prelude::*;

use crate::host::{Store, Witness, WitnessedStore};

const LONGEST_KEY: usize = 64;

/// The key of a backup is that of its value, then this, and then a digit.
const BACKUP: &str = ".backup-";

/// The length in bytes at which a game's name is cut. It is well under what any file system allows.
const LONGEST_NAME: usize = 120;

/// A resource that keeps saves and settings from one run to the next. Every scene sees the same one.
///
/// A game that [runs](crate::Game::run) has one [`named`](Storage::named) after its
/// [id](crate::Game::id) or title, and a
/// [headless](crate::Game::headless) one has it [`in_memory`](Storage::in_memory).
/// [`Game::share`](crate::Game::share) puts another in its place. A clone is the same store.
///
/// It keeps texts, and with [`write_value`](Storage::write_value) any serde value.
/// A key is 1 to 64 of `a` to `z`, digits, `-`, `_` and `.`, with no dot at either end.
///
/// ```
/// # use runaway::prelude::*;
/// let storage = Storage::in_memory();
/// assert_eq!(storage.read("best-score")?, None);
/// storage.write("best-score", "1200")?;
/// assert_eq!(storage.read("best-score")?.as_deref(), Some("1200"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Resource, Clone, Debug)]
#[doc(
    alias = "PlayerPrefs",
    alias = "ConfigFile",
    alias = "localStorage",
    alias = "persistentDataPath"
)]
pub struct Storage(WitnessedStore);

impl Storage {
    /// The store of the game with this name: a folder in the user's data folder, or a part of the
    /// browser's local storage. Any name will do, and nothing is made until the first write.
    pub fn named(name: &str) -> Storage {
        Storage(Store::of_game(safe_name(name)).into())
    }

    /// A file for each key in this folder, which the first write makes. The web has no folders.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Storage {
        Storage(Store::Folder(folder.into()).into())
    }

    /// An empty store that lasts as long as it or a clone of it does.
    pub fn in_memory() -> Storage {
        Storage(Store::Memory(Arc::default()).into())
    }

    /// This store, which reads from `older` the keys that it has never had. It never changes `older`.
    /// So a game can move to a new store, and its players keep their saves.
    #[must_use]
    pub fn with_fallback(self, older: Storage) -> Storage {
        Storage(self.0.over(older.0))
    }

    /// Keeps a text under a key. If that fails, or the process dies, the old text stays whole.
    ///
    /// # Errors
    /// If the key is not allowed, or the store is full or cannot be written.
    pub fn write(&self, key: &str, text: &str) -> runaway::Result {
        self.attempt("write", key, || self.0.write(key, text))
    }

    /// The text under a key, or `None` if there is none.
    ///
    /// # Errors
    /// If the key is not allowed, or the store cannot be read.
    pub fn read(&self, key: &str) -> runaway::Result<Option<String>> {
        self.attempt("read", key, || self.0.read(key))
    }

    /// Forgets the text under a key, if there is one.
    ///
    /// # Errors
    /// If the key is not allowed, or the store cannot be written.
    pub fn remove(&self, key: &str) -> runaway::Result {
        self.attempt("remove", key, || self.0.remove(key))
    }

    /// Whether there is a text under a key. A bad key has none, nor has a store that is out of reach.
    pub fn contains(&self, key: &str) -> bool {
        check_key(key).is_ok() && self.0.contains(key)
    }

    pub(crate) fn set_witness(&mut self, witness: Arc<dyn Witness>) {
        self.0.witness = Some(witness);
    }

    fn attempt<T>(
        &self,
        verb: &str,
        key: &str,
        action: impl FnOnce() -> io::Result<T>,
    ) -> runaway::Result<T> {
        check_key(key).map_err(|rule| format!("`{key}` cannot be a key of `Storage`: {rule}"))?;
        action().map_err(|error| format!("cannot {verb} {}: {error}", self.0.describe(key)).into())
    }
}

fn check_key(key: &str) -> Result<(), &'static str> {
    // Some file systems take `Save` and `save` for one name.
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.');
    let backed_up = key.strip_suffix(|last: char| last.is_ascii_digit());
    let own_part = backed_up.and_then(|key| key.strip_suffix(BACKUP)).unwrap_or(key);
    if !(1..=LONGEST_KEY).contains(&own_part.len()) || !key.bytes().all(is_allowed) {
        Err("use 1 to 64 of the small letters `a` to `z`, digits, `-`, `_` and `.`")
    } else if key.starts_with('.') || key.ends_with('.') {
        Err("use no dot at either end")
    } else if is_device(key) {
        Err("Windows keeps that name for a device; use another")
    } else {
        Ok(())
    }
}

/// Whether Windows takes this file name for a device, such as `con` or `com1.txt`.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit]
            if digit.is_ascii_digit())
}

/// A folder's name on every system. Players' saves are found by it, so it must never change.
fn safe_name(name: &str) -> String {
    let mut safe = String::new();
    for (at, letter) in name.char_indices() {
        if safe.len() >= LONGEST_NAME {
            // This is the hash FNV-1a, which keeps long names apart when they start alike.
            let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            return format!("{safe}%{:08X}", name.bytes().fold(0x811c_9dc5, mix));
        }
        let is_at_end = at == 0 || at + 1 == name.len();
        let needs_escape = letter.is_ascii_control()
            || r#"/\:*?"<>|%"#.contains(letter)
            || (is_at_end && matches!(letter, '.' | ' '))
            || (at == 0 && is_device(name));
        if needs_escape {
            safe += &format!("%{:02X}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    if safe.is_empty() { "%".into() } else { safe }
}

#[cfg(test)]
mod tests {
    use super::safe_name;

    #[test]
    fn a_name_is_kept_but_for_what_some_system_forbids() {
        let names = ["Été 2.0", "../up", "A: B?", "con", "end.", "50%", ""];
        let safe = ["Été 2.0", "%2E.%2Fup", "A%3A B%3F", "%63on", "end%2E", "50%25", "%"];
        assert_eq!(names.map(safe_name), safe);
    }

    #[test]
    fn long_names_are_cut_and_stay_apart() {
        let [a, b] = ["a", "b"].map(|end| safe_name(&("é".repeat(300) + end)));
        assert!(a != b && a.len() < 255, "{a} {b}");
    }
}
