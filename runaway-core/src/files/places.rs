//! Where a game's own files are, whichever folder it was started from.

use std::borrow::Cow;
use std::env;
use std::path::{Path, PathBuf};

/// The folders to search, in order: the working directory, the crate root, the executable's folder,
/// and the `Resources` of a macOS `.app`.
pub fn game_folders() -> Vec<PathBuf> {
    let executable = env::current_exe().ok();
    let beside = executable.as_deref().and_then(Path::parent);
    // Cargo names the crate root only for a program that it started.
    let crate_root = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).or_else(|| {
        Some(beside?.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?.to_owned())
    });
    let resources = beside
        .filter(|folder| folder.ends_with("Contents/MacOS"))
        .map(|folder| folder.with_file_name("Resources"));
    let mut folders = Vec::new();
    for folder in [env::current_dir().ok(), crate_root, beside.map(Path::to_owned), resources] {
        folders.extend(folder.filter(|folder| !folders.contains(folder)));
    }
    folders
}

/// The file in the first of the game's folders that has it, or else `path` as it is.
pub(super) fn find(path: &Path) -> Cow<'_, Path> {
    if cfg!(target_family = "wasm") || path.is_absolute() || path.exists() {
        return path.into();
    }
    let mut files = game_folders().into_iter().map(|folder| folder.join(path));
    files.find(|file| file.is_file()).map_or(path.into(), Cow::Owned)
}
