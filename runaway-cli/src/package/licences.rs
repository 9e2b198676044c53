//! Gathers the licences of the libraries in a game into one text.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use spdx::{Expression, ParseMode};

use super::Built;
use crate::{Result, cargo};

const INTRODUCTION: &str = "\
This game is made with the libraries below, and with Rust's standard library (MIT OR Apache-2.0).
A few of them only helped to build it. The source of each is at the address under its name, as
the Mozilla Public License requires for those that have it. The texts of the licences follow the list.
";

const RULE: &str =
    "--------------------------------------------------------------------------------";

/// A file or a folder of licences has a name that starts with one of these.
const FILE_NAMES: [&str; 6] = ["licen", "unlicen", "copying", "copyright", "notice", "ofl"];

pub fn text(game: &Built) -> Result<String> {
    let libraries = game
        .artifacts
        .iter()
        .filter(|it| !it.target.is_proc_macro() && !it.target.is_custom_build());
    let manifests: BTreeSet<_> = libraries.map(|artifact| &artifact.manifest_path).collect();
    let mut packages = Vec::new();
    for manifest in manifests {
        packages.push(cargo::package_at(manifest.as_std_path())?);
    }
    // A game's own package is listed only if it is a library too, as `runaway` is for its examples.
    packages.retain(|package| package.id != game.package.id || package.license.is_some());
    packages.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));

    let mut list = String::new();
    let mut owners_of_texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in &packages {
        let title = format!("{} {}", package.name, package.version);
        list += &format!("\n{title}: {}\n", package.license.as_deref().unwrap_or("see below"));
        for line in [package.authors.join(", "), source_of(package, game)] {
            if !line.is_empty() {
                list += &format!("    {line}\n");
            }
        }
        let texts = texts_of(package)?;
        if texts.is_empty() {
            eprintln!(
                "warning: `{title}` states no licence; make sure that you may give it to players"
            );
        }
        for text in texts {
            owners_of_texts.entry(text).or_default().push(title.clone());
        }
    }
    let texts = owners_of_texts
        .iter()
        .map(|(text, owners)| format!("\n{RULE}\n{}\n{RULE}\n\n{text}\n", owners.join(", ")));
    Ok([INTRODUCTION.into(), list].into_iter().chain(texts).collect())
}

fn source_of(package: &Package, game: &Built) -> String {
    let mut artifacts =
        game.artifacts.iter().filter(|it| it.manifest_path == package.manifest_path);
    if artifacts.any(|artifact| {
        artifact
            .package_id
            .repr
            .starts_with("registry+https://github.com/rust-lang/crates.io-index")
    }) {
        format!("https://crates.io/crates/{}/{}", package.name, package.version)
    } else {
        package.repository.clone().unwrap_or_default()
    }
}

/// A package that brings no file of its own gets the usual texts of the licences that it names.
fn texts_of(package: &Package) -> Result<BTreeSet<String>> {
    let root = package.manifest_path.as_std_path().parent().unwrap_or(Path::new("."));
    let mut files = licence_files(root, false);
    // That of Runaway's built-in font is there.
    files.extend(licence_files(&root.join("font"), false));
    files.extend(package.license_file().map(PathBuf::from));
    let mut texts = BTreeSet::new();
    for file in files {
        let bytes =
            fs::read(&file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
        texts.insert(String::from_utf8_lossy(&bytes).replace('\r', "").trim_end().to_owned());
    }
    if texts.is_empty()
        && let Some(Ok(named)) =
            package.license.as_ref().map(|it| Expression::parse_mode(it, ParseMode::LAX))
    {
        let ids = named.requirements().filter_map(|requirement| requirement.req.license.id());
        texts.extend(ids.map(|id| id.text().trim_end().to_owned()));
    }
    Ok(texts)
}

fn licence_files(folder: &Path, takes_all: bool) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        let is_licence = takes_all
            || (FILE_NAMES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".rs"));
        if is_licence && path.is_file() {
            files.push(path);
        } else if is_licence && !takes_all {
            files.extend(licence_files(&path, true));
        }
    }
    files
}
