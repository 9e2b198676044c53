//! Splits the command line into this program's options and those for `cargo build`.

use std::ffi::OsString;
use std::path::PathBuf;

use pico_args::Arguments;

use crate::Result;

pub const USAGE: &str = "\
Builds a Runaway game into a folder of static files for the web.

Usage: runaway-web [OPTIONS] [OPTIONS OF CARGO BUILD]
       runaway web [OPTIONS] [OPTIONS OF CARGO BUILD]

  --out FOLDER  Where the files go [default: target/web/NAME]
  --serve       Then serve them, to this computer only
  --port PORT   Serve on this port, or on any free one for 0 [default: 8000]
  -h, --help    Print this

All else goes to `cargo build`: --example NAME, --bin NAME, --package NAME, --features LIST.";

const DEFAULT_PORT: u16 = 8000;

pub struct Options {
    pub out: Option<PathBuf>,
    /// The port to serve on, or `None` to only build.
    pub port: Option<u16>,
    pub for_cargo: Vec<OsString>,
}

impl Options {
    pub fn parse(mut arguments: Arguments) -> Result<Options> {
        let mut folders =
            arguments.values_from_str("--out").map_err(|_| "`--out` needs a folder")?;
        let mut ports = arguments
            .values_from_str("--port")
            .map_err(|_| "`--port` needs a number from 0 to 65535")?;
        let mut default_port = None;
        while arguments.contains("--serve") {
            default_port = Some(DEFAULT_PORT);
        }
        let mut for_cargo = arguments.finish();
        // The build is a release already, and Cargo refuses to be told twice.
        for_cargo.retain(|argument| argument != "--release" && argument != "-r");
        // If an option is repeated, the last one counts.
        Ok(Options { out: folders.pop(), port: ports.pop().or(default_port), for_cargo })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port_of(line: &str) -> Option<u16> {
        let arguments = line.split(' ').map(OsString::from).collect();
        Options::parse(Arguments::from_vec(arguments)).unwrap().port
    }

    #[test]
    fn serving_is_on_port_8000_unless_another_is_given() {
        assert_eq!(port_of("--bin game"), None);
        assert_eq!(port_of("--serve"), Some(8000));
        assert_eq!(port_of("--port 81"), Some(81));
        assert_eq!(port_of("--port=81 --serve"), Some(81));
        assert_eq!(port_of("--port 81 --port 82"), Some(82));
    }
}
