//! Handles: paths, interned for the life of the process, so that they are small and `Copy`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::loaders;
use crate::base::Symbol;

/// Names an asset of kind `T` by its path under `assets/`. It converts from that path, and is
/// written in files as that path.
///
/// A handle owns nothing: it stays good while its asset is loaded, removed and loaded again. Each
/// distinct path is remembered until the process ends, up to a [limit](crate::plugins::Symbol).
///
/// ```
/// # use runaway::prelude::*;
/// let hero = Handle::<Image>::new("art/../hero.png");
/// assert_eq!(hero.path(), "hero.png");
/// let sprite = Sprite::new(hero);
/// ```
#[doc(alias = "AssetId", alias = "AssetPath", alias = "AssetReference", alias = "resource_path")]
pub struct Handle<T> {
    pub(crate) path: Symbol,
    kind: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The handle for a path. Backslashes, `.` and `..` are resolved, so one file has one handle.
    ///
    /// # Panics
    /// If the path is new, and past the [limit on distinct names](crate::plugins::Symbol).
    #[track_caller]
    pub fn new(path: &str) -> Handle<T> {
        let is_plain =
            !path.contains('\\') && path.split('/').all(|part| !matches!(part, "" | "." | ".."));
        let path = if is_plain { Symbol::new(path) } else { Symbol::new(&normalize(path)) };
        Handle::of(path)
    }

    /// Like [`new`](Handle::new), for a path that comes from a file.
    pub(super) fn try_new(path: &str) -> runaway::Result<Handle<T>> {
        Ok(Handle::of(Symbol::try_new(&normalize(path))?))
    }

    /// The one place where a handle is made.
    fn of(path: Symbol) -> Handle<T> {
        loaders::link::<T>();
        Handle { path, kind: PhantomData }
    }

    /// Its path, with forward slashes.
    pub fn path(self) -> &'static str {
        self.path.text()
    }
}

/// Resolves `.` and `..` without asking the disk, and joins the parts with forward slashes.
fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with('/') { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

impl<T> From<&str> for Handle<T> {
    fn from(path: &str) -> Handle<T> {
        Handle::new(path)
    }
}

impl<T> From<&String> for Handle<T> {
    fn from(path: &String) -> Handle<T> {
        Handle::new(path)
    }
}

impl<T> From<String> for Handle<T> {
    fn from(path: String) -> Handle<T> {
        Handle::new(&path)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.path()).finish()
    }
}

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.path())
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Handle::try_new(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
