//! The dependencies that need help on the web: getrandom, which rand and ahash use, and wasm-bindgen.

use std::ffi::OsString;
use std::process::Command;

/// Makes getrandom call a function from outside. Unless the game defines it, `runaway.js` does.
pub const RANDOM_FROM_THE_PAGE: &str = "target.wasm32-unknown-unknown.rustflags = \
    ['--cfg=getrandom_backend=\"custom\"', '-Clink-arg=--import-undefined']";

/// The module from which a wasm imports what wasm-bindgen has yet to write.
const BINDGEN_MODULE: &[u8] = b"__wbindgen_placeholder__";

/// The options of `cargo build` that change what a game depends on.
const WITH_VALUE: [&str; 6] =
    ["-p", "--package", "-F", "--features", "--manifest-path", "--config"];
const ALONE: [&str; 5] =
    ["--all-features", "--no-default-features", "--locked", "--offline", "--frozen"];

/// What `cargo tree` prints: a package a line, each after its depth.
pub struct Dependencies(String);

impl Dependencies {
    /// If Cargo cannot list them there are none, and the build then says what is wrong.
    pub fn list(target: &str, arguments: &[OsString]) -> Dependencies {
        let mut cargo = Command::new("cargo");
        cargo.args(["tree", "--target", target, "--prefix=depth", "--edges=normal,no-proc-macro"]);
        let mut is_value = false;
        for argument in arguments {
            let text = argument.to_string_lossy();
            if is_value
                || ALONE.contains(&&*text)
                || WITH_VALUE.iter().any(|option| text.starts_with(option))
            {
                cargo.arg(argument);
            } else if text.starts_with("--example") {
                cargo.arg("--edges=dev");
            }
            is_value = WITH_VALUE.contains(&&*text);
        }
        let listed = cargo.output().map(|output| output.stdout).unwrap_or_default();
        Dependencies(String::from_utf8_lossy(&listed).into())
    }

    pub fn has_getrandom(&self) -> bool {
        self.chain_to("getrandom v").is_some()
    }

    /// What to add to the message of a failed build.
    pub fn advice(&self) -> String {
        let Some(chain) = self.chain_to("getrandom v0.2.") else { return String::new() };
        format!(
            "\nIf getrandom is what failed ({chain}), add this to the game's Cargo.toml:\n\n{}",
            "[target.wasm32-unknown-unknown.dependencies]\n\
             getrandom = { version = \"0.2\", features = [\"custom\"] }"
        )
    }

    /// Refuses a game that no browser could load.
    pub fn check(&self, wasm: &[u8]) -> Result<(), String> {
        if !wasm.windows(BINDGEN_MODULE.len()).any(|part| part == BINDGEN_MODULE) {
            return Ok(());
        }
        let chain = self.chain_to("wasm-bindgen v").unwrap_or("see `cargo tree`".into());
        Err(format!(
            "this game would not load, because it uses wasm-bindgen ({chain}); on the web, do \
             without that dependency, or without its feature for JavaScript. For getrandom 0.2, \
             use the feature `custom` in place of `js`"
        ))
    }

    /// The packages from the game down to the first whose line has this start.
    fn chain_to(&self, start: &str) -> Option<String> {
        let mut chain = Vec::new();
        for line in self.0.lines() {
            let package = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let Ok(depth) = line[..line.len() - package.len()].parse() else { continue };
            chain.truncate(depth);
            chain.extend(package.split(" (").next());
            if package.starts_with(start) {
                return Some(chain.join(" → "));
            }
        }
        None
    }
}
