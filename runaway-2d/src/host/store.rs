//! Keeps texts by key: in memory, in a folder, or in the browser's local storage.
//!
//! The caller makes sure that each key and name is a valid file name.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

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
        }
    }

    fn read(&self, key: &str) -> io::Result<Option<String>> {
        match self {
            Store::Memory(texts) => Ok(lock(texts).get(key).cloned()),
            Store::Folder(folder) => if_found(fs::read_to_string(folder.join(key))),
            #[cfg(not(target_family = "wasm"))]
            Store::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Store::Browser(name) => web::stored(&format!("{name}/{key}")),
        }
    }

    /// Like `read`, for a file that may not be UTF-8.
    pub fn read_bytes(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        match self {
            Store::Folder(folder) => if_found(fs::read(folder.join(key))),
            _ => Ok(self.read(key)?.map(String::into_bytes)),
        }
    }

    pub fn copy(&self, from: &str, to: &str) -> io::Result<()> {
        match self {
            Store::Folder(folder) => {
                runaway::write_atomically(folder.join(to), &fs::read(folder.join(from))?)
            }
            _ => self.write(to, &self.read(from)?.ok_or(io::ErrorKind::NotFound)?),
        }
    }

    pub fn remove(&self, key: &str) -> io::Result<()> {
        match self {
            Store::Memory(texts) => {
                lock(texts).remove(key);
                Ok(())
            }
            Store::Folder(folder) => if_found(fs::remove_file(folder.join(key))).map(drop),
            #[cfg(not(target_family = "wasm"))]
            Store::Nowhere => Err(no_data_folder()),
            #[cfg(target_family = "wasm")]
            Store::Browser(name) => web::unstore(&format!("{name}/{key}")),
        }
    }

    pub fn contains(&self, key: &str) -> bool {
        match self {
            Store::Folder(folder) => folder.join(key).is_file(),
            _ => matches!(self.read(key), Ok(Some(_))),
        }
    }

    /// What an error message calls the text under this key.
    pub fn describe(&self, key: &str) -> String {
        match self {
            Store::Folder(folder) => folder.join(key).display().to_string(),
            _ => format!("`{key}`"),
        }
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
