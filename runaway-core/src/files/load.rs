//! Moves a staged file into a world, and takes it out again.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::MAX_BYTES;
use super::error::LoadError;
use super::patience::when_free;
use super::registry::{Codec, TypeNumber};
use super::stage::{Staged, stage, too_long};
use super::watch::WatchedFile;
use crate::entity::Entity;
use crate::function::Trigger;
use crate::hash::Map;
use crate::sort;
use crate::storage::SpawnLayout;
use crate::text::{NotText, decode_text};
use crate::world::{Cause, World};

#[derive(Clone, Default, Debug)]
pub(super) struct Contents {
    pub entities: Vec<Entity>,
    /// It is shared with snapshots.
    pub ids: Arc<Map<Box<str>, Entity>>,
    pub warnings: Arc<[String]>,
    /// If so, an edit of the file does not bring the entities back.
    pub is_unloaded: bool,
}

/// The entities that were loaded from one file. If the file is hot-reloaded, this then lists the
/// new entities.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// let room = world.load(r#"(entities: [(id: "door"), (id: "key")])"#)?;
/// let door = room.get("door").unwrap();
/// world.unload(room);
/// assert!(!world.contains(door));
/// # Ok::<(), LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loaded(pub(super) Arc<Mutex<Contents>>);

impl Loaded {
    /// The entity that has this `id` in the file. A child that it has from its prefab is named by
    /// both ids, as in `"boss/turret"`.
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.contents().ids.get(id).copied()
    }

    /// All of them, in the order of the file, whether or not they are still alive. Each is followed
    /// by the descendants that it has from its prefab.
    pub fn entities(&self) -> Vec<Entity> {
        self.contents().entities.clone()
    }

    /// What was logged when it loaded, such as the parts of a map that are not supported.
    pub fn warnings(&self) -> Vec<String> {
        self.contents().warnings.to_vec()
    }

    pub(super) fn take_entities_of(&self, newer: &Loaded) {
        let newer = std::mem::take(&mut *newer.contents());
        let mut contents = self.contents();
        contents.entities = newer.entities;
        contents.ids = newer.ids;
        contents.warnings = newer.warnings;
    }

    pub(super) fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, LoadError> {
    let unreadable = |error| match suggest_similar_path(path) {
        Some(hint) => LoadError::new(format_args!("cannot read the file: {error}; {hint}")),
        None => LoadError::new(format_args!("cannot read the file: {error}")),
    };
    let read = || {
        if std::fs::metadata(path).map_err(unreadable)?.len() > MAX_BYTES as u64 {
            return Err(too_long());
        }
        text_of(&when_free(|| std::fs::read(path)).map_err(unreadable)?)
    };
    read().map_err(|error| error.in_file(Some(path)))
}

pub(super) fn text_of(bytes: &[u8]) -> Result<String, LoadError> {
    decode_text(bytes).map(String::from).map_err(|NotText { line, column }| LoadError {
        position: Some((line, column)),
        ..LoadError::new(NotText::PROBLEM)
    })
}

/// Suggests a file or folder whose name is close to the part of `path` that is missing.
fn suggest_similar_path(path: &Path) -> Option<String> {
    let is_missing = |part: &&Path| part.file_name().is_some() && !part.exists();
    let first_missing = path.ancestors().take_while(is_missing).last()?;
    let folder = Path::new(".").join(first_missing.parent()?);
    let name = first_missing.file_name()?.to_str()?;
    let others: Vec<_> = std::fs::read_dir(folder)
        .ok()?
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|other| other != name)
        .collect();
    super::did_you_mean(name, others.iter().map(String::as_str))
}

impl World {
    /// Adds the entities, prefabs and resources of a level or a save to the world. `#[on_add]`
    /// hooks run once all of them are there.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// use serde::{Deserialize, Serialize};
    ///
    /// #[derive(Component, Clone, Serialize, Deserialize)]
    /// struct Rival(Entity);
    ///
    /// let mut world = World::new();
    /// world.register::<Rival>();
    /// let race = world.load(r#"(entities: [(id: "alice", Rival: "bob"), (id: "bob")])"#)?;
    /// let alice = race.get("alice").unwrap();
    /// assert_eq!(Some(world.get::<Rival>(alice).unwrap().0), race.get("bob"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text has a mistake, such as bad syntax or an unknown component, prefab or id. The
    /// error has the line and column, and the world is unchanged.
    #[doc(alias("deserialize", "DynamicScene"))]
    pub fn load(&mut self, text: &str) -> Result<Loaded, LoadError> {
        self.load_over(text, None, |_| {})
    }

    /// Like [`load`](World::load), from a file in UTF-8 or UTF-16. A relative path is looked for in the
    /// working directory, then in the crate root, and then beside the executable.
    ///
    /// # Errors
    /// If the file cannot be read, or wherever `load` fails.
    pub fn load_file(&mut self, path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
        self.load_watched(WatchedFile(path.as_ref().into()))
    }

    /// Despawns the entities that a file brought, with their descendants. Its prefabs and resources
    /// stay.
    pub fn unload(&mut self, loaded: Loaded) {
        loaded.contents().is_unloaded = true;
        self.despawn_together(&loaded.entities());
    }

    /// Loads a text. If the text has no error, `make_room` runs first, and may despawn what the
    /// text replaces.
    pub(super) fn load_over(
        &mut self,
        text: &str,
        file: Option<&Path>,
        make_room: impl FnOnce(&mut World),
    ) -> Result<Loaded, LoadError> {
        if let Some(save) = self.stage_into_new_world(text) {
            make_room(self);
            return Ok(Loaded(Arc::new(Mutex::new(self.load_into_new_world(save)))));
        }
        let stage = |world: &World| {
            stage(world, text, 1).map_err(|mut errors| errors.remove(0).in_file(file))
        };
        let mut staged = stage(self)?;
        make_room(self);
        if staged.has_stale_ids(self) {
            staged = stage(self)?;
        }
        let contents = self.cascade(|world| world.commit(staged, Cause::Load, |_| {}));
        Ok(Loaded(Arc::new(Mutex::new(contents))))
    }

    pub(super) fn layout_of(&mut self, numbers: impl Iterator<Item = TypeNumber>) -> SpawnLayout {
        let types = &self.registry().types;
        let parts: Vec<_> = numbers.map(|number| (types[number].ty, types[number].info)).collect();
        self.store.spawn_layout(&parts)
    }

    pub(super) fn commit(
        &mut self,
        staged: Staged,
        cause: Cause,
        before_hooks: impl FnOnce(&mut World),
    ) -> Contents {
        let Staged { prefabs, resources, entities, type_lists, mut columns, mut links, ids } =
            staged;
        sort::sort_by_key(&mut links, |link| link.sibling);
        for link in links {
            let child = &entities[link.child];
            self.hierarchy.link(child.entity, Some(entities[link.parent].entity), !child.inactive);
        }
        let mut switched_off = Vec::new();
        for root in entities.iter().filter(|staged| staged.inactive) {
            // A descendant that is itself switched off is skipped here, since this loop reaches it
            // too.
            self.hierarchy.top_down(root.entity, &mut switched_off, |child| {
                self.hierarchy.own_active_flag(child) == Some(true)
            });
        }
        sort::sort(&mut switched_off);

        let layouts: Vec<_> =
            type_lists.iter().map(|types| self.layout_of(types.iter().copied())).collect();
        for staged in &entities {
            assert_eq!(self.ids.reserve(), staged.entity, "staging foresees the next ids");
            self.store.spawn_with_layout(
                staged.entity,
                &layouts[staged.type_list],
                |part, destination| {
                    let number = type_lists[staged.type_list][part];
                    let column = columns[number].as_mut().expect("its value was staged");
                    column.move_next_into(destination)
                },
            );
            // It is the last row now, so its leaving keeps the others in spawn order.
            if switched_off.binary_search(&staged.entity).is_ok() {
                self.store.set_active(staged.entity, false);
            }
        }

        // Sorting makes the prefabs' groups in a fixed order. Dropping a value runs user code, so
        // the values that are replaced are kept until everything is in place.
        let mut prefabs: Vec<_> = prefabs.into_iter().collect();
        sort::sort_by(&mut prefabs, |a, b| a.0.cmp(&b.0));
        let mut replaced: Vec<_> = resources.into_iter().map(|insert| insert(self)).collect();
        for (name, mut prefab) in prefabs {
            self.lay_out(&mut prefab);
            replaced.push(Box::new(self.extension.files_mut().prefabs.insert(name, prefab)));
        }

        let entities: Vec<_> = entities.iter().map(|staged| staged.entity).collect();
        self.finish_loaded_types(|number| columns[number].is_some());
        before_hooks(self);
        self.with_hooks(|world, held| world.run_hooks(Trigger::OnAdd, &entities, cause, held));
        Contents { entities, ids: Arc::new(ids), ..Contents::default() }
    }

    /// Calls the `after_load` functions of the components that the file has, and then those of the resources.
    fn finish_loaded_types(&mut self, is_in_file: impl Fn(TypeNumber) -> bool) {
        let types = &self.registry().types;
        let components = (0..types.len()).filter(|&it| is_in_file(it)).map(|it| &types[it]);
        let in_order =
            components.chain(types.iter().filter(|it| matches!(it.codec, Codec::Resource(_))));
        for finish in in_order.filter_map(|known| known.after_load).collect::<Vec<_>>() {
            finish(self);
        }
    }
}
