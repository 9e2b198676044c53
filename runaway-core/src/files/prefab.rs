//! Prefabs: named trees of entities that a world keeps, and copies.
//!
//! The entities of a prefab are its *members*, numbered from the root, which is 0. Where a value
//! refers to a member, it holds a stand-in, and is read again from its text for each instance.

use std::sync::Arc;

use super::codec::{Parsed, PrefabValue};
use super::error::{NoSuchPrefab, hint, shortened};
use super::ids::{ReadScope, Reading};
use super::registry::TypeNumber;
use crate::entity::Entity;
use crate::hash::Map;
use crate::storage::{Bundle, Parts, SpawnLayout};
use crate::world::{Commands, World};

/// One component of a member.
#[derive(Clone)]
pub(super) struct Part {
    pub number: TypeNumber,
    /// If there is a `source`, this only serves to read that as the right type.
    pub value: Arc<dyn PrefabValue>,
    /// The value as it was written. An entity's own fields are laid over this text.
    pub text: Arc<str>,
    /// The entities that `text` refers to, by the numbers of their pins.
    pub pinned: Arc<[Entity]>,
    /// Only a value that refers to a member has one.
    pub source: Option<Arc<Source>>,
}

/// The very text that a value was read from, and what each id in it stood for.
pub(super) struct Source {
    pub text: Arc<str>,
    pub ids: Map<Box<str>, Entity>,
}

impl Source {
    fn ids_with(&self, member: impl Fn(usize) -> Entity) -> Map<Box<str>, Entity> {
        let map = |entity: Entity| entity.stands_for().map_or(entity, &member);
        self.ids.iter().map(|(id, &entity)| (id.clone(), map(entity))).collect()
    }
}

impl Part {
    /// A copy that refers to `member(n)` wherever this one refers to member `n`.
    pub fn mapped(&self, member: impl Fn(usize) -> Entity) -> Part {
        let Some(source) = &self.source else { return self.clone() };
        let pinned = self.pinned.iter().map(|&pin| pin.stands_for().map_or(pin, &member)).collect();
        let source = Source { text: source.text.clone(), ids: source.ids_with(member) };
        Part { pinned, source: Some(Arc::new(source)), ..self.clone() }
    }

    /// The value with `member(n)` for each member `n`, or `None` if it refers to no member.
    pub fn read_again(
        &self,
        member: impl Fn(usize) -> Entity,
    ) -> Option<Parsed<Arc<dyn PrefabValue>>> {
        let source = self.source.as_ref()?;
        let _scope =
            ReadScope::enter(Reading { ids: source.ids_with(member), ..Reading::default() });
        Some(self.value.parse_another(&source.text))
    }

    pub fn members_referred_to(&self) -> impl Iterator<Item = usize> {
        self.pinned.iter().filter_map(|entity| entity.stands_for())
    }
}

#[derive(Default)]
pub(super) struct Member {
    /// Its own components, and those that it inherits.
    pub parts: Vec<Part>,
    pub inactive: bool,
    /// The layout of `parts`, in their order. It is set when the prefab is moved into a world.
    pub layout: Option<SpawnLayout>,
    pub id: Option<Arc<str>>,
    /// The number of an earlier member. Only the root has none.
    pub parent: Option<usize>,
}

impl Member {
    #[inline]
    pub fn layout(&self) -> &SpawnLayout {
        self.layout.as_ref().expect("a world's prefabs have layouts")
    }

    /// Its id from outside, in the instance whose id is `instance`.
    pub fn id_inside(&self, instance: &str) -> Option<String> {
        Some(format!("{instance}/{}", self.id.as_ref()?))
    }
}

#[derive(Default)]
pub(super) struct Prefab {
    pub root: Member,
    /// In the order in which they are spawned.
    pub descendants: Vec<Member>,
    /// The number of each member that has an id.
    pub numbers: Map<Arc<str>, usize>,
    /// Whether it is one entity, all of whose values can simply be cloned.
    pub is_plain: bool,
    /// Whether the store's groups may have changed since its members' layouts were made.
    pub has_stale_layouts: bool,
}

impl Prefab {
    /// How many members it has.
    pub fn len(&self) -> usize {
        1 + self.descendants.len()
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        std::iter::once(&self.root).chain(&self.descendants)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        std::iter::once(&mut self.root).chain(&mut self.descendants)
    }

    pub fn member(&self, number: usize) -> &Member {
        if number == 0 { &self.root } else { &self.descendants[number - 1] }
    }

    pub fn member_mut(&mut self, number: usize) -> &mut Member {
        if number == 0 { &mut self.root } else { &mut self.descendants[number - 1] }
    }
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
    /// If the prefab has children, they are spawned too, and their references to each other lead to
    /// the new entities. `overrides` go to the root, which is what this returns. Hooks run once all
    /// of them are there.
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
    ///
    /// # Panics
    /// If a value refers to an entity of the prefab, and its type's serde code refuses the new one.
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
        let Some(Prefab { root, is_plain, has_stale_layouts, .. }) = prefabs.get(name) else {
            return Err(unknown(name, prefabs.keys().map(|name| &**name)));
        };
        let entity = reserved.unwrap_or_else(|| self.ids.reserve());
        if !is_plain || *has_stale_layouts {
            let members = self.spawn_members(name, entity);
            self.store.insert(entity, overrides);
            self.run_hooks_of_members(&members);
            return Ok(entity);
        }
        self.store.spawn_with_layout(entity, root.layout(), |part, destination| {
            root.parts[part].value.copy_into(destination)
        });
        self.store.insert(entity, overrides);
        if root.inactive {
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
