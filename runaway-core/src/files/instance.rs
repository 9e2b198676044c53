//! Spawns a prefab that has children, or whose values refer to the instance itself.

use super::prefab::Prefab;
use crate::entity::Entity;
use crate::function::Trigger;
use crate::storage::Store;
use crate::world::{Cause, World};

/// Despawns the members that have been spawned so far, if cloning or reading a value panics.
struct Unfinished<'a> {
    store: &'a mut Store,
    spawned: &'a [Entity],
}

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        for &entity in self.spawned {
            self.store.despawn(entity);
        }
    }
}

impl World {
    /// Spawns each member of a prefab that the world has, and returns them in the prefab's order.
    /// It runs no hook.
    pub(super) fn spawn_members(&mut self, name: &str, root: Entity) -> Vec<Entity> {
        if self.extension.files().prefabs[name].has_stale_layouts {
            self.lay_out_again(name);
        }
        let prefab = &self.extension.files().prefabs[name];
        let descendants = prefab.descendants.iter().map(|_| self.ids.reserve());
        let entities: Vec<_> = std::iter::once(root).chain(descendants).collect();
        spawn_values(&mut self.store, name, prefab, &entities);

        // A parent comes before its children, so its state is known by then.
        let mut is_active = Vec::with_capacity(entities.len());
        for (member, &entity) in prefab.members().zip(&entities) {
            if let Some(parent) = member.parent {
                self.hierarchy.link(entity, Some(entities[parent]), !member.inactive);
            }
            let active = !member.inactive && member.parent.is_none_or(|parent| is_active[parent]);
            if !active {
                self.store.set_active(entity, false);
            }
            is_active.push(active);
        }
        entities
    }

    /// Finds or makes the group of each member.
    pub(super) fn lay_out(&mut self, prefab: &mut Prefab) {
        for member in prefab.members_mut() {
            member.layout = Some(self.layout_of(member.parts.iter().map(|part| part.number)));
        }
        prefab.has_stale_layouts = false;
    }

    fn lay_out_again(&mut self, name: &str) {
        let prefabs = &mut self.extension.files_mut().prefabs;
        let (name, mut prefab) = prefabs.remove_entry(name).expect("the world has it");
        self.lay_out(&mut prefab);
        self.extension.files_mut().prefabs.insert(name, prefab);
    }

    pub(super) fn run_hooks_of_members(&mut self, entities: &[Entity]) {
        self.with_hooks(|world, held| {
            world.run_hooks(Trigger::OnAdd, entities, Cause::Spawn, held)
        });
    }
}

fn spawn_values(store: &mut Store, name: &str, prefab: &Prefab, entities: &[Entity]) {
    let mut unfinished = Unfinished { store, spawned: &[] };
    for (number, member) in prefab.members().enumerate() {
        unfinished.store.spawn_with_layout(entities[number], member.layout(), |part, destination| {
            let part = &member.parts[part];
            match part.read_again(|member| entities[member]) {
                None => part.value.copy_into(destination),
                Some(Ok(value)) => value.copy_into(destination),
                Some(Err(error)) => panic!(
                    "cannot spawn the prefab `{name}`: a value that loaded is now refused ({}); a \
                     type's serde code must accept it whichever entities it refers to",
                    error.code
                ),
            }
        });
        unfinished.spawned = &entities[..=number];
    }
    unfinished.spawned = &[];
}
