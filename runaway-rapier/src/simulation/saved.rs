//! The simulation in a save. Rapier's contacts and islands bear on the next tick, so an exact resume needs them.
//!
//! They are one packed string, which only the same versions read. Without it the simulation is made again
//! from the components, so a save that is old or damaged still opens.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use runaway::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Simulation;
use super::owners::Owner;

/// Raise it with each change to what is packed.
const LAYOUT: u32 = 2;

const MOST_BYTES: usize = 1 << 30;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "RigidSimulation", default)]
struct Saved {
    version: String,
    /// The entities stay outside the packed state, since loading may give them other ids.
    bodies: Vec<Entity>,
    colliders: Vec<Entity>,
    joints: Vec<Entity>,
    maps: Vec<Entity>,
    state: String,
}

fn version() -> String {
    let mode = if cfg!(feature = "enhanced-determinism") { ", deterministic" } else { "" };
    format!("{LAYOUT}, rapier {}{mode}", rapier2d::VERSION)
}

fn split<T>(known: &BTreeMap<Entity, T>) -> (Vec<Entity>, Vec<&T>) {
    known.iter().map(|(&entity, known)| (entity, known)).unzip()
}

/// It is `None` unless each value has an entity of its own.
fn join<T>(entities: Vec<Entity>, values: Vec<T>) -> Option<BTreeMap<Entity, T>> {
    let count = values.len();
    let known: BTreeMap<_, _> = entities.into_iter().zip(values).collect();
    (known.len() == count).then_some(known)
}

impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (bodies, known_bodies) = split(&self.bodies);
        let (colliders, known_colliders) = split(&self.colliders);
        let (joints, known_joints) = split(&self.joints);
        let (maps, known_maps) = split(&self.maps);
        let state = (&self.engine, known_bodies, known_colliders, known_joints, known_maps);
        let bytes = postcard::to_stdvec(&state).map_err(serde::ser::Error::custom)?;
        // The checksum of zlib keeps a damaged state from reaching rapier.
        let state = BASE64_STANDARD.encode(compress_to_vec_zlib(&bytes, 1));
        Saved { version: version(), bodies, colliders, joints, maps, state }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Simulation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Saved::deserialize(deserializer)?.unpack().unwrap_or_else(|| {
            let afresh = Simulation::default();
            afresh.reporter.warning(
                "the `RigidSimulation` of a save is damaged or from another version, so its rigid bodies go \
                 on from their components, and not exactly as they would have",
            );
            afresh
        }))
    }
}

impl Saved {
    fn unpack(self) -> Option<Simulation> {
        if self.version != version() {
            return None;
        }
        let packed = BASE64_STANDARD.decode(&self.state).ok()?;
        let bytes = decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).ok()?;
        let (engine, bodies, colliders, joints, maps) = postcard::from_bytes(&bytes).ok()?;
        let mut simulation = Simulation {
            engine,
            bodies: join(self.bodies, bodies)?,
            colliders: join(self.colliders, colliders)?,
            joints: join(self.joints, joints)?,
            maps: join(self.maps, maps)?,
            ..Simulation::default()
        };
        for (&entity, known) in &simulation.colliders {
            if let Some(handle) = known.handle {
                simulation.owners.note(handle, Owner { entity, cell: None });
            }
        }
        for (&entity, known) in &simulation.maps {
            for (handle, cell) in known.colliders() {
                simulation.owners.note(handle, Owner { entity, cell: Some(cell) });
            }
        }
        Some(simulation)
    }
}
