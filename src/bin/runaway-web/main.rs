//! Builds a game into a folder of static files for the web, and serves that folder if asked to.

mod build;
mod serve;
mod site;

use std::path::PathBuf;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Builds a Runaway game into a folder of static files for the web.

Usage: runaway-web [OPTIONS] [OPTIONS OF CARGO BUILD]

  --out FOLDER  Where the files go [default: target/web/NAME]
  --serve       Then serve them, to this computer only
  --port PORT   Serve on this port, or on any free one for 0 [default: 8000]
  -h, --help    Print this

All else goes to `cargo build`: --example NAME, --bin NAME, --package NAME, --features LIST.";

#[derive(Default)]
struct Options {
    out: Option<PathBuf>,
    port: Option<u16>,
    for_cargo: Vec<String>,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options> {
        let mut options = Options::default();
        while let Some(argument) = arguments.next() {
            let (name, joined) = argument.split_once('=').unzip();
            let mut value = || joined.map(String::from).or_else(|| arguments.next());
            match name.unwrap_or(&argument) {
                "--out" => options.out = Some(value().ok_or("`--out` needs a folder")?.into()),
                "--serve" => options.port = options.port.or(Some(8000)),
                "--port" => {
                    let port = value().and_then(|port| port.parse().ok());
                    options.port = Some(port.ok_or("`--port` needs a number from 0 to 65535")?);
                }
                "--release" | "-r" => {}
                _ => options.for_cargo.push(argument),
            }
        }
        Ok(options)
    }
}

fn run() -> Result {
    let options = Options::parse(std::env::args().skip(1))?;
    if options.for_cargo.iter().any(|argument| argument == "-h" || argument == "--help") {
        println!("{USAGE}");
        return Ok(());
    }
    let game = build::build(&options.for_cargo)?;
    let out = options.out.unwrap_or_else(|| game.usual_out());
    site::write(&game, &out)?;
    let size = std::fs::metadata(&game.wasm)?.len() as f64 / 1e6;
    println!("Wrote {} ({size:.2} MB of wasm)", out.display());
    options.port.map_or(Ok(()), |port| serve::serve(&out, port))
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}
