//! Builds and starts the real `runaway-web`, from `runaway-cli` in the same checkout.
//!
//! Cargo gives a program the dependencies of its whole package, so any that this one had would be
//! built by every game. It therefore uses only the standard library.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

fn build_cli() -> Result<PathBuf, Box<dyn Error>> {
    let package = Path::new(CHECKOUT).join("runaway-cli");
    if !package.is_dir() {
        let fix =
            "in a checkout of Runaway, run `cargo install --force --locked --path runaway-cli`";
        return Err(format!("{} does not exist; {fix}", package.display()).into());
    }
    // Not the usual target folder, where this program has the same name.
    let target = Path::new(CHECKOUT).join("target/cli");
    let program = target.join("debug/runaway-web").with_extension(env::consts::EXE_EXTENSION);
    if !program.exists() {
        eprintln!("Building runaway-cli, which is needed only once");
    }
    let status = Command::new("cargo")
        .args(["build", "--quiet", "--locked", "--bin", "runaway-web", "--target-dir"])
        .arg(&target)
        // The game's own Cargo settings, such as its target, are not meant for this build.
        .current_dir(&package)
        .env_remove("CARGO_BUILD_TARGET")
        .status()
        .map_err(|error| format!("cannot run cargo: {error}; put it on PATH"))?;
    if !status.success() {
        return Err("cargo could not build runaway-cli; see above".into());
    }
    Ok(program)
}

/// Replaces this process, so that ending it also ends the server.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> std::io::Result<ExitCode> {
    Ok(if command.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let program = build_cli()?;
    hand_over(Command::new(&program).args(env::args_os().skip(1)))
        .map_err(|error| format!("cannot run {}: {error}", program.display()).into())
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}
