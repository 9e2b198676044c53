//! Finds out whether a path has the letter case of the file on the disk.
//!
//! Only a folder's listing tells that on every system. Listings are kept until their folder changes,
//! since making one for each file would take quadratic time.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::Map;

#[derive(Default)]
pub(super) struct Spellings {
    listings: Map<PathBuf, Listing>,
    #[cfg(test)]
    listings_made: usize,
}

#[derive(Default)]
struct Listing {
    folder_modified: Option<SystemTime>,
    /// The names in the folder, by their lower-case form.
    names: Map<String, Vec<String>>,
}

impl Spellings {
    /// The path of a file under `root` that differs from `path` only in letter case, unless `path`
    /// itself is right.
    pub fn other_spelling(&mut self, root: &Path, path: &str) -> Option<String> {
        // A file system that tells the two apart has done the check itself.
        if root.join(path).exists() && !root.join(with_case_swapped(path)).exists() {
            return None;
        }
        let mut folder = root.to_owned();
        let mut parts = Vec::new();
        for part in path.split('/') {
            let names = self.listing(&folder)?.names.get(&part.to_lowercase())?;
            let name = names.iter().find(|&name| name == part).or(names.first())?;
            folder.push(name);
            parts.push(name.clone());
        }
        Some(parts.join("/")).filter(|on_disk| on_disk != path)
    }

    fn listing(&mut self, folder: &Path) -> Option<&Listing> {
        let modified = fs::metadata(folder).ok()?.modified().ok();
        let listing = self.listings.entry(folder.to_owned()).or_default();
        if modified.is_none() || listing.folder_modified != modified {
            listing.names.clear();
            for entry in fs::read_dir(folder).ok()?.flatten() {
                if let Ok(name) = entry.file_name().into_string() {
                    listing.names.entry(name.to_lowercase()).or_default().push(name);
                }
            }
            listing.folder_modified = modified;
            #[cfg(test)]
            {
                self.listings_made += 1;
            }
        }
        Some(listing)
    }
}

fn with_case_swapped(path: &str) -> String {
    let swap = |letter: char| {
        if letter.is_ascii_lowercase() {
            letter.to_ascii_uppercase()
        } else {
            letter.to_ascii_lowercase()
        }
    };
    path.chars().map(swap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_listed_once_for_all_its_right_wrong_and_missing_names() {
        let root = std::env::temp_dir().join(format!("runaway-spelling-{}", std::process::id()));
        fs::create_dir_all(root.join("art")).unwrap();
        for number in 0..100 {
            fs::write(root.join(format!("art/Hero{number}")), "").unwrap();
        }
        let mut spellings = Spellings::default();
        for number in 0..100 {
            let right = format!("art/Hero{number}");
            assert_eq!(spellings.other_spelling(&root, &right), None);
            assert_eq!(spellings.other_spelling(&root, &right.to_lowercase()), Some(right));
            assert_eq!(spellings.other_spelling(&root, &format!("art/absent{number}")), None);
        }
        fs::remove_dir_all(root).unwrap();
        assert_eq!(spellings.listings_made, 2, "one is of the root, and one of `art`");
    }
}
