//! Reads the projects that LDtk saves.
//!
//! `json` and `definitions` are the file as written, `level_files` and `worlds` gather its levels and place them, and a
//! `Reader` turns each level into a room.

mod background;
mod definitions;
mod entities;
mod fields;
mod int_grid;
mod json;
mod layers;
mod level_files;
mod numbers;
mod reader;
mod tiles;
mod tilesets;
mod worlds;

use self::json::{Header, Project};
use self::reader::Reader;
use crate::assets::{AssetFile, file_format, parse_json};
use crate::features::map_model::MapData;

pub(crate) fn read(file: &mut AssetFile) -> runaway::Result<MapData> {
    let mut project = parse(file)?;
    let mut worlds = project.take_worlds();
    level_files::load(file, &mut worlds)?;
    let mut reader = Reader::new(file, &project.defs, &worlds);
    let mut rooms = Vec::new();
    for (level, mut room) in worlds::lay_out(&worlds)? {
        reader.fill_room(&mut room, level)?;
        rooms.push(room);
    }
    Ok(MapData { rooms, warnings: reader.into_warnings() })
}

fn parse(file: &AssetFile) -> runaway::Result<Project> {
    if let Some(format) = file_format(file.bytes()) {
        let fix = "load the `.ldtk` file that LDtk saved";
        return Err(format!("this is not a project of LDtk but {format}; {fix}").into());
    }
    let text = file.text()?;
    let cause = match parse_json(&text) {
        Ok(project) => return Ok(project),
        Err(cause) => cause,
    };
    Err(match parse_json(&text) {
        Ok(Header { json_version }) if json_version.starts_with("0.") => format!(
            "LDtk {json_version} saved this project; open it in LDtk 1.0 or later, and save it"
        ),
        _ => format!("this project cannot be read: {cause}; mend that, or save it again in LDtk"),
    }
    .into())
}
