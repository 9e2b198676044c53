//! The index in a save. Things have moved since it was built, so it cannot be worked out again.

use runaway::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::collider::RoundedBox;
use super::index::{Entry, SpatialIndex};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedEntry {
    entity: Entity,
    center: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    half_size: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    radius: f32,
    groups: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    solid: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The entries are written in spawn order, which does not depend on the order of visits.
impl Serialize for SpatialIndex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries: Vec<_> = self.entries().iter().collect();
        entries.sort_unstable_by_key(|entry| entry.spawn_order);
        serializer.collect_seq(entries.into_iter().map(|entry| {
            let Entry { entity, groups, solid, .. } = *entry;
            let RoundedBox { center, half_size, radius } = entry.shape;
            SavedEntry { entity, center, half_size, radius, groups, solid }
        }))
    }
}

impl<'de> Deserialize<'de> for SpatialIndex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Vec::<SavedEntry>::deserialize(deserializer)?;
        // Spawn orders are only compared with each other. Masks only matter to `collide`, which builds
        // the index anew.
        let entries = saved.into_iter().zip(0..).filter_map(|(saved, spawn_order)| {
            let SavedEntry { entity, center, half_size, radius, groups, solid } = saved;
            let shape = RoundedBox { center, half_size: half_size.abs(), radius: radius.abs() };
            Entry::with_shape(entity, spawn_order, shape, (groups, 0, solid))
        });
        let mut index = SpatialIndex::default();
        index.rebuild(&entries.collect::<Vec<_>>());
        Ok(index)
    }
}
