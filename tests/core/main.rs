//! The behaviour of the core, as its users see it: a file a topic.

#[macro_use]
mod support;

mod blocks;
mod bundles;
mod changes;
mod choices;
mod clocks;
mod colony;
mod commands;
mod conditions;
mod duplicates;
mod entities;
mod events;
mod functions;
mod hierarchy;
mod hooks;
mod inboxes;
mod inspection;
mod lists;
mod logging;
mod model;
mod motion;
mod panics;
mod partial_snapshots;
mod random;
mod resources;
mod snapshots;
mod ticks;
mod timer;
mod value_ids;
mod views;
mod warnings;
mod watching;
