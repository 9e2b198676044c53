//! What recordings need of the computer or the page: variables, a file to write, and chance.

use std::io;
use std::path::Path;

#[cfg(not(target_family = "wasm"))]
mod desktop {
    use std::fs::File;
    use std::hash::{BuildHasher, RandomState};
    use std::io::{self, Write};
    use std::path::{Path, PathBuf};

    pub(crate) fn variable(name: &str) -> Option<PathBuf> {
        std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    pub(crate) fn random_seed() -> u64 {
        RandomState::new().hash_one(())
    }

    pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        runaway::write_atomically(path, bytes)
    }

    pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
        File::options().append(true).open(path)?.write_all(bytes)
    }

    /// Reads no more than one byte past `limit`.
    pub(crate) fn fetch(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
        use std::io::Read;

        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }
}

/// A variable is a parameter of the page's URL, and a file is offered to the player as a download.
#[cfg(target_family = "wasm")]
mod page {
    use std::io;
    use std::path::{Path, PathBuf};

    use crate::host::web;

    pub(crate) fn variable(name: &str) -> Option<PathBuf> {
        web::parameter(name).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    pub(crate) fn random_seed() -> u64 {
        web::random_seed()
    }

    pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        web::offer_file(&path.to_string_lossy(), bytes, false);
        Ok(())
    }

    pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
        web::offer_file(&path.to_string_lossy(), bytes, true);
        Ok(())
    }

    /// Gives `None` until the file has arrived. It is on the page's own site.
    pub(crate) fn fetch(path: &Path, _: usize) -> io::Result<Option<Vec<u8>>> {
        web::download(&format!("./{}", path.to_string_lossy()))
    }
}

#[cfg(not(target_family = "wasm"))]
use desktop as here;
pub(crate) use here::{append, fetch, random_seed, variable};
#[cfg(target_family = "wasm")]
use page as here;

/// Writes a whole file, with an error that names it.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    here::replace(path, bytes)
        .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
}
