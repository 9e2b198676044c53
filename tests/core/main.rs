//! The behaviour of the core, as its users see it: a file a topic.

#[macro_use]
mod support;

mod bundles;
mod clocks;
mod commands;
mod entities;
mod events;
mod functions;
mod hierarchy;
mod hooks;
mod inspection;
mod lists;
mod logging;
mod model;
mod motion;
mod panics;
mod random;
mod resources;
mod timer;
mod views;
mod warnings;
