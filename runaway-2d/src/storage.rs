//! Texts that outlast a run of the game: files on the desktop, local storage on the web.
//!
//! Every store takes the same keys, those that are a file's name on every system, so that a game
//! tested on one runs on the others.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use runaway::prelude::*;

#[cfg(target_family = "wasm")]
use crate::platform::web;

const LONGEST_KEY: usize = 64;

/// In bytes, and well under what any file system allows.
const LONGEST_NAME: usize = 120;

/// A resource that keeps saves and settings from one run to the next. Every scene sees the same one.
///
/// A game that [runs](crate::Game::run) has one [`named`](Storage::named) after its title, and a
/// [headless](crate::Game::headless) one has it [`in_memory`](Storage::in_memory).
/// [`Game::share`](crate::Game::share) puts another in its place. A clone is the same store.
///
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
pub struct Storage(Place);

#[derive(Clone, Debug)]
enum Place {
    Memory(Arc<Mutex<BTreeMap<String, String>>>),
    Folder(PathBuf),
    /// The user has no data folder.
    #[cfg(not(target_family = "wasm"))]
    Nowhere,
    /// What the keys start with, since all games of a site share one local storage.
    #[cfg(target_family = "wasm")]
    Browser(String),
}

impl Storage {
    /// The store of the game with this name: a folder in the user's data folder, or a part of the
    /// browser's local storage. Any name will do, and nothing is made until the first write.
    pub fn named(name: &str) -> Storage {
        let name = safe_name(name);
        #[cfg(target_family = "wasm")]
        return Storage(Place::Browser(name));
        #[cfg(not(target_family = "wasm"))]
        Storage(dirs::data_dir().map_or(Place::Nowhere, |data| Place::Folder(data.join(name))))
    }

    /// A file for each key in this folder, which the first write makes. The web has no folders.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Storage {
        Storage(Place::Folder(folder.into()))
    }

    /// An empty store that lasts as long as it or a clone of it does.
    pub fn in_memory() -> Storage {
        Storage(Place::Memory(Arc::default()))
    }

    /// Keeps a text under a key. If that fails, or the process dies, the old text stays whole.
    pub fn write(&self, key: &str, text: &str) -> runaway::Result {
        self.attempt("write", key, || match &self.0 {
            Place::Memory(texts) => {
                lock(texts).insert(key.into(), text.into());
                Ok(())
            }
            Place::Folder(folder) => runaway::write_atomically(folder.join(key), text.as_bytes()),
            #[cfg(not(target_family = "wasm"))]
            Place::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Place::Browser(name) => web::store(&format!("{name}/{key}"), text),
        })
    }

    /// The text under a key, or `None` if there is none.
    pub fn read(&self, key: &str) -> runaway::Result<Option<String>> {
        self.attempt("read", key, || match &self.0 {
            Place::Memory(texts) => Ok(lock(texts).get(key).cloned()),
            Place::Folder(folder) => if_found(fs::read_to_string(folder.join(key))),
            #[cfg(not(target_family = "wasm"))]
            Place::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Place::Browser(name) => web::stored(&format!("{name}/{key}")),
        })
    }

    /// Forgets the text under a key, if there is one.
    pub fn remove(&self, key: &str) -> runaway::Result {
        self.attempt("remove", key, || match &self.0 {
            Place::Memory(texts) => {
                lock(texts).remove(key);
                Ok(())
            }
            Place::Folder(folder) => if_found(fs::remove_file(folder.join(key))).map(drop),
            #[cfg(not(target_family = "wasm"))]
            Place::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Place::Browser(name) => web::unstore(&format!("{name}/{key}")),
        })
    }

    /// Whether there is a text under a key. A bad key has none, nor has a store that is out of reach.
    pub fn contains(&self, key: &str) -> bool {
        match &self.0 {
            Place::Folder(folder) => check(key).is_ok() && folder.join(key).is_file(),
            _ => matches!(self.read(key), Ok(Some(_))),
        }
    }

    fn attempt<T>(
        &self,
        verb: &str,
        key: &str,
        action: impl FnOnce() -> io::Result<T>,
    ) -> runaway::Result<T> {
        check(key).map_err(|rule| format!("`{key}` cannot be a key of `Storage`: {rule}"))?;
        action().map_err(|error| match &self.0 {
            Place::Folder(folder) => {
                format!("cannot {verb} {}: {error}", folder.join(key).display()).into()
            }
            _ => format!("cannot {verb} `{key}`: {error}").into(),
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

#[cfg(not(target_family = "wasm"))]
fn no_data_folder() -> io::Error {
    io::Error::other("this user has no data folder; set `HOME`, or share a `Storage::in_folder`")
}

fn check(key: &str) -> Result<(), &'static str> {
    // Some file systems take `Save` and `save` for one name.
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' | b'.');
    if !(1..=LONGEST_KEY).contains(&key.len()) || !key.bytes().all(is_allowed) {
        Err("use 1 to 64 of the small letters `a` to `z`, digits, `-`, `_` and `.`")
    } else if key.starts_with('.') || key.ends_with('.') {
        Err("use no dot at either end")
    } else if is_device(key) {
        Err("Windows keeps that name for a device; use another")
    } else {
        Ok(())
    }
}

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
        let is_at_end = at == 0 || at + 1 == name.len();
        if safe.len() >= LONGEST_NAME {
            // FNV-1a, so that long names that start alike stay apart.
            let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            return format!("{safe}%{:08X}", name.bytes().fold(0x811c_9dc5, mix));
        } else if letter.is_ascii_control()
            || r#"/\:*?"<>|%"#.contains(letter)
            || is_at_end && matches!(letter, '.' | ' ')
            || at == 0 && is_device(name)
        {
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
