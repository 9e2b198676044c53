//! Levels, prefabs and saves: one RON format, one reader and one writer.
//!
//! Loading has two steps. `stage` reads a text into values and touches nothing, so it may fail
//! anywhere; `load` then moves those values into the world, and cannot fail.

mod advice;
mod atomic;
mod blueprint;
mod check;
mod checksum;
mod codec;
mod dead;
mod digest;
mod drafts;
mod editing;
mod editor;
mod entity_text;
mod error;
mod exact;
mod field_names;
mod ids;
mod import;
mod instance;
mod lazy;
mod levels;
mod load;
mod loose;
mod outline;
mod patience;
mod places;
mod prefab;
mod registry;
mod reload;
mod resume;
mod roll;
mod round_trip;
mod save;
mod save_prefabs;
mod scan;
mod sorted;
mod sources;
mod stage;
mod standalone;
mod strict;
mod system_codec;
mod value;
mod watch;

use std::sync::OnceLock;

pub use atomic::write_atomically;
pub use blueprint::Blueprint;
pub use editing::{EditError, Edited, Field};
pub use error::{LoadError, LoadErrors, NoSuchPrefab, SaveError, did_you_mean};
pub use import::Importer;
pub use levels::{CurrentLevel, InLevel};
pub use load::Loaded;
pub use loose::Value;
pub use patience::when_free;
pub use places::game_folders;
pub use registry::Savable;
pub use roll::NotSaved;
pub use sources::{Level, LevelChain, LevelFiles, LevelGenerator, LevelSource};
pub use standalone::{from_text, to_text};
pub use watch::WatchedText;

use crate::hash::Map;
use crate::kind::TypeIndex;
use crate::world::{Extension, ExtensionImage, ExtensionSlot};

/// The newest format that this version reads. Format 2 is format 1 with the block `exact`, and a text
/// that needs no such block is written as format 1.
const FORMAT: u64 = 2;

/// The longest text that is read or written.
const MAX_BYTES: usize = 1 << 29;

/// The deepest that brackets may nest, those around an entity included.
const MAX_DEPTH: usize = 64;

/// What a world keeps for files.
#[derive(Default)]
struct Files {
    /// It is made on first use, so that a game without files carries none of their code.
    registry: OnceLock<registry::Registry>,
    /// The built-in types that the registry will start with.
    lazy_types: Vec<lazy::LazyTypes>,
    prefabs: Map<Box<str>, prefab::Prefab>,
    watches: watch::Watches,
    resets: Vec<(TypeIndex, resume::Reset)>,
    /// The resources that checksums leave out.
    unsummed: Vec<TypeIndex>,
}

impl Files {
    /// Call it when the store has other groups. Making the prefabs' groups again right now would change
    /// the order of visits.
    fn forget_layouts(&mut self) {
        for prefab in self.prefabs.values_mut() {
            prefab.has_stale_layouts = true;
        }
    }
}

impl Extension for Files {
    fn before_clear(&mut self) {
        self.watches.clear();
    }

    fn capture(&self) -> Option<ExtensionImage> {
        self.watches.capture().map(|image| Box::new(image) as ExtensionImage)
    }

    fn restore(&mut self, image: Option<&ExtensionImage>) {
        self.watches.restore(image.and_then(|image| image.downcast_ref()));
        self.forget_layouts();
    }

    #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
    fn due_upkeep(&mut self) -> Option<fn(&mut crate::world::World)> {
        self.watches.are_due().then_some(crate::world::World::reload_changed)
    }
}

// These are on the slot, and not on the world, so that the world's other fields stay free to
// borrow.
impl ExtensionSlot {
    #[inline]
    fn files(&self) -> &Files {
        self.get_or_default()
    }

    fn files_mut(&mut self) -> &mut Files {
        self.get_or_default_mut()
    }
}

fn ron_options() -> ron::Options {
    use ron::extensions::Extensions;
    // One bracket can be several of ron's levels: an option around a newtype around a struct.
    ron::Options::default()
        .with_default_extension(Extensions::UNWRAP_NEWTYPES | Extensions::IMPLICIT_SOME)
        .with_recursion_limit(6 * MAX_DEPTH)
}
