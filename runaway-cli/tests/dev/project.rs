//! A small program that stands in for a game, and `runaway dev` running it with the real Cargo.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

/// Like a game, it adds to the file that it is given. It then says all that the file holds.
pub const MAIN: &str = r#"
use std::{env, fs, thread, time::Duration};

fn main() {
    let file = env::var("RUNAWAY_CONTINUE").unwrap();
    let story = fs::read_to_string(&file).unwrap_or_default() + rules::WORD;
    fs::write(file, &story).unwrap();
    let arguments: Vec<_> = env::args().skip(1).collect();
    eprintln!("story <{story}> {arguments:?} in {}", env::var("CARGO_MANIFEST_DIR").unwrap());
    assert!(rules::WORD != "panic");
    if rules::WORD != "close" {
        thread::sleep(Duration::from_secs(600));
    }
}
"#;

pub const MANIFEST: &str = r#"
[workspace]
[dependencies]
rules = { path = "../rules" }
[package]
name = "caves"
edition = "2024"
"#;

pub struct Project(TempDir);

impl Project {
    /// The package `caves`, and its path dependency `rules`, whose word is "a".
    pub fn new() -> Project {
        let project = Project(TempDir::with_prefix("my gämes ").unwrap());
        project.save("caves/Cargo.toml", MANIFEST);
        project.save("caves/src/main.rs", MAIN);
        project.save("rules/Cargo.toml", "[package]\nname = 'rules'\nedition = '2024'");
        project.save_word("a");
        project
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn save(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub fn save_word(&self, word: &str) {
        self.save("rules/src/lib.rs", &format!("pub const WORD: &str = {word:?};"));
    }

    pub fn dev(&self, arguments: &str) -> Dev {
        let mut process = Command::new(env!("CARGO_BIN_EXE_runaway"))
            .arg("dev")
            .args(arguments.split_whitespace())
            .current_dir(self.path("caves"))
            .env("CARGO_TARGET_DIR", self.path("target"))
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            // As a shell does with each command.
            .process_group(0)
            .spawn()
            .unwrap();
        let (sender, lines) = channel();
        let output = BufReader::new(process.stderr.take().unwrap());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Dev { process, lines, heard: String::new() }
    }
}

pub struct Dev {
    process: Child,
    lines: Receiver<String>,
    pub heard: String,
}

impl Dev {
    /// Gives the next line that has this phrase.
    #[track_caller]
    pub fn hear(&mut self, phrase: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            self.heard += &format!("{line}\n");
            if line.contains(phrase) {
                return line;
            }
        }
        panic!("never heard {phrase:?} in:\n{}", self.heard);
    }

    /// What the next game to start says that its file holds.
    #[track_caller]
    pub fn story(&mut self) -> String {
        self.hear("story <").split(['<', '>']).nth(1).unwrap().into()
    }

    pub fn enter(&mut self, line: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Sends a signal to the command and its children, as a terminal does.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} -- -{}", self.process.id());
        Command::new("sh").args(["-c", &script]).status().unwrap();
    }

    /// Every game shares the output, so it closes only when all of them have ended too.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => self.heard += &format!("{line}\n"),
                Err(RecvTimeoutError::Disconnected) => return self.process.wait().unwrap(),
                Err(RecvTimeoutError::Timeout) => panic!("something still runs:\n{}", self.heard),
            }
        }
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        if self.process.try_wait().unwrap().is_none() {
            self.signal("KILL");
            self.process.wait().unwrap();
        }
    }
}
