//! Where a new game gets Runaway from.

use std::path::{Path, PathBuf};
use std::{env, fs};

use pico_args::Arguments;

use crate::Result;

pub struct Source {
    /// The dependency's key in Cargo.toml, such as `git = ".."`.
    pub key: String,
    pub checkout: Option<PathBuf>,
}

impl Source {
    pub fn choose(arguments: &mut Arguments) -> Result<Source> {
        let path: Option<PathBuf> =
            arguments.opt_value_from_str("--path").map_err(|_| "`--path` needs a folder")?;
        let url: Option<String> =
            arguments.opt_value_from_str("--git").map_err(|_| "`--git` needs a URL")?;
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).parent().filter(|it| is_checkout(it));
        match (path, url, installed_url()) {
            (Some(_), Some(_), _) => Err("give `--path` or `--git`, and not both".into()),
            (Some(path), ..) => Source::folder(&path),
            (_, Some(url), _) | (.., Some(url)) => {
                Ok(Source { key: key("git", &url), checkout: built_in.map(Path::to_owned) })
            }
            _ => match built_in {
                Some(checkout) => Source::folder(checkout),
                None => {
                    Ok(Source { key: key("version", env!("CARGO_PKG_VERSION")), checkout: None })
                }
            },
        }
    }

    fn folder(path: &Path) -> Result<Source> {
        if !is_checkout(path) {
            return Err(format!(
                "{} is no checkout of Runaway; it has no `runaway-core`",
                path.display()
            )
            .into());
        }
        let checkout = std::path::absolute(path)?;
        let text = checkout.to_str().ok_or("Cargo needs a path that is valid Unicode")?;
        Ok(Source { key: key("path", text), checkout: Some(checkout) })
    }
}

fn is_checkout(folder: &Path) -> bool {
    folder.join("runaway-core/Cargo.toml").is_file()
}

/// TOML reads a string of JSON.
fn key(name: &str, value: &str) -> String {
    format!("{name} = {}", serde_json::Value::from(value))
}

/// The URL from which `cargo install --git` made this program. Cargo lists what it has installed beside `bin`,
/// under keys such as `runaway-cli 0.1.0 (git+URL?branch=main#COMMIT)`.
fn installed_url() -> Option<String> {
    let list = fs::read(env::current_exe().ok()?.parent()?.with_file_name(".crates2.json")).ok()?;
    let list: serde_json::Value = serde_json::from_slice(&list).ok()?;
    let own = list["installs"].as_object()?.keys().find(|key| key.starts_with("runaway-cli "))?;
    Some(own.split_once(" (git+")?.1.split(['?', '#']).next()?.to_owned())
}
