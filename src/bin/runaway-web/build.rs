//! Runs cargo, and learns from its messages where the parts of a game are.
//!
//! The loader and the page come from the very packages that the game was built with, so they match
//! it whichever version of this program is installed.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Result;

const TARGET: &str = "wasm32-unknown-unknown";

/// Settings of the release profile that make a small download. The environment's own come first.
const SMALL: [(&str, &str); 4] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z"),
    ("CARGO_PROFILE_RELEASE_LTO", "true"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
    ("CARGO_PROFILE_RELEASE_STRIP", "true"),
];

/// By default the linker pads every call's index to five bytes.
const SHORT_CALLS: &str = "target.wasm32-unknown-unknown.rustflags = \
    ['-Clink-arg=--compress-relocations', '-Clink-arg=--strip-debug']";

pub struct Game {
    pub wasm: PathBuf,
    /// The roots of the game's package, of `miniquad` and of `runaway-2d`.
    pub package: PathBuf,
    pub miniquad: PathBuf,
    pub runaway_2d: PathBuf,
}

impl Game {
    pub fn usual_out(&self) -> PathBuf {
        let target = self.wasm.ancestors().find(|folder| folder.ends_with(TARGET));
        let target = target.and_then(Path::parent).unwrap_or(Path::new("target"));
        target.join("web").join(self.wasm.file_stem().unwrap_or_default())
    }
}

pub fn build(arguments: &[String]) -> Result<Game> {
    check_target()?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--target", TARGET, "--message-format=json-render-diagnostics"]);
    if !arguments.iter().any(|argument| argument.starts_with("--profile")) {
        cargo.args(["--release", "--config", SHORT_CALLS]);
    }
    cargo.args(arguments).envs(SMALL.into_iter().filter(|(name, _)| env::var_os(name).is_none()));
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("cannot run cargo: {error}; put it on PATH"))?;
    if !output.status.success() {
        return Err("cargo could not build the game; see above".into());
    }
    find_game(&String::from_utf8_lossy(&output.stdout))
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

fn find_game(messages: &str) -> Result<Game> {
    let artifacts: Vec<Value> = messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["reason"] == "compiler-artifact")
        .collect();
    let root = |artifact: &Value| {
        Some(Path::new(artifact["manifest_path"].as_str()?).parent()?.to_owned())
    };
    let library = |name: &str| {
        let artifact = artifacts.iter().find(|artifact| artifact["target"]["name"] == name);
        artifact
            .and_then(root)
            .ok_or("this is no 2D game; depend on `runaway` with its feature `2d`")
    };
    let programs: Vec<_> = artifacts
        .iter()
        .filter_map(|artifact| Some((artifact["executable"].as_str()?, root(artifact)?)))
        .filter(|(wasm, _)| !wasm.ends_with("runaway-web.wasm"))
        .collect();
    let [(wasm, package)] = programs.as_slice() else {
        let count = programs.len();
        let fix = "choose one with `--bin NAME` or `--example NAME`";
        return Err(format!("cargo built {count} games; {fix}").into());
    };
    Ok(Game {
        wasm: wasm.into(),
        package: package.clone(),
        miniquad: library("miniquad")?,
        runaway_2d: library("runaway_2d")?,
    })
}
