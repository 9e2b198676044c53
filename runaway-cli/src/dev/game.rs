//! The running game, and its recording.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use super::sources::{Stamp, stamp};
use crate::Result;
use crate::cargo::Program;

/// Ends its program when dropped. Ctrl+C needs no help, since a terminal sends it to the game too.
pub struct Game {
    /// The game runs from a copy, because Windows does not let a build replace a program that is running.
    /// The copy lies beside the program, and so finds the same libraries and assets.
    copy: PathBuf,
    recording: PathBuf,
    /// The process, and the stamp of the program that it is a copy of.
    running: Option<(Child, Option<Stamp>)>,
    _lock: File,
}

impl Game {
    /// Takes the first names that no other `runaway dev` has, so that a game for two can run twice.
    pub fn claim(program: &Program) -> Result<Game> {
        let name = program.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut number = 1;
        loop {
            let beside =
                |end: &str| program.path.with_file_name(format!("{name}.dev{number}{end}"));
            let lock = File::create(beside(".lock")).map_err(cannot("write", &beside(".lock")))?;
            // A file system without locks is no reason to stop.
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                let (copy, recording) = (beside(EXE_SUFFIX), beside(".replay"));
                return Ok(Game { copy, recording, running: None, _lock: lock });
            }
            number += 1;
        }
    }

    pub fn recording(&self) -> &Path {
        &self.recording
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_running_this(&self, program: &Program) -> bool {
        self.running.as_ref().is_some_and(|(_, started)| *started == stamp(&program.path))
    }

    pub fn start(&mut self, program: &Program, arguments: &[OsString]) -> Result {
        remove(&self.copy)?;
        fs::copy(&program.path, &self.copy).map_err(cannot("write", &self.copy))?;
        let process = Command::new(&self.copy)
            .args(arguments)
            .env("RUNAWAY_CONTINUE", &self.recording)
            .env_remove("RUNAWAY_REPLAY")
            // As under `cargo run`, the game finds its assets by this.
            .env("CARGO_MANIFEST_DIR", &program.package)
            .stdin(Stdio::null())
            .spawn()
            .map_err(cannot("run", &self.copy))?;
        self.running = Some((process, stamp(&program.path)));
        Ok(())
    }

    /// Killing loses nothing, since the game adds each frame to its recording at once.
    pub fn stop(&mut self) -> Result {
        if let Some((mut process, _)) = self.running.take() {
            process.kill()?;
            process.wait()?;
        }
        Ok(())
    }

    pub fn forget(&self) -> Result {
        remove(&self.recording)
    }

    /// Says once how the game has ended by itself.
    pub fn take_end(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.running.as_mut().map_or(Ok(None), |(process, _)| process.try_wait())?;
        Ok(status.inspect(|_| self.running = None))
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.stop();
        _ = remove(&self.copy);
    }
}

fn remove(path: &Path) -> Result {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(cannot("remove", path)(error).into())
        }
        _ => Ok(()),
    }
}

fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> String {
    move |error| format!("cannot {verb} {}: {error}", path.display())
}
