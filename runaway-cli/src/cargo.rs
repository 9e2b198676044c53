//! Runs cargo, and learns from its messages what was built, and from which packages.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{BufReader, IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Artifact, Message, MetadataCommand, Package, PackageId, Target};

use crate::Result;

pub struct Build {
    pub program: std::result::Result<Program, Failure>,
    /// The roots of the packages on this computer that cargo reached.
    pub packages: BTreeSet<PathBuf>,
    /// The folders that build scripts write to.
    pub generated: Vec<PathBuf>,
    pub artifacts: Vec<Artifact>,
}

pub enum Failure {
    /// Cargo has printed the errors.
    Code,
    /// It is not clear which program to run.
    Choice(String),
}

pub struct Program {
    pub path: PathBuf,
    /// The root of its package.
    pub package: PathBuf,
    /// Whether it heeds `RUNAWAY_CONTINUE`.
    pub has_debug_tools: bool,
}

pub fn build(arguments: &[OsString]) -> Result<Build> {
    let format = if stderr().is_terminal() { "json-diagnostic-rendered-ansi" } else { "json" };
    let mut cargo = Command::new("cargo")
        .args(["build", "--message-format", format])
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot run cargo: {error}; put it on PATH"))?;
    let (mut artifacts, mut packages, mut generated) = (Vec::new(), BTreeSet::new(), Vec::new());
    for message in Message::parse_stream(BufReader::new(cargo.stdout.take().expect("it is piped")))
    {
        match message? {
            Message::CompilerArtifact(artifact) => {
                packages.extend(local_root(&artifact.package_id, &artifact.target));
                artifacts.push(artifact);
            }
            Message::CompilerMessage(message) => {
                packages.extend(local_root(&message.package_id, &message.target));
                eprint!("{}", message.message.rendered.unwrap_or_default());
            }
            Message::BuildScriptExecuted(script) => generated.push(script.out_dir.into()),
            Message::TextLine(line) => println!("{line}"),
            _ => {}
        }
    }
    let program = if cargo.wait()?.success() { choose(&artifacts) } else { Err(Failure::Code) };
    Ok(Build { program, packages, generated, artifacts })
}

fn local_root(package: &PackageId, target: &Target) -> Option<PathBuf> {
    let mut folders = target.src_path.as_std_path().ancestors();
    let root = folders.find(|folder| folder.join("Cargo.toml").is_file())?;
    package.repr.starts_with("path+").then(|| root.into())
}

fn choose(artifacts: &[Artifact]) -> std::result::Result<Program, Failure> {
    let mut programs: Vec<_> = artifacts
        .iter()
        // The package `runaway` has a program of this name, which is not a game.
        .filter(|artifact| artifact.target.name != "runaway-web")
        .filter_map(|artifact| Some((artifact, artifact.executable.as_ref()?)))
        .collect();
    let count = programs.len();
    if count > 1 {
        programs.retain(|(artifact, _)| is_run_by_default(artifact));
    }
    let [(game, path)] = programs[..] else {
        let fix = "choose one with `--bin NAME` or `--example NAME`";
        return Err(Failure::Choice(format!("cargo built {count} games; {fix}")));
    };
    let engine = artifacts.iter().find(|artifact| artifact.target.name == "runaway_2d");
    Ok(Program {
        path: path.into(),
        package: game.manifest_path.as_std_path().parent().unwrap_or(Path::new(".")).into(),
        has_debug_tools: engine.is_none_or(|engine| {
            engine.profile.debug_assertions || engine.features.iter().any(|it| it == "debug-tools")
        }),
    })
}

fn is_run_by_default(program: &Artifact) -> bool {
    let package = package_at(program.manifest_path.as_std_path());
    package.is_ok_and(|package| package.default_run.as_ref() == Some(&program.target.name))
}

/// What a manifest says of its package, with what it inherits from its workspace.
pub fn package_at(manifest: &Path) -> Result<Package> {
    let packages = MetadataCommand::new().manifest_path(manifest).no_deps().exec()?.packages;
    let own = packages.into_iter().find(|package| package.manifest_path == manifest);
    Ok(own.ok_or_else(|| format!("{} has no package", manifest.display()))?)
}

pub fn target_folder(manifest: &Path) -> Result<PathBuf> {
    Ok(MetadataCommand::new().manifest_path(manifest).no_deps().exec()?.target_directory.into())
}
