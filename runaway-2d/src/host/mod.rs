//! What the computer or the web page provides: files, downloads, a store for saves, and the time.
//!
//! The desktop and the web lie side by side here, so that no layer above needs to tell them apart.

mod clock;
#[cfg_attr(target_family = "wasm", path = "downloads.rs")]
mod folders;
pub(crate) mod outside;
#[cfg(not(target_family = "wasm"))]
mod spelling;
mod store;
#[cfg(target_family = "wasm")]
pub(crate) mod web;
mod witness;
mod witnessed_store;

pub(crate) use clock::now;
pub(crate) use folders::{Folders, Stamp};
pub(crate) use store::Store;
pub(crate) use witness::{Witness, Witnessing};
pub(crate) use witnessed_store::WitnessedStore;
