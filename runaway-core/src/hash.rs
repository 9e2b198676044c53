//! The hash maps and sets of all Runaway's crates.
//!
//! Their seeds are fixed, so they need no randomness from the platform.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

/// A hash map with a fast hasher. Make one with `Map::default()`.
pub type Map<K, V> = HashMap<K, V, FixedSeeds>;

/// A hash set with a fast hasher. Make one with `Set::default()`.
pub type Set<T> = HashSet<T, FixedSeeds>;

/// Builds the same hasher every time.
///
/// ahash's own default would turn random as soon as any crate in a game enabled its `runtime-rng`.
#[derive(Clone, Copy, Default, Debug)]
pub struct FixedSeeds;

#[cfg(not(target_arch = "wasm32"))]
impl BuildHasher for FixedSeeds {
    type Hasher = ahash::AHasher;

    #[inline]
    fn build_hasher(&self) -> Self::Hasher {
        // Any numbers with well-mixed bits will do. These are from the square roots of 2, 3, 5 and
        // 7.
        const SEEDS: ahash::RandomState = ahash::RandomState::with_seeds(
            0x6a09_e667_f3bc_c908,
            0xbb67_ae85_84ca_a73b,
            0x3c6e_f372_fe94_f82b,
            0xa54f_f53a_5f1d_36f1,
        );
        SEEDS.build_hasher()
    }
}

// On wasm32 ahash always depends on wasm-bindgen, whose imports a game's page does not provide.
#[cfg(target_arch = "wasm32")]
impl BuildHasher for FixedSeeds {
    type Hasher = foldhash::fast::FoldHasher<'static>;

    #[inline]
    fn build_hasher(&self) -> Self::Hasher {
        foldhash::fast::FixedState::with_seed(0).build_hasher()
    }
}
