//! What a kind of asset has to do, and what it is told when it fails.

use std::any::TypeId;
use std::fmt;

use super::{Assets, Handle, Key, key};

/// A kind of thing that [`Assets`] can load from a file.
///
/// ```
/// # use runaway::prelude::*;
/// struct Dialogue(Vec<String>);
///
/// impl Asset for Dialogue {
///     fn load(file: &mut AssetFile) -> runaway::Result<Dialogue> {
///         Ok(Dialogue(file.text()?.lines().map(String::from).collect()))
///     }
/// }
/// ```
#[doc(alias = "AssetLoader", alias = "ResourceFormatLoader", alias = "ScriptedImporter")]
pub trait Asset: Sized + Send + Sync + 'static {
    /// Makes one from a file.
    ///
    /// # Errors
    /// If the file's contents are wrong. The error is logged with the file's path, and kept in
    /// [`Assets::errors`].
    fn load(file: &mut AssetFile) -> runaway::Result<Self>;
}

/// A file that is becoming an [`Asset`].
///
/// ```
/// # use runaway::prelude::*;
/// /// Its file holds the path of an image.
/// struct Portrait(Handle<Image>);
///
/// impl Asset for Portrait {
///     fn load(file: &mut AssetFile) -> runaway::Result<Portrait> {
///         let path = file.text()?;
///         Ok(Portrait(file.load_beside(path.trim())))
///     }
/// }
/// ```
#[doc(alias = "LoadContext", alias = "AssetImportContext")]
pub struct AssetFile<'a> {
    pub(super) path: &'static str,
    pub(super) bytes: &'a [u8],
    pub(super) assets: &'a mut Assets,
    pub(super) dependencies: &'a mut Vec<Key>,
    /// Why `load_beside` could not take a path. The asset fails with this error.
    pub(super) refusal: Option<String>,
}

impl<'a> AssetFile<'a> {
    /// Its path under `assets/`.
    pub fn path(&self) -> &'a str {
        self.path
    }

    /// Its contents.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Its contents as text. A byte order mark is dropped, and UTF-16 that has one is converted.
    ///
    /// # Errors
    /// If the bytes are not text in one of those encodings.
    pub fn text(&self) -> runaway::Result<std::borrow::Cow<'a, str>> {
        Ok(runaway::decode_text(self.bytes)?)
    }

    /// The assets so far, such as one that [`load_beside`](AssetFile::load_beside) has just loaded.
    pub fn assets(&self) -> &Assets {
        self.assets
    }

    /// The names of all that is in this file's folder, in order.
    ///
    /// # Errors
    /// If the folder cannot be listed, which on the web it never can.
    pub fn names_beside(&self) -> runaway::Result<Vec<String>> {
        Ok(self.assets.folders.names_beside(self.path)?)
    }

    /// Loads another asset that this one needs, by a path from this file's folder. When that file
    /// changes, this asset is [reloaded](Assets::reload_changed) too.
    ///
    /// On the web that file may not have arrived. What [`Asset::load`] gives is then dropped, and it
    /// is called again once the file is there.
    ///
    /// If the path is new, and past the [limit on names](crate::plugins::Symbol) for files, then this
    /// asset fails with that error, whatever [`Asset::load`] gives.
    pub fn load_beside<T: Asset>(&mut self, path: &str) -> Handle<T> {
        match self.handle_beside(path) {
            Ok(handle) => self.load_needed(handle),
            Err(error) => {
                self.refusal.get_or_insert(error.to_string());
                // Any handle will do, and this one needs no new name.
                Handle::new(self.path)
            }
        }
    }

    /// Names a file by its path from this file's folder, and does not load it.
    pub(super) fn handle_beside<T>(&self, path: &str) -> runaway::Result<Handle<T>> {
        Handle::try_new(&format!("{}/../{path}", self.path))
    }

    /// Like [`load_beside`](AssetFile::load_beside), for a handle.
    pub(super) fn load_needed<T: Asset>(&mut self, handle: Handle<T>) -> Handle<T> {
        self.dependencies.push(key(handle));
        self.assets.load(handle)
    }

    /// Whether a file can be read, with no error logged if it cannot. While the answer is on its way
    /// from a server, this fails, and the asset is loaded again once it is there.
    pub(super) fn exists_beside(&mut self, path: &str) -> runaway::Result<bool> {
        let path = self.handle_beside::<()>(path)?.path();
        if !self.assets.has_arrived(path) {
            self.assets.missed = Some(path);
            return Err("a file has not arrived".into());
        }
        Ok(self.assets.folders.read(path).is_ok())
    }

    /// Whether a file that this one needs has not arrived, so that it will be loaded again.
    pub(super) fn is_waiting(&self) -> bool {
        self.assets.missed.is_some()
    }
}

/// An asset that could not be loaded.
///
/// ```
/// # use runaway::prelude::*;
/// let mut assets = Assets::new();
/// assets.load::<Image>("absent.png");
/// assert_eq!(assets.errors()[0].path, "absent.png");
/// ```
#[doc(alias = "AssetLoadError")]
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssetError {
    /// Its path under `assets/`.
    pub path: String,
    /// What is wrong, with the places that were tried.
    pub problem: String,
    /// One file may fail as one kind of asset, and load as another.
    pub(super) kind: TypeId,
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot load `{}`: {}", self.path, self.problem)
    }
}

/// The same as `Display`, because `main` prints an error this way.
impl fmt::Debug for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for AssetError {}
