//! Loads the levels that a project keeps in files of their own.
//!
//! Such a file is only parsed, and never leads to another, so no chain of files can loop.

use super::json::{LevelWorld, SharedLevel};
use crate::assets::{Asset, AssetFile, Handle, parse_json};
use crate::base::Set;

const FIX: &str = "save the project again in LDtk, and keep its folder of levels beside it";

impl Asset for SharedLevel {
    fn load(file: &mut AssetFile) -> runaway::Result<SharedLevel> {
        let level: SharedLevel = parse_json(&file.text()?)?;
        if level.0.layer_instances.is_none() {
            return Err("it has no `layerInstances`, and cannot leave them to another file".into());
        }
        Ok(level)
    }
}

/// Puts each level that has a file in the place of its summary.
pub(super) fn load(file: &mut AssetFile, worlds: &mut [LevelWorld]) -> runaway::Result {
    // All are asked for before any is missed, so that a browser fetches them side by side.
    let mut wanted = Vec::new();
    for level in worlds.iter_mut().flat_map(|world| &mut world.levels) {
        match (&level.0.layer_instances, &level.0.external_rel_path) {
            (Some(_), _) => {}
            (None, Some(path)) => wanted.push((file.load_beside(path), level)),
            (None, None) => {
                let name = &level.0.identifier;
                return Err(format!("level `{name}` has neither layers nor a file; {FIX}").into());
            }
        }
    }
    let mut paths = Set::default();
    for (handle, level) in wanted {
        let (name, path) = (&level.0.identifier, handle.path());
        let loaded = if path == file.path() {
            Err("that is the project itself")
        } else if paths.insert(path) {
            loaded(file, handle)
        } else {
            Err("so is another level")
        };
        let fail = |problem| format!("level `{name}` is in `{path}`: {problem}; {FIX}");
        *level = loaded.map_err(fail)?.clone();
    }
    Ok(())
}

fn loaded<'a>(
    file: &'a AssetFile,
    handle: Handle<SharedLevel>,
) -> Result<&'a SharedLevel, &'a str> {
    // A file that has been broken keeps its old value, so the error comes first.
    match file.assets().errors().iter().find(|error| error.path == handle.path()) {
        Some(error) => Err(&error.problem),
        None => file.assets().get(handle).ok_or("it has not arrived"),
    }
}
