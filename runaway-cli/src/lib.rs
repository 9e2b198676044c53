//! The commands of the program `runaway`. This library is no public API.

mod assets;
mod cargo;
mod dev;
mod new;
mod package;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Subcommand {
    name: &'static str,
    summary: &'static str,
    run: fn(Vec<OsString>) -> Result,
}

const SUBCOMMANDS: &[Subcommand] = &[
    Subcommand { name: "new", summary: "Make a small game to start from", run: new::run },
    Subcommand {
        name: "dev",
        summary: "Run a game, and after each edit bring it back to where it was",
        run: dev::run,
    },
    Subcommand { name: "web", summary: "Build a game for the web, and serve it", run: web::run },
    Subcommand {
        name: "package",
        summary: "Make the zip that a player downloads",
        run: package::run,
    },
];

/// Runs the command that the first argument names.
pub fn main(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut arguments: impl Iterator<Item = OsString>) -> Result {
    match &*arguments.next().unwrap_or("--help".into()).to_string_lossy() {
        "help" | "-h" | "--help" => println!("{}", usage()),
        "-V" | "--version" => println!("runaway {}", env!("CARGO_PKG_VERSION")),
        name => match SUBCOMMANDS.iter().find(|command| command.name == name) {
            Some(command) => (command.run)(arguments.collect())?,
            None => return Err(format!("there is no command `{name}`\n\n{}", usage()).into()),
        },
    }
    Ok(())
}

fn usage() -> String {
    let line = |command: &Subcommand| format!("  {:<9}{}\n", command.name, command.summary);
    let lines: String = SUBCOMMANDS.iter().map(line).collect();
    format!(
        "Usage: runaway COMMAND [OPTIONS]\n\n{lines}\n`runaway COMMAND --help` lists a command's options."
    )
}
