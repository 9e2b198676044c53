//! Which files are a game's assets.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};

/// The folders that exist, of those that the game would search. As on the desktop, a file under the working
/// directory wins, so that folder is last.
pub fn folders(package: &Path) -> Vec<PathBuf> {
    let folders = [package.join("assets"), PathBuf::from("assets")];
    let mut folders: Vec<_> = folders.iter().filter_map(|path| path.canonicalize().ok()).collect();
    folders.dedup();
    folders
}

pub fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}
