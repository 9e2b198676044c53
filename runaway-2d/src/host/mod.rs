//! What the computer or the web page provides: files, downloads, a store for saves, and the time.
//!
//! The desktop and the web lie side by side here, so that no layer above needs to tell them apart.

mod clock;
#[cfg_attr(target_family = "wasm", path = "downloads.rs")]
mod folders;
#[cfg(not(target_family = "wasm"))]
mod spelling;
mod store;
#[cfg(target_family = "wasm")]
pub(crate) mod web;

pub(crate) use clock::now;
pub(crate) use folders::{Folders, Stamp};
pub(crate) use store::Store;
