//! Prefabs: named sets of component values that a world keeps, and copies onto new entities.

use std::sync::Arc;

use super::codec::PrefabValue;
use super::error::{NoSuchPrefab, hint, shortened};
use super::registry::TypeNumber;
use crate::entity::Entity;
use crate::storage::{Bundle, Parts, SpawnLayout};
use crate::world::{Commands, World};

#[derive(Clone)]
pub(super) struct Part {
    pub number: TypeNumber,
    pub value: Arc<dyn PrefabValue>,
    /// The value as it was written. An entity's own fields are laid over this text.
    pub text: Arc<str>,
    /// The entities that `text` refers to, by the numbers of their pins.
    pub pinned: Arc<[Entity]>,
}

#[derive(Clone, Default)]
pub(super) struct Prefab {
    /// Its own components, and those that it inherits.
    pub parts: Vec<Part>,
    pub inactive: bool,
    /// The layout of `parts`, in their order. It is set when the prefab is moved into a world.
    pub layout: Option<SpawnLayout>,
}

pub(super) fn unknown<'a>(
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> NoSuchPrefab {
    NoSuchPrefab {
        name: shortened(name).into(),
        hint: hint(name, known, "load a file that defines it first"),
    }
}

impl World {
    /// Spawns a prefab that a loaded file defined, with `overrides` in place of its own values.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use runaway::motion::{Position, Velocity};
    ///
    /// let mut world = World::new();
    /// world.load(r#"(prefabs: {"bullet": (Position: (0, 0, 0), Velocity: (9, 0, 0))})"#)?;
    /// let bullet = world.spawn_prefab("bullet", Position(Vec3::Y))?;
    /// assert_eq!(world.get::<Velocity>(bullet).unwrap().0.x, 9.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no loaded file has defined a prefab of this name.
    #[doc(alias("Instantiate", "PackedScene"))]
    #[inline]
    pub fn spawn_prefab(
        &mut self,
        name: &str,
        overrides: impl Bundle,
    ) -> Result<Entity, NoSuchPrefab> {
        let overrides = overrides.into_parts();
        self.cascade(|world| world.spawn_prefab_now(name, None, overrides))
    }

    /// Whether a loaded file has defined this prefab.
    pub fn has_prefab(&self, name: &str) -> bool {
        self.extension.files().prefabs.contains_key(name)
    }

    fn spawn_prefab_now(
        &mut self,
        name: &str,
        reserved: Option<Entity>,
        overrides: impl Parts,
    ) -> Result<Entity, NoSuchPrefab> {
        let prefabs = &self.extension.files().prefabs;
        let Some(Prefab { parts, inactive, layout: Some(layout), .. }) = prefabs.get(name) else {
            return Err(unknown(name, prefabs.keys().map(|name| &**name)));
        };
        let entity = reserved.unwrap_or_else(|| self.ids.reserve());
        self.store.spawn_with_layout(entity, layout, |part, destination| {
            parts[part].value.copy_into(destination)
        });
        self.store.insert(entity, overrides);
        if *inactive {
            self.store.set_active(entity, false);
        }
        if self.has_hook_for_entity(entity) {
            self.run_spawn_hooks(entity);
        }
        Ok(entity)
    }
}

impl Commands<'_> {
    /// Queues [`World::spawn_prefab`]. If there is no such prefab, an error is logged, and the
    /// id that this returns stays dead.
    pub fn spawn_prefab(&mut self, name: &str, overrides: impl Bundle) -> Entity {
        let name = name.to_owned();
        let overrides = overrides.into_parts();
        let entity = self.reserve();
        self.run(move |world| {
            if let Err(error) = world.spawn_prefab_now(&name, Some(entity), overrides) {
                world.ids.release(entity);
                world.reporter.error(format_args!("`Commands::spawn_prefab` failed: {error}"));
            }
        });
        entity
    }
}
