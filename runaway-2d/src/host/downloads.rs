//! Fetches asset files from the server of a game's page. It stands in for `folders` on the web.

use std::path::PathBuf;

use super::web;
use crate::base::Map;

/// A file on a server is never seen to change.
pub(crate) type Stamp = Option<((), u64)>;

pub(crate) struct Folders {
    /// A URL, relative to the page's.
    base: String,
    /// A file stays after it is read, since one that needs another is read again.
    arrived: Map<&'static str, Result<Vec<u8>, String>>,
}

impl Folders {
    pub fn usual() -> Folders {
        Folders::only("assets".into())
    }

    pub fn only(folder: PathBuf) -> Folders {
        let base =
            if folder.as_os_str().is_empty() { ".".into() } else { folder.to_string_lossy() };
        Folders { base: base.trim_end_matches('/').into(), arrived: Map::default() }
    }

    pub fn stamp(&self, _: &str) -> Stamp {
        None
    }

    /// Whether [`read`](Folders::read) has an answer. If not, the file is on its way.
    pub fn has_arrived(&mut self, path: &'static str) -> bool {
        if !self.arrived.contains_key(path) {
            let Some(outcome) = web::download(&self.url(path)).transpose() else { return false };
            self.arrived.insert(path, outcome.map_err(|error| error.to_string()));
        }
        true
    }

    /// The bytes and where they were, or what went wrong.
    pub fn read(&self, path: &str) -> Result<(Vec<u8>, String), String> {
        match self.arrived.get(path).expect("a file is read only once it has arrived") {
            Ok(bytes) => Ok((bytes.clone(), self.url(path))),
            Err(problem) => Err(format!("{problem}; tried {}", self.url(path))),
        }
    }

    pub fn names_beside(&self, _: &str) -> Result<Vec<String>, String> {
        Err("a folder cannot be listed on the web".into())
    }

    pub fn forget_arrivals(&mut self) {
        self.arrived.clear();
    }

    fn url(&self, path: &str) -> String {
        // The browser escapes all else, but these have a meaning in a URL.
        let path = path.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
        format!("{}/{path}", self.base)
    }
}
