//! Finds the entities that a function with the option `changed` has to run for.
//!
//! An entity is *due* if it matches the function, and some watched value of it differs from the one
//! that was last seen, or none was. An entity that is found not to match is forgotten.
//!
//! Only *suspects* are checked: entities whose row, or whose value in it, differs from a kept copy of
//! the group's columns, and those with a loose value of a type that decides the match. The result is
//! the same as if every entity were checked.

use std::any::Any;

use super::access::{Need, Terms};
use crate::entity::Entity;
use crate::kind::{Component, TypeIndex};
use crate::storage::{GroupId, Place, Store};
use crate::tracking::{Seen, Watch, for_each_difference};

pub(crate) struct Changes {
    watches: Vec<Box<dyn Watch>>,
    /// The groups whose columns alone make their entities match.
    groups: Vec<GroupMirror>,
    /// How many of the groups with the first watched type have been considered for `groups`.
    groups_considered: usize,
    /// Those that the next search must check, whatever the mirrors say.
    suspects: Vec<Entity>,
    due: Vec<Place>,
    /// How many entities the function last ran for.
    pub last_ran_for: usize,
    /// Reused buffers.
    candidates: Vec<(Place, bool)>,
    moved_rows: Vec<usize>,
    changed_rows: Vec<usize>,
    /// It is off from the start of a search until its result is recorded. So after a panic in between,
    /// the mirrors are not trusted.
    mirrors_are_right: bool,
}

struct GroupMirror {
    id: GroupId,
    departures: u64,
    entities: Vec<Entity>,
}

impl GroupMirror {
    /// Suspects each entity that has left its row or come to one, and lists the rows that have
    /// changed hands.
    fn catch_up(&mut self, store: &Store, moved_rows: &mut Vec<usize>, suspects: &mut Vec<Entity>) {
        let group = store.group(self.id);
        let now = group.entities();
        moved_rows.clear();
        if self.departures != group.departures {
            self.departures = group.departures;
            suspects.extend(self.entities.drain(now.len().min(self.entities.len())..));
            for_each_difference(&mut self.entities, now, |row, kept| {
                suspects.extend([*kept, now[row]]);
                *kept = now[row];
                moved_rows.push(row);
            });
        }
        let appended = &now[self.entities.len()..];
        suspects.extend_from_slice(appended);
        self.entities.extend_from_slice(appended);
    }
}

impl Changes {
    /// `None` if the terms watch nothing.
    pub fn of(terms: &Terms) -> Option<Changes> {
        let mut watches: Vec<Box<dyn Watch>> = Vec::new();
        for term in &terms.0 {
            if let Some(new_watch) = term.watch
                && watches.iter().all(|watch| watch.ty() != term.ty)
            {
                watches.push(new_watch());
            }
        }
        (!watches.is_empty()).then(|| Changes::new(watches))
    }

    fn new(watches: Vec<Box<dyn Watch>>) -> Changes {
        Changes {
            watches,
            groups: Vec::new(),
            groups_considered: 0,
            suspects: Vec::new(),
            due: Vec::new(),
            last_ran_for: 0,
            candidates: Vec::new(),
            moved_rows: Vec::new(),
            changed_rows: Vec::new(),
            mirrors_are_right: false,
        }
    }

    /// A copy of what it has seen. It has no mirrors, so it works with any store.
    pub fn fork(&self) -> Changes {
        Changes::new(self.watches.iter().map(|watch| watch.fork()).collect())
    }

    /// The result of the last search, in the order of storage. It has each entity once.
    pub fn due(&self) -> &[Place] {
        &self.due
    }

    pub fn seen<T: Component>(&self) -> Option<&Seen<T>> {
        <dyn Any>::downcast_ref(self.watch(TypeIndex::of::<T>())?.seen())
    }

    pub fn watch(&self, ty: TypeIndex) -> Option<&dyn Watch> {
        Some(&**self.watches.iter().find(|watch| watch.ty() == ty)?)
    }

    pub fn watch_mut(&mut self, ty: TypeIndex) -> Option<&mut dyn Watch> {
        self.distrust_mirrors();
        Some(&mut **self.watches.iter_mut().find(|watch| watch.ty() == ty)?)
    }

    /// Makes the next search check every entity, as it must once the store has other groups.
    pub fn distrust_mirrors(&mut self) {
        self.mirrors_are_right = false;
    }

    /// Whether a matching entity would be due now.
    pub fn differs(&self, store: &Store, entity: Entity) -> bool {
        self.watches.iter().any(|watch| watch.differs(store, entity))
    }

    /// Finds the entities that are due. [`record`](Changes::record) must follow.
    pub fn search(&mut self, store: &mut Store, terms: &Terms) {
        if !std::mem::take(&mut self.mirrors_are_right) {
            self.groups.clear();
            self.groups_considered = 0;
            self.changed_rows.clear();
            for watch in &mut self.watches {
                watch.start_afresh(&mut self.suspects);
            }
        }
        self.add_new_groups(store, terms);
        self.search_groups(store);
        add_loose_owners(store, terms, &mut self.suspects);
        self.check_suspects(store, terms);
        // They may stop being loose before the next search, and leave no trace in any mirror.
        add_loose_owners(store, terms, &mut self.suspects);
    }

    /// Has the next search check the entities that are due, because the function may write their
    /// watched values. The mirrors hold what they were before that, so they would hide a change back.
    pub fn suspect_due_again(&mut self) {
        self.suspects.extend(self.due.iter().map(|place| place.entity));
    }

    /// Remembers the values of the entities that were due, as they are now.
    pub fn record(&mut self, store: &Store) {
        for watch in &mut self.watches {
            watch.record(store, &self.due, &mut self.suspects);
        }
        self.mirrors_are_right = true;
    }

    fn add_new_groups(&mut self, store: &Store, terms: &Terms) {
        let candidates = &store.pool(self.watches[0].ty()).groups;
        for &id in &candidates[self.groups_considered..] {
            if terms.accept(|ty| store.pool(ty).column(id).is_some()) {
                self.groups.push(GroupMirror { id, departures: 0, entities: Vec::new() });
            }
        }
        self.groups_considered = candidates.len();
    }

    fn search_groups(&mut self, store: &mut Store) {
        for watch in &mut self.watches {
            watch.start_search(store);
        }
        self.candidates.clear();
        for (number, group) in self.groups.iter_mut().enumerate() {
            group.catch_up(store, &mut self.moved_rows, &mut self.suspects);
            for watch in &mut self.watches {
                watch.search_group(
                    store,
                    number,
                    group.id,
                    &self.moved_rows,
                    &mut self.changed_rows,
                );
            }
            // In a loop of their own, the processor overlaps these look-ups.
            let entities = store.group(group.id).entities();
            let place_of = |row: usize| Place { entity: entities[row], group: group.id, row };
            self.candidates.extend(self.changed_rows.drain(..).map(|row| (place_of(row), false)));
        }
    }

    fn check_suspects(&mut self, store: &Store, terms: &Terms) {
        let mut matcher = Matcher::new(store, terms);
        // One that a loose value keeps from matching is among the suspects too, and is forgotten there.
        self.candidates.retain(|&(place, _)| matcher.matches(place));
        for entity in self.suspects.drain(..) {
            match store.place(entity).filter(|&place| matcher.matches(place)) {
                Some(place) => self.candidates.push((place, false)),
                None => {
                    for watch in &mut self.watches {
                        watch.forget(entity);
                    }
                }
            }
        }
        for watch in &self.watches {
            watch.flag_differing(store, &mut self.candidates);
        }
        self.candidates.retain(|&(_, differs)| differs);
        // The order must not depend on why each was suspected.
        self.candidates.sort_unstable_by_key(|(place, _)| (place.group, place.row));
        self.due.clear();
        self.due.extend(self.candidates.iter().map(|&(place, _)| place));
        self.due.dedup_by_key(|place| place.entity);
    }
}

/// Matches many entities. Where no loose value can decide, it asks only once for a run of one group.
struct Matcher<'a> {
    store: &'a Store,
    terms: &'a Terms,
    groups_decide: bool,
    last: Option<(GroupId, bool)>,
}

impl<'a> Matcher<'a> {
    fn new(store: &'a Store, terms: &'a Terms) -> Matcher<'a> {
        let groups_decide = terms.0.iter().all(|term| store.pool(term.ty).owners().is_empty());
        Matcher { store, terms, groups_decide, last: None }
    }

    #[inline]
    fn matches(&mut self, place: Place) -> bool {
        match self.last {
            Some((group, verdict)) if self.groups_decide && group == place.group => verdict,
            _ => self.last.insert((place.group, self.terms.match_entity(self.store, place))).1,
        }
    }
}

fn add_loose_owners(store: &Store, terms: &Terms, suspects: &mut Vec<Entity>) {
    for (place, term) in terms.0.iter().enumerate() {
        let decides = |term: &super::Term| term.need != Need::Optional;
        let is_repeat = terms.0[..place].iter().any(|other| other.ty == term.ty && decides(other));
        if decides(term) && !is_repeat {
            suspects.extend_from_slice(store.pool(term.ty).owners());
        }
    }
}
