//! What lasts after the flame goes out, and from one run of the game to the next.

use std::collections::BTreeSet;

use runaway::prelude::*;
use serde::{Deserialize, Serialize};

pub const KEY: &str = "progress";
/// How many sparks the rooms have.
pub const SPARKS: u32 = 42;

#[derive(Resource, Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The room of the last lantern.
    pub room: String,
    pub has_dash: bool,
    pub has_wings: bool,
    pub hearts: u32,
    pub sparks: u32,
    /// The ids of the maps' objects that are gone for good.
    pub taken: BTreeSet<String>,
    /// The ids of the speakers who have had their say.
    pub heard: BTreeSet<String>,
    pub visited: BTreeSet<String>,
    pub seconds: f32,
    pub deaths: u32,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress {
            room: "nest".into(),
            has_dash: false,
            has_wings: false,
            hearts: 5,
            sparks: 0,
            taken: BTreeSet::new(),
            heard: BTreeSet::new(),
            visited: BTreeSet::new(),
            seconds: 0.0,
            deaths: 0,
        }
    }
}

impl Progress {
    pub fn store(&self, storage: &Storage) -> runaway::Result {
        storage.write_value(KEY, self)
    }
}

#[update]
pub fn count_time(progress: &mut Progress, dt: f32) {
    progress.seconds += dt;
}
