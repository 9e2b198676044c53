//! Splits the command line into this command's options, those for `cargo build`, and the game's.

use std::ffi::OsString;

pub const USAGE: &str = "\
Runs a game, builds it again when its source is saved, and brings it back to where it was.

Usage: runaway dev [OPTIONS] [OPTIONS OF CARGO BUILD] [-- ARGUMENTS OF THE GAME]

  --continue  Go on from where the last `runaway dev` ended
  -h, --help  Print this

All else goes to `cargo build`: --example NAME, --bin NAME, --package NAME, --features LIST.";

pub struct Options {
    pub wants_help: bool,
    pub continues: bool,
    pub for_cargo: Vec<OsString>,
    pub for_game: Vec<OsString>,
}

impl Options {
    pub fn parse(arguments: Vec<OsString>) -> Options {
        let mut arguments = arguments.into_iter();
        let mut for_cargo: Vec<_> = arguments.by_ref().take_while(|word| word != "--").collect();
        let mut take = |flag: &str| for_cargo.extract_if(.., |word| word == flag).count() > 0;
        Options {
            wants_help: take("-h") || take("--help"),
            continues: take("--continue"),
            for_cargo,
            for_game: arguments.collect(),
        }
    }
}
