//! Looking at values, editing them and watching them, for tools that do not name their types.
//!
//! A [`ValueId`] stands for one component of one entity, or for one resource.
//!
//! Printing, editing and watching need a debug build, or the Cargo feature `debug-tools`. Without
//! either, values are still listed, but none has a text and none is editable.

use std::fmt;

use crate::abilities::HAS_DEBUG_TOOLS;
use crate::entity::Entity;
pub use crate::files::{EditError, Edited, Field};
use crate::kind::{Component, Resource};
pub use crate::world::{Change, Changer, ListTick, ValueId, ValueType, WatchReport};
use crate::world::{ReadValue, World};

/// Why a value cannot be watched.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WatchError {
    /// What is wrong, and how to fix it.
    pub problem: String,
}

impl fmt::Display for WatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem)
    }
}

/// The same as `Display`, because `main` prints an error this way.
impl fmt::Debug for WatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for WatchError {}

impl World {
    /// Reports each function, hook, listener or command that changes, adds or removes the entity's `T`,
    /// or despawns the entity. The reports are logged, and kept in
    /// [`watch_reports`](World::watch_reports). It returns the id that [`unwatch`](World::unwatch) takes.
    ///
    /// Values are compared by their `Debug` text, or else by the text that a save would have. While
    /// anything is watched, functions run one after another, and not block by block or side by side.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// #[derive(Component, Debug)]
    /// struct Health(u32);
    ///
    /// #[update]
    /// fn poison(health: &mut Health) {
    ///     health.0 -= 1;
    /// }
    ///
    /// let mut world = World::new();
    /// world.add_system(systems![poison]);
    /// let orc = world.spawn(Health(5));
    /// # if cfg!(debug_assertions) {
    /// world.watch::<Health>(orc)?;
    /// world.update(0.1);
    /// assert_eq!(
    ///     world.watch_reports().next().unwrap().to_string(),
    ///     "frame 1: `poison` changed `Health` of entity 0v1 from Health(5) to Health(4)"
    /// );
    /// # }
    /// # Ok::<(), runaway::inspection::WatchError>(())
    /// ```
    ///
    /// # Errors
    /// If the entity is not alive, if `T` holds data and is neither `Debug` nor savable, or in a release
    /// build without the feature `debug-tools`.
    #[doc(alias("watchpoint", "data_breakpoint", "track_location", "changed_by"))]
    pub fn watch<T: Component>(&mut self, entity: Entity) -> Result<ValueId, WatchError> {
        self.watch_value(ValueId::component::<T>(entity))
    }

    /// Like [`watch`](World::watch), for a resource.
    ///
    /// # Errors
    /// Wherever `watch` fails.
    pub fn watch_resource<R: Resource>(&mut self) -> Result<ValueId, WatchError> {
        self.watch_value(ValueId::resource::<R>())
    }

    /// Like [`watch`](World::watch), for code that does not name the type. Watching a value again does
    /// nothing.
    ///
    /// # Errors
    /// Wherever `watch` fails.
    pub fn watch_value(&mut self, value: ValueId) -> Result<ValueId, WatchError> {
        let refuse = |why| Err(WatchError { problem: format!("cannot watch {value}: {why}") });
        if !HAS_DEBUG_TOOLS {
            return refuse("this is a release build; turn on the feature `debug-tools`");
        }
        if value.entity().is_some_and(|entity| !self.contains(entity)) {
            return refuse("the entity is not alive");
        }
        let read: ReadValue = if value.value_type().is_debug {
            |world, value| world.debug_text(value, usize::MAX).unwrap_or_default()
        } else if value.value_type().is_marker {
            |_, value| value.name().into()
        } else if self.is_editable(value) {
            World::saved_text
        } else if value.name().contains('<') {
            return refuse(
                "a derive cannot see that a generic type is `Debug`; register it as savable",
            );
        } else {
            return refuse("its values cannot be compared; add `#[derive(Debug)]` to the type");
        };
        self.start_watch(value, read);
        Ok(value)
    }
}
