//! Finds and reads asset files on a disk.
//!
//! Letter case must match on every system, so that a game made on one runs on the others.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use runaway::__private::game_folders;

use super::spelling::Spellings;

/// No asset file may be larger than this.
const MOST_BYTES: u64 = 1 << 30;

/// Tells one state of a file from another.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct Folders {
    /// They are searched in this order.
    roots: Vec<PathBuf>,
    spellings: Spellings,
}

impl Folders {
    /// `assets/` in each of the game's folders.
    pub fn usual() -> Folders {
        let roots = game_folders().iter().map(|folder| folder.join("assets")).collect();
        Folders { roots, spellings: Spellings::default() }
    }

    pub fn only(folder: PathBuf) -> Folders {
        Folders { roots: vec![folder], spellings: Spellings::default() }
    }

    /// A file on a disk is never waited for.
    pub fn has_arrived(&mut self, _: &str) -> bool {
        true
    }

    pub fn forget_arrivals(&mut self) {}

    pub fn stamp(&self, path: &str) -> Stamp {
        let file = self.roots.iter().find_map(|folder| fs::metadata(folder.join(path)).ok())?;
        Some((file.modified().ok()?, file.len()))
    }

    /// The names in the folder of a file, in order.
    pub fn names_beside(&self, path: &str) -> Result<Vec<String>, String> {
        let file = self.roots.iter().map(|folder| folder.join(path)).find(|file| file.is_file());
        let folder = file.as_deref().and_then(Path::parent).ok_or("there is no such file")?;
        let failure = |error| format!("cannot list {}: {error}", folder.display());
        let mut names = Vec::new();
        for entry in fs::read_dir(folder).map_err(failure)? {
            names.extend(entry.map_err(failure)?.file_name().into_string());
        }
        names.sort();
        Ok(names)
    }

    /// The bytes and where they were, or what went wrong.
    pub fn read(&mut self, path: &str) -> Result<(Vec<u8>, String), String> {
        let mut near_miss = None;
        for folder in &self.roots {
            let file = folder.join(path);
            if let Some(on_disk) = self.spellings.other_spelling(folder, path) {
                near_miss.get_or_insert(on_disk);
            } else if let Ok(found) = fs::metadata(&file) {
                let place = file.display().to_string();
                if found.len() > MOST_BYTES {
                    return Err(format!("{place} is larger than the limit of 1 GiB"));
                }
                return match fs::read(&file) {
                    Ok(bytes) => Ok((bytes, place)),
                    Err(error) => Err(format!("cannot read {place}: {error}")),
                };
            }
        }
        let tried: Vec<_> =
            self.roots.iter().map(|folder| folder.join(path).display().to_string()).collect();
        let problem = match near_miss {
            Some(on_disk) => format!("the file is named `{on_disk}`, and letter case must match"),
            None => "there is no such file".into(),
        };
        Err(format!("{problem}; tried {}", tried.join(", ")))
    }
}
