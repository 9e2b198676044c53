//! The names of a new game, which come from its folder's.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use crate::Result;

/// Cargo refuses these for a program, or they are packages that the game depends on.
const TAKEN: [&str; 12] = [
    "build",
    "core",
    "deps",
    "examples",
    "incremental",
    "runaway",
    "runaway-2d",
    "runaway-core",
    "runaway-macros",
    "serde",
    "std",
    "test",
];

pub struct Name {
    pub package: String,
    /// For the window: `star-fall` is "Star Fall".
    pub title: String,
    /// For saves. Its end is random, since two people's games may have one name.
    pub id: String,
}

impl Name {
    /// The names go into code and TOML as they are, so they hold nothing that would need escaping.
    pub fn of_folder(folder: &Path) -> Result<Name> {
        let given = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_separator = |letter: char| matches!(letter, '-' | '_' | ' ');
        if !given.starts_with(|first: char| first.is_ascii_alphabetic())
            || !given.chars().all(|letter| letter.is_ascii_alphanumeric() || is_separator(letter))
        {
            return Err(format!(
                "{given:?} cannot be a game's name; start with a letter, and use only a to z, digits, \
                 `-` and `_`. The title in `src/main.rs` can be anything"
            )
            .into());
        }
        let package = given.to_lowercase().replace(' ', "-");
        if TAKEN.contains(&&*package.replace('_', "-")) {
            return Err(
                format!("Cargo or Runaway needs the name `{package}`; choose another").into()
            );
        }
        let words = given.split(is_separator).filter(|word| !word.is_empty());
        let words: Vec<_> = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let id = format!("{package}-{:08x}", RandomState::new().hash_one(&package) as u32);
        Ok(Name { package, title: words.join(" "), id })
    }
}
