//! Knows which files a build depends on, and sees when one is saved.
//!
//! It asks for their times again and again, which works on every file system and with editors that save by
//! renaming.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use crate::cargo::Build;

/// Cargo reads these in a package's folder and in those above it.
const SETTINGS: [&str; 3] = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"];

/// An editor may save in several steps, so the files must stay the same for this long.
const SETTLING: Duration = Duration::from_millis(20);

/// When a file was written, and its length.
pub type Stamp = (SystemTime, u64);

pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The files at one time. Those that are asked for by name and do not exist have no stamp.
pub struct Look {
    time: SystemTime,
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
}

#[derive(Default)]
pub struct Sources {
    /// What the last build that succeeded has read. A build script can name whole folders.
    read: Vec<PathBuf>,
    packages: BTreeSet<PathBuf>,
    /// A build that fails does not list what it read or missed, so then any Rust file of the packages counts.
    has_failed: bool,
    built: BTreeMap<PathBuf, Option<Stamp>>,
}

impl Sources {
    pub fn is_empty(&self) -> bool {
        self.packages.is_empty()
    }

    pub fn look(&self) -> Look {
        let time = SystemTime::now();
        let mut stamps = BTreeMap::new();
        let mut note = |path: PathBuf| _ = stamps.entry(path).or_insert_with_key(|it| stamp(it));
        for path in &self.read {
            if path.is_dir() { walk(path, &mut note) } else { note(path.clone()) }
        }
        for package in &self.packages {
            for folder in package.ancestors() {
                SETTINGS.iter().for_each(|name| note(folder.join(name)));
            }
            if self.has_failed {
                walk(package, &mut |path| {
                    if path.extension().is_some_and(|it| it == "rs" || it == "toml") {
                        note(path);
                    }
                });
            }
        }
        Look { time, stamps }
    }

    /// Watches the files of this build from now on, and says whether any was saved while it ran.
    pub fn follow(&mut self, build: &Build, before: &Look) -> bool {
        let list = build.program.as_ref().ok().map(|program| program.path.with_extension("d"));
        let list = list.and_then(|list| fs::read_to_string(list).ok());
        self.has_failed = list.is_none();
        if let Some(list) = list {
            self.read = files_in(&list);
            self.read.retain(|file| !build.generated.iter().any(|it| file.starts_with(it)));
            self.packages.clear();
        }
        self.packages.extend(build.packages.iter().cloned());
        let now = self.look();
        self.built = now.stamps;
        self.built.iter().any(|(path, stamp)| match before.stamps.get(path) {
            Some(earlier) => earlier != stamp,
            None => stamp.is_some_and(|(written, _)| (before.time..=now.time).contains(&written)),
        })
    }

    pub fn have_changed(&self) -> bool {
        let mut stamps = self.look().stamps;
        if stamps == self.built {
            return false;
        }
        loop {
            thread::sleep(SETTLING);
            if std::mem::replace(&mut stamps, self.look().stamps) == stamps {
                return true;
            }
        }
    }
}

/// Visits the files under a folder, except hidden ones and those that a tool has made.
fn walk(folder: &Path, visit: &mut impl FnMut(PathBuf)) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".") || name == "node_modules" {
            continue;
        }
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            visit(path);
        } else if name != "target" && !path.join("CACHEDIR.TAG").exists() {
            walk(&path, visit);
        }
    }
}

/// Reads the list that cargo writes beside a program. It is one rule for `make`, with `\ ` for a path's spaces.
fn files_in(list: &str) -> Vec<PathBuf> {
    let rule = list.replace("\\ ", "\0");
    let files = rule.trim_end().split(' ').skip(1);
    files.map(|file| file.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_from_windows_keeps_its_drives_and_spaces() {
        let list = "C:\\My\\ games\\a.exe: C:\\My\\ games\\main.rs D:\\lib.rs\r\n";
        assert_eq!(files_in(list), [r"C:\My games\main.rs", r"D:\lib.rs"].map(PathBuf::from));
    }
}
