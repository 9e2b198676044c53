//! Checks a folder of levels, for a game's own tests.

use std::path::{Path, PathBuf};

use super::error::{LoadError, LoadErrors};
use super::load::read_text;
use super::stage::stage;
use crate::sort;
use crate::world::World;

const MAX_ERRORS_IN_A_FILE: usize = 100;

impl World {
    /// Checks that every `.ron` file in a folder and its subfolders would load into this world,
    /// with its types and prefabs. It changes nothing, and returns the number of files.
    ///
    /// ```no_run
    /// # use runaway::prelude::*;
    /// let mut world = World::new();
    /// world.load_file("assets/prefabs.ron").unwrap();
    /// assert_eq!(world.check_levels("assets/levels").unwrap(), 50);
    /// ```
    ///
    /// # Errors
    /// If a file has mistakes, or the folder cannot be read or has no `.ron` file. The errors are
    /// the first one of each entity, prefab and resource, up to 100 for each file.
    pub fn check_levels(&self, folder: impl AsRef<Path>) -> Result<usize, LoadErrors> {
        let folder = folder.as_ref();
        let mut files = Vec::new();
        let mut errors = Vec::new();
        if let Err(error) = find_levels(folder, &mut files) {
            errors.push(
                LoadError::new(format_args!("cannot list the folder: {error}"))
                    .in_file(Some(folder)),
            );
        } else if files.is_empty() {
            errors.push(LoadError::new("the folder has no `.ron` file").in_file(Some(folder)));
        }
        sort::sort(&mut files);
        for file in &files {
            let staged = read_text(file)
                .map_err(|error| vec![error])
                .and_then(|text| stage(self, &text, MAX_ERRORS_IN_A_FILE));
            if let Err(found) = staged {
                errors.extend(found.into_iter().map(|error| error.in_file(Some(file))));
            }
        }
        if errors.is_empty() { Ok(files.len()) } else { Err(LoadErrors { errors }) }
    }
}

fn find_levels(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        // Editors and file managers leave hidden files behind that have the same extension.
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type()?.is_dir() {
            find_levels(&entry.path(), files)?;
        } else if entry
            .path()
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        {
            files.push(entry.path());
        }
    }
    Ok(())
}
