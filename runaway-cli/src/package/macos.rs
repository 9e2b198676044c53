//! Lays a program out as a macOS application.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};

use super::Built;
use super::archive::Archive;
use crate::Result;

/// Returns the folder in which the game looks for its `assets`.
pub fn add_app(
    game: &Built,
    program: Vec<u8>,
    icon: DynamicImage,
    archive: &mut Archive,
) -> Result<String> {
    let contents = format!("{}.app/Contents", game.name);
    archive.add_program(format!("{contents}/MacOS/{}", game.name), program);
    archive.add(format!("{contents}/Info.plist"), property_list(game).into());
    archive.add(format!("{contents}/Resources/icon.icns"), icns(&icon)?);
    Ok(format!("{contents}/Resources"))
}

/// Cargo allows nothing in a program's name that XML would need escaped.
fn property_list(game: &Built) -> String {
    let version = &game.package.version;
    let version = format!("{}.{}.{}", version.major, version.minor, version.patch);
    let id: String =
        game.name.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '-' }).collect();
    let entries = [
        ("CFBundleExecutable", game.name.clone()),
        ("CFBundleIconFile", "icon.icns".into()),
        ("CFBundleIdentifier", format!("games.runaway.{id}")),
        ("CFBundleName", game.name.clone()),
        ("CFBundlePackageType", "APPL".into()),
        ("CFBundleShortVersionString", version.clone()),
        ("CFBundleVersion", version),
    ];
    let entries = entries
        .map(|(key, value)| format!("  <key>{key}</key><string>{value}</string>\n"))
        .concat();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{entries}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
    )
}

/// The file and its one entry each start with a type and their whole length. `ic08` is a PNG of 256 pixels.
fn icns(icon: &DynamicImage) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    icon.to_rgba8().write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
    let tagged =
        |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    Ok(tagged(b"icns", &tagged(b"ic08", &png)))
}
