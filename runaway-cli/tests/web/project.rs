//! A game's folder as it is after Cargo has built the game.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde_json::json;
use tempfile::TempDir;

pub struct Project(TempDir);

impl Project {
    /// A game called `caves`. Each of its files holds its own path.
    pub fn new() -> Project {
        let project = Project(TempDir::new().unwrap());
        project.add(&[
            "wasm-libraries/std",
            "miniquad/js/gl.js",
            "runaway_2d/src/platform/web/index.html",
            "runaway_2d/src/platform/web/runaway.js",
            "target/wasm32-unknown-unknown/release/caves.wasm",
            "caves/assets/hero.png",
        ]);
        project.let_cargo_report(&["miniquad", "runaway_2d"], &["caves"]);
        project
    }

    /// Sets what Cargo says that it built. Each has a package of its own name.
    pub fn let_cargo_report(&self, libraries: &[&str], programs: &[&str]) {
        let mut messages = String::new();
        for name in libraries.iter().chain(programs) {
            let wasm = self.path(&format!("target/wasm32-unknown-unknown/release/{name}.wasm"));
            let kind = if programs.contains(name) { "bin" } else { "lib" };
            let message = json!({
                "reason": "compiler-artifact",
                "package_id": name,
                "manifest_path": self.path(name).join("Cargo.toml"),
                "target": { "name": name, "kind": [kind], "src_path": "" },
                "profile": {
                    "opt_level": "z",
                    "debug_assertions": false,
                    "overflow_checks": false,
                    "test": false,
                },
                "features": [],
                "filenames": [],
                "executable": programs.contains(name).then_some(wasm),
                "fresh": true,
            });
            messages += &format!("{message}\n");
        }
        fs::write(self.path("cargo-messages"), messages).unwrap();
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// Writes files that hold their own paths, so that a copy shows where it came from.
    pub fn add(&self, files: &[&str]) {
        for file in files {
            let path = self.path(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, file).unwrap();
        }
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let stand_ins = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/toolchain");
        let mut command = Command::new(env!("CARGO_BIN_EXE_runaway-web"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env_clear().env("PATH", format!("{stand_ins}:{}", env::var("PATH").unwrap()));
        command
    }

    /// Runs the program, which must succeed, and gives what it printed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, phrase: &str) {
        let output = self.command(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{errors}");
        assert!(errors.contains(phrase), "{errors}");
    }
}
