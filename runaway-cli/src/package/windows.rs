//! Gives a Windows program its icon, and keeps it from opening a console.

use editpe::Image;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use image::DynamicImage;

use crate::Result;

/// The finished program is changed, so that a game needs no build script and no resource compiler.
pub fn finish(program: Vec<u8>, icon: DynamicImage) -> Result<Vec<u8>> {
    let edit = || -> Result<Vec<u8>> {
        let mut image = Image::parse(program)?;
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(icon)?;
        image.set_resource_directory(resources)?;
        image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
        Ok(image.data().to_vec())
    };
    edit().map_err(|error| format!("cannot give the program its icon: {error}").into())
}
