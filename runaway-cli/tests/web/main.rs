//! `runaway-web`, run as a program against a stand-in for Cargo, so that no wasm target is needed.
//!
//! The repository's `tests/web/run` runs it with the real Cargo and a browser.
// The stand-ins are shell scripts.
#![cfg(unix)]

mod building;
mod output;
mod project;
mod serving;
