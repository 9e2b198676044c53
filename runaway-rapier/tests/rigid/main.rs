//! Tests of public behaviour, a file a topic.

mod yard;

mod bad_input;
mod bodies;
mod colliders;
mod contacts;
mod joints;
mod tiles;
mod walkers;
mod worlds;
