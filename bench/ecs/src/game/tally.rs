//! The game's checksum, which depends on no id and on no order of storage.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};

pub struct Tally {
    pub entities: usize,
    pub hash: u64,
}

/// `Debug` prints different text for any two different floats, and names the type too.
pub fn hash(value: impl Debug) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(format!("{value:?}").as_bytes());
    hasher.finish()
}

/// Hashes each component with its entity's position. The macro `$pairs` turns a type into an
/// iterator over `(&Position, &Type)`. The two types that hold ids show in `Aim` and `Velocity`.
macro_rules! tally {
    ($pairs:ident, $resources:expr) => {
        tally!($pairs, $resources => Slot Position LastPosition Velocity TopSpeed Weight Drag Spin
            Angle Wander Health Regen Armor Shield Gun Aim Lifetime Income Animation Sprite Bounds
            Light HealthBar Hero Ally Enemy Flying Healer Burning Slowed Stunned)
    };
    ($pairs:ident, $resources:expr => $($component:ident)*) => {{
        let mut sum = $crate::game::tally::hash($resources);
        $(for pair in $pairs!($component) {
            sum = sum.wrapping_add($crate::game::tally::hash(pair));
        })*
        $crate::game::tally::Tally { entities: $pairs!(Position).count(), hash: sum }
    }};
}

pub(super) use tally;
