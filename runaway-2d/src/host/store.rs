//! Keeps texts by key: in memory, in a folder, or in the browser's local storage.
//!
//! The caller makes sure that each key and name is a valid file name.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use runaway::__private::when_free;

#[cfg(target_family = "wasm")]
use super::web;

/// A clone is the same store.
#[derive(Clone, Debug)]
pub(crate) enum Store {
    Memory(Arc<Mutex<BTreeMap<String, String>>>),
    Folder(PathBuf),
    /// The user has no data folder.
    #[cfg(not(target_family = "wasm"))]
    Nowhere,
    /// Keys start with this name, since all games of a site share one local storage.
    #[cfg(target_family = "wasm")]
    Browser(String),
    /// The first store, and for the keys that it lacks the second, which is never changed.
    Layered(Arc<[Store; 2]>),
}

impl Store {
    /// The usual place for the saves of the game with this name.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_game(name: String) -> Store {
        match dirs::data_dir() {
            Some(data) => Store::Folder(data.join(name)),
            None => Store::Nowhere,
        }
    }

    /// The usual place for the saves of the game with this name.
    #[cfg(target_family = "wasm")]
    pub fn of_game(name: String) -> Store {
        Store::Browser(name)
    }

    pub fn write(&self, key: &str, text: &str) -> io::Result<()> {
        match self {
            Store::Memory(texts) => {
                lock(texts).insert(key.into(), text.into());
                Ok(())
            }
            Store::Folder(folder) => runaway::write_atomically(folder.join(key), text.as_bytes()),
            #[cfg(not(target_family = "wasm"))]
            Store::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Store::Browser(name) => web::store(&format!("{name}/{key}"), text),
            Store::Layered(stores) => stores[0].write(key, text),
        }
    }

    /// A file need not be UTF-8.
    pub fn read_bytes(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        match self {
            Store::Memory(texts) => Ok(lock(texts).get(key).cloned().map(String::into_bytes)),
            Store::Folder(folder) => if_found(when_free(|| fs::read(folder.join(key)))),
            #[cfg(not(target_family = "wasm"))]
            Store::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Store::Browser(name) => web::stored(&format!("{name}/{key}")),
            Store::Layered(stores) => holder(stores, key).read_bytes(key),
        }
    }

    pub fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        self.write_bytes(to, &self.read_bytes(from)?.ok_or(io::ErrorKind::NotFound)?)
    }

    fn write_bytes(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        match self {
            Store::Folder(folder) => runaway::write_atomically(folder.join(key), bytes),
            Store::Layered(stores) => stores[0].write_bytes(key, bytes),
            _ => self.write(key, &String::from_utf8_lossy(bytes)),
        }
    }

    pub fn remove(&self, key: &str) -> io::Result<()> {
        match self {
            Store::Memory(texts) => {
                lock(texts).remove(key);
                Ok(())
            }
            Store::Folder(folder) => {
                if_found(when_free(|| fs::remove_file(folder.join(key)))).map(drop)
            }
            #[cfg(not(target_family = "wasm"))]
            Store::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Store::Browser(name) => web::unstore(&format!("{name}/{key}")),
            Store::Layered(stores) => {
                if stores[1].contains(key) {
                    stores[0].write(&removal_mark(key), "")?;
                }
                stores[0].remove(key)
            }
        }
    }

    pub fn contains(&self, key: &str) -> bool {
        match self {
            Store::Folder(folder) => folder.join(key).is_file(),
            Store::Layered(stores) => holder(stores, key).contains(key),
            _ => matches!(self.read_bytes(key), Ok(Some(_))),
        }
    }

    /// What an error message calls the text under this key.
    pub fn describe(&self, key: &str) -> String {
        match self {
            Store::Folder(folder) => folder.join(key).display().to_string(),
            Store::Layered(stores) => holder(stores, key).describe(key),
            _ => format!("`{key}`"),
        }
    }
}

/// Which of two layered stores a key is read from.
fn holder<'a>([own, older]: &'a [Store; 2], key: &str) -> &'a Store {
    let is_older = !own.contains(key) && older.contains(key) && !own.contains(&removal_mark(key));
    if is_older { older } else { own }
}

/// The older store may be another game's too, so a key is hidden and not removed from it. No key of
/// a game starts with a dot.
fn removal_mark(key: &str) -> String {
    format!(".removed-{key}")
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
