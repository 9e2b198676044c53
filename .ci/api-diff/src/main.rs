//! Compares two folders of rustdoc's JSON, and fails if a program written for the first could break.

mod names;
mod signatures;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use rustdoc_types::ItemKind;

use crate::names::Name;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// One crate, as rustdoc describes it.
struct Documented {
    file: PathBuf,
    json: rustdoc_types::Crate,
}

struct Api {
    names: HashSet<Name>,
    signatures: HashSet<String>,
}

impl Api {
    fn read(folder: &Path) -> Result<Api> {
        let mut crates = Vec::new();
        for entry in fs::read_dir(folder)? {
            let file = entry?.path();
            let json = serde_json::from_slice(&fs::read(&file)?)?;
            crates.push(Documented { file, json });
        }
        let mut signatures = HashSet::new();
        for documented in &crates {
            signatures.extend(signatures::list(documented)?);
        }
        Ok(Api { names: names::list(&crates)?, signatures })
    }
}

/// Whether a new name could clash with a user's own, through a glob import.
fn may_clash(name: &Name) -> bool {
    match name.module.as_str() {
        "runaway::prelude" => true,
        "runaway" => name.kind != ItemKind::Module,
        _ => false,
    }
}

fn main() -> Result<ExitCode> {
    let folders: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [released, current] = folders.as_slice() else {
        return Err("usage: api-diff RELEASED_FOLDER CURRENT_FOLDER".into());
    };
    let released = Api::read(released)?;
    let current = Api::read(current)?;

    let mut faults = Vec::new();
    for name in released.names.difference(&current.names) {
        faults.push(format!("lost the name {name}"));
    }
    for name in current.names.difference(&released.names).filter(|name| may_clash(name)) {
        faults.push(format!("gained the name {name}; put it in a topic module instead"));
    }
    for signature in released.signatures.difference(&current.signatures) {
        faults.push(format!("lost or changed `{signature}`"));
    }

    if faults.is_empty() {
        println!(
            "Kept {} names and {} signatures",
            released.names.len(),
            released.signatures.len()
        );
        return Ok(ExitCode::SUCCESS);
    }
    faults.sort();
    for fault in faults {
        eprintln!("error: {fault}");
    }
    Ok(ExitCode::FAILURE)
}
