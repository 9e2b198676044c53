//! Runs cargo, and learns from its messages where the parts of a game are.
//!
//! The loader and the page come from the very packages that the game was built with, so they match
//! it whichever version of this program is installed.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Artifact, Message};

use super::dependencies::{Dependencies, RANDOM_FROM_THE_PAGE};
use crate::Result;

const TARGET: &str = "wasm32-unknown-unknown";

/// Settings of the release profile that make a small download. The user's environment overrides them.
const SMALL: [(&str, &str); 4] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z"),
    ("CARGO_PROFILE_RELEASE_LTO", "true"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
    ("CARGO_PROFILE_RELEASE_STRIP", "true"),
];

/// Makes the wasm smaller: by default the linker pads every call's index to five bytes.
const SHORT_CALLS: &str = "target.wasm32-unknown-unknown.rustflags = \
    ['-Clink-arg=--compress-relocations', '-Clink-arg=--strip-debug']";

pub struct Game {
    pub wasm: PathBuf,
    /// The roots of the game's package, of `miniquad` and of `runaway-2d`.
    pub package: PathBuf,
    pub miniquad: PathBuf,
    pub runaway_2d: PathBuf,
    pub artifacts: Vec<Artifact>,
}

impl Game {
    /// `web/NAME` in the target folder that the game was built in.
    pub fn default_out(&self) -> PathBuf {
        let target = self.wasm.ancestors().find(|folder| folder.ends_with(TARGET));
        let target = target.and_then(Path::parent).unwrap_or(Path::new("target"));
        target.join("web").join(self.wasm.file_stem().unwrap_or_default())
    }
}

pub fn build(arguments: &[OsString]) -> Result<Game> {
    check_target()?;
    let dependencies = Dependencies::list(TARGET, arguments);
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--target", TARGET, "--message-format=json-render-diagnostics"]);
    if !arguments.iter().any(|argument| argument.to_string_lossy().starts_with("--profile")) {
        cargo.args(["--release", "--config", SHORT_CALLS]);
    }
    if dependencies.has_getrandom() {
        cargo.args(["--config", RANDOM_FROM_THE_PAGE]);
    }
    cargo.args(arguments);
    for (name, value) in SMALL {
        if env::var_os(name).is_none() {
            cargo.env(name, value);
        }
    }
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run cargo: {error}; put it on PATH"))?;
    if !output.status.success() {
        let advice = dependencies.advice();
        return Err(format!("cargo could not build the game; see above{advice}").into());
    }
    let game = find_game(&output.stdout)?;
    // If it cannot be read, copying it says so.
    dependencies.check(&std::fs::read(&game.wasm).unwrap_or_default())?;
    Ok(game)
}

fn check_target() -> Result {
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--print", "target-libdir", "--target", TARGET])
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot run rustc: {error}; put it on PATH"))?;
    if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(format!("this Rust cannot build for the web yet; run `rustup target add {TARGET}`").into())
}

fn find_game(messages: &[u8]) -> Result<Game> {
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(messages) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.push(artifact);
        }
    }
    let programs: Vec<_> = artifacts
        .iter()
        // The package `runaway` has a program of this name, which is not a game.
        .filter(|artifact| artifact.target.name != "runaway-web")
        .filter_map(|artifact| Some((artifact, artifact.executable.as_ref()?)))
        .collect();
    let [(game, wasm)] = programs[..] else {
        let count = programs.len();
        let fix = "choose one with `--bin NAME` or `--example NAME`";
        return Err(format!("cargo built {count} games; {fix}").into());
    };
    let library_root = |name: &str| {
        let library = artifacts.iter().find(|artifact| artifact.target.name == name);
        library
            .map(package_root)
            .ok_or("this is no 2D game; depend on `runaway` with its feature `2d`")
    };
    Ok(Game {
        wasm: wasm.into(),
        package: package_root(game),
        miniquad: library_root("miniquad")?,
        runaway_2d: library_root("runaway_2d")?,
        artifacts,
    })
}

fn package_root(artifact: &Artifact) -> PathBuf {
    let mut path = PathBuf::from(&artifact.manifest_path);
    path.pop();
    path
}
