//! Finds and reads a game's icon.

use std::path::{Path, PathBuf};

use image::DynamicImage;
use image::imageops::FilterType;

use crate::Result;

const USUAL: &[u8] = include_bytes!("../../template/assets/icon.png");

/// The size that both systems show at most in a folder.
pub const SIDE: u32 = 256;

/// Without a given file it is the assets' `icon.png`, or else Runaway's fox.
pub fn load(given: Option<&Path>, asset_folders: &[PathBuf]) -> Result<DynamicImage> {
    let found = asset_folders
        .iter()
        .rev()
        .map(|folder| folder.join("icon.png"))
        .find(|file| file.is_file());
    let Some(path) = given.or(found.as_deref()) else {
        eprintln!("warning: there is no `assets/icon.png`, so the game gets Runaway's icon");
        return Ok(image::load_from_memory(USUAL)?);
    };
    let icon = image::open(path)
        .map_err(|error| format!("cannot read the icon {} as a PNG: {error}", path.display()))?;
    let (width, height) = (icon.width(), icon.height());
    if width != height {
        return Err(
            format!("the icon {} is {width}×{height}; make it square", path.display()).into()
        );
    }
    // A small icon is pixel art, which must not be blurred.
    Ok(icon.resize(
        SIDE,
        SIDE,
        if width < SIDE { FilterType::Nearest } else { FilterType::Lanczos3 },
    ))
}
