//! Which entities a store has, and where: the part of an image that is not values.
//!
//! For small components it is nearly as large as the values. So images share one for as long as no entity
//! is spawned, despawned or moved, and a restore skips it if the store still agrees with it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::stamp::Stamp;
use super::store::Store;
use super::table::Table;
use crate::entity::Entity;

#[derive(Default)]
pub(super) struct Roster {
    pub table: Table,
    /// Those of each group. Groups that were made later are empty, and may be missing.
    entities: Vec<Vec<Entity>>,
}

impl Roster {
    pub fn entities(&self, group: usize) -> &[Entity] {
        self.entities.get(group).map_or(&[], Vec::as_slice)
    }

    pub fn estimated_bytes(&self) -> usize {
        self.table.estimated_bytes() + self.table.len() * size_of::<Entity>()
    }
}

/// The roster that a store agreed with when it had a stamp. It is locked because a snapshot is taken
/// through a shared reference.
#[derive(Default)]
pub(super) struct LastRoster(Mutex<Option<(Stamp, Arc<Roster>)>>);

impl LastRoster {
    fn lock(&self) -> MutexGuard<'_, Option<(Stamp, Arc<Roster>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store {
    /// Makes `roster` that of this store. Its memory is used again if nothing shares it.
    pub(super) fn capture_roster(&self, roster: &mut Arc<Roster>) {
        let mut last = self.last_roster.lock();
        match last.take().filter(|(stamp, _)| *stamp == self.stamp()) {
            Some((_, unchanged)) => *roster = unchanged,
            None => {
                if Arc::get_mut(roster).is_none() {
                    *roster = Arc::default();
                }
                let own = Arc::get_mut(roster).expect("nothing shares it");
                own.table.copy_from(&self.table);
                own.entities.resize_with(self.groups.len(), Vec::new);
                for (entities, group) in own.entities.iter_mut().zip(&self.groups) {
                    group.entities().clone_into(entities);
                }
            }
        }
        *last = Some((self.stamp(), Arc::clone(roster)));
    }

    pub(super) fn agrees_with(&self, roster: &Arc<Roster>) -> bool {
        let last = self.last_roster.lock();
        last.as_ref().is_some_and(|(stamp, own)| *stamp == self.stamp() && Arc::ptr_eq(own, roster))
    }

    pub(super) fn note_agreement(&mut self, roster: &Arc<Roster>) {
        *self.last_roster.lock() = Some((self.stamp(), Arc::clone(roster)));
    }
}
