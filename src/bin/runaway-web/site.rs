//! Fills the folder that a web server gets: page, loader, plugin, wasm and assets.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::build::Game;

pub fn write(game: &Game, out: &Path) -> Result {
    // As on the desktop, a file under the working directory wins, so it is copied last.
    let sources = [game.package.join("assets"), PathBuf::from("assets")];
    let mut sources: Vec<_> = sources.iter().filter_map(|path| path.canonicalize().ok()).collect();
    sources.dedup();
    prepare(out, &sources)?;
    let web = game.runaway_2d.join("src/platform/web");
    // First, because it is how the next run knows the folder.
    copy(&web.join("runaway.js"), &out.join("runaway.js"))?;
    copy(&web.join("index.html"), &out.join("index.html"))?;
    copy(&game.miniquad.join("js/gl.js"), &out.join("gl.js"))?;
    copy(&game.wasm, &out.join("game.wasm"))?;
    sources.iter().try_for_each(|source| copy(source, &out.join("assets")))
}

/// Makes the folder, or clears the assets of an earlier build from it.
fn prepare(out: &Path, sources: &[PathBuf]) -> Result {
    let refuse = |why| Err(format!("{} {why}; give `--out` another folder", out.display()).into());
    let failed = |error| format!("cannot prepare {}: {error}", out.display());
    fs::create_dir_all(out).map_err(failed)?;
    let assets = out.canonicalize().map_err(failed)?.join("assets");
    if sources.iter().any(|source| assets.starts_with(source) || source.starts_with(&assets)) {
        return refuse("overlaps the game's own assets");
    }
    let mut entries = fs::read_dir(out).map_err(failed)?.flatten();
    if !out.join("runaway.js").exists() && entries.any(|entry| !is_hidden(&entry)) {
        return refuse("has files that are not from an earlier build");
    }
    if assets.exists() {
        fs::remove_dir_all(assets).map_err(failed)?;
    }
    Ok(())
}

fn is_hidden(entry: &fs::DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Copies a file, or a folder but for what is hidden in it.
fn copy(from: &Path, to: &Path) -> Result {
    let failed = |error| format!("cannot copy {} to {}: {error}", from.display(), to.display());
    if !from.is_dir() {
        // `fs::copy` would keep a file read-only, and the next build could not replace it.
        return Ok(fs::read(from).and_then(|bytes| fs::write(to, bytes)).map_err(failed)?);
    }
    fs::create_dir_all(to).map_err(failed)?;
    for entry in fs::read_dir(from).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        if !is_hidden(&entry) {
            copy(&entry.path(), &to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a folder with these files is taken, and whether `assets/a` is still in it.
    fn prepared(name: &str, files: &[&str], is_source: bool) -> (bool, bool) {
        let out = std::env::temp_dir().join(format!("runaway-web-{name}-{}", std::process::id()));
        fs::create_dir_all(out.join("assets")).unwrap();
        files.iter().for_each(|file| fs::write(out.join(file), "").unwrap());
        let source = is_source.then(|| out.join("assets").canonicalize().unwrap());
        let outcome = (prepare(&out, source.as_slice()).is_ok(), out.join("assets/a").exists());
        fs::remove_dir_all(out).unwrap();
        outcome
    }

    #[test]
    fn the_assets_of_an_earlier_build_are_cleared() {
        assert_eq!(prepared("earlier", &["runaway.js", "assets/a"], false), (true, false));
    }

    #[test]
    fn a_folder_with_other_files_is_refused_and_kept() {
        assert_eq!(prepared("other", &["assets/a"], false), (false, true));
    }

    #[test]
    fn the_games_own_assets_are_never_cleared() {
        assert_eq!(prepared("own", &["runaway.js", "assets/a"], true), (false, true));
    }
}
