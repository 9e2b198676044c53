//! Tests of the window and the files on Windows. `.ci/platforms` runs them under Wine, at 100% and
//! at 150%. On Windows itself, run `cargo test --test windows` and leave the mouse alone.
//!
//! A process can open only one window, so each case runs in a child process.

#[cfg(windows)]
mod cases;
#[cfg(windows)]
mod system;

#[cfg(windows)]
fn main() -> std::process::ExitCode {
    use std::env;
    use std::process::{Command, ExitCode};

    const CASE_VARIABLE: &str = "RUNAWAY_WINDOW_CASE";
    if let Ok(wanted) = env::var(CASE_VARIABLE) {
        let (_, run) = cases::ALL.iter().find(|(name, _)| *name == wanted).unwrap();
        run();
        return ExitCode::SUCCESS;
    }
    let mut outcome = ExitCode::SUCCESS;
    for (name, _) in cases::ALL {
        let status = Command::new(env::current_exe().unwrap()).env(CASE_VARIABLE, name).status();
        if status.unwrap().success() {
            println!("test {name} ... ok");
        } else {
            println!("test {name} ... FAILED");
            outcome = ExitCode::FAILURE;
        }
    }
    outcome
}

#[cfg(not(windows))]
fn main() {
    panic!("these tests are for Windows; `.ci/platforms` runs them under Wine");
}
