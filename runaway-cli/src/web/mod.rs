//! Builds a game into a folder of static files for the web, and serves that folder if asked to.

mod build;
mod dependencies;
mod options;
mod serve;
mod site;

use std::ffi::OsString;
use std::path::Path;

use pico_args::Arguments;

use self::options::{Options, USAGE};
use crate::Result;

pub fn run(arguments: Vec<OsString>) -> Result {
    let mut arguments = Arguments::from_vec(arguments);
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    let options = Options::parse(arguments)?;
    let game = build::build(&options.for_cargo)?;
    let out = options.out.unwrap_or_else(|| game.default_out());
    site::write(&game, &out)?;
    let megabytes = std::fs::metadata(&game.wasm)?.len() as f64 / 1e6;
    println!("Wrote {} ({megabytes:.2} MB of wasm)", out.display());
    if let Some(port) = options.port {
        serve::serve(out, port)?;
    }
    Ok(())
}

/// Builds a game, and writes its site into an empty folder.
pub fn build_into(for_cargo: &[OsString], out: &Path) -> Result<build::Game> {
    let game = build::build(for_cargo)?;
    site::write(&game, out)?;
    Ok(game)
}
