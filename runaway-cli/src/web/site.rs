//! Fills the folder that a web server gets: page, loader, plugin, wasm and assets.

use std::fs;
use std::path::{Path, PathBuf};

use super::build::Game;
use crate::Result;
use crate::assets::{self, is_hidden};

pub fn write(game: &Game, out: &Path) -> Result {
    let sources = assets::folders(&game.package);
    prepare(out, &sources)?;
    let web = game.runaway_2d.join("src/platform/web");
    // This goes first, because the next run recognises the folder by it.
    copy(&web.join("runaway.js"), &out.join("runaway.js"))?;
    copy(&web.join("index.html"), &out.join("index.html"))?;
    copy(&game.miniquad.join("js/gl.js"), &out.join("gl.js"))?;
    copy(&game.wasm, &out.join("game.wasm"))?;
    for source in &sources {
        copy(source, &out.join("assets"))?;
    }
    Ok(())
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

/// Copies a file, or a folder without its hidden files.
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
