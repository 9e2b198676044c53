//! Keeps who touches whom, and tells what has changed.
//!
//! Only pairs with a fresh entry are tested. A contact between two settled ones rests until either wakes.

use runaway::prelude::*;

use super::casts::Path;
use super::entry::Entry;
use super::events::{ContactEnded, ContactStarted};
use super::index::Index;
use super::overlap::{Meeting, are_touching, meeting};
use crate::base::{Map, Set, sort_by_key};
use crate::features::geometry::Lanes;

/// The first entity has been told that it touches the second.
pub(super) type Pair = (Entity, Entity);

#[derive(Clone, Default)]
pub(super) struct Contacts {
    lively: Set<Pair>,
    /// Each of the two has the other, and whether it has been told of that one.
    resting: Map<Entity, Map<Entity, bool>>,
    /// Those that a plugin has found. They may overlap as well.
    pub held: Set<Pair>,
}

pub(super) struct Start {
    pub pair: Pair,
    pub meeting: Meeting,
    /// How far a swept collider had come, from 0 to 1.
    pub time: f64,
}

/// The contacts that have ended and started in one update.
pub(super) struct Changes {
    pub ended: Vec<Pair>,
    pub started: Vec<Start>,
}

/// The contacts that are being found.
struct Search<'a> {
    /// Those that go on are taken out of this.
    before: &'a mut Set<Pair>,
    now: Set<Pair>,
    started: Vec<Start>,
}

impl Contacts {
    pub fn of(overlaps: Set<Pair>, held: Set<Pair>) -> Contacts {
        Contacts { lively: overlaps, held, ..Contacts::default() }
    }

    pub fn overlaps(&self) -> Set<Pair> {
        let resting = self.resting.iter().flat_map(|(&entity, others)| {
            others.iter().filter(|&(_, &is_told)| is_told).map(move |(&other, _)| (entity, other))
        });
        resting.chain(self.lively.iter().copied()).collect()
    }

    pub fn has(&self, (entity, other): Pair) -> bool {
        self.lively.contains(&(entity, other))
            || self.held.contains(&(entity, other))
            || self.resting.get(&entity).is_some_and(|others| others.get(&other) == Some(&true))
    }

    pub fn forget(&mut self, (entity, other): Pair) {
        self.lively.remove(&(entity, other));
        self.held.remove(&(entity, other));
        if let Some(is_told) = self.resting.get_mut(&entity).and_then(|it| it.get_mut(&other)) {
            *is_told = false;
        }
    }

    pub fn update_overlaps(&mut self, index: &mut Index) -> Changes {
        for entity in index.woken.drain(..) {
            self.wake(entity);
        }
        let now = Set::with_capacity_and_hasher(self.lively.len(), Default::default());
        let mut search = Search { before: &mut self.lively, now, started: Vec::new() };
        let mut swept: Vec<&Entry> =
            index.fresh_entries().filter(|entry| entry.history.unswept != Vec2::ZERO).collect();
        // Of two swept colliders that meet, the one that was spawned first says where.
        sort_by_key(&mut swept, |entry| entry.spawn_order);
        for entry in swept {
            search.sweep(entry, index);
        }
        index.fresh_pairs(|a, b| {
            if (is_told(a, b) || is_told(b, a))
                && are_touching(a, b)
                && !search.awaits_push(a, b, index)
            {
                search.add(a, b, 1.0, || meeting(&a.figure(), &b.figure()));
                search.add(b, a, 1.0, || meeting(&b.figure(), &a.figure()));
            }
        });
        let Search { now, started, .. } = search;
        let ended = std::mem::replace(&mut self.lively, now).into_iter().collect();
        if index.finish_update() {
            self.rest(index);
        }
        Changes { ended, started }
    }

    fn rest(&mut self, index: &Index) {
        let are_settled = |&(a, b): &Pair| index.is_settled(a) && index.is_settled(b);
        for (entity, other) in self.lively.extract_if(are_settled) {
            self.resting.entry(entity).or_default().insert(other, true);
            self.resting.entry(other).or_default().entry(entity).or_insert(false);
        }
    }

    fn wake(&mut self, entity: Entity) {
        for (other, is_told) in self.resting.remove(&entity).unwrap_or_default() {
            if is_told {
                self.lively.insert((entity, other));
            }
            if self.resting.get_mut(&other).and_then(|others| others.remove(&entity)) == Some(true)
            {
                self.lively.insert((other, entity));
            }
        }
    }
}

#[inline]
pub(super) fn is_told(entry: &Entry, other: &Entry) -> bool {
    entry.collider.mask & other.collider.groups != 0
}

impl Search<'_> {
    #[inline]
    fn add(&mut self, to: &Entry, other: &Entry, time: f64, meeting: impl FnOnce() -> Meeting) {
        let pair = (to.entity, other.entity);
        if is_told(to, other) && self.now.insert(pair) && !self.before.remove(&pair) {
            self.started.push(Start { pair, meeting: meeting(), time });
        }
    }

    /// Whether one is a solid that has only just moved into the other, a body that it is about to push.
    fn awaits_push(&self, a: &Entry, b: &Entry, index: &Index) -> bool {
        let pushes = |solid: &Entry, body: &Entry| {
            solid.stops_body(body) && index.unfollowed.contains_key(&solid.entity)
        };
        let is_known = || {
            self.before.contains(&(a.entity, b.entity))
                || self.before.contains(&(b.entity, a.entity))
        };
        (pushes(a, b) || pushes(b, a)) && !is_known()
    }

    /// Adds what a swept collider has run into on its way to where it is.
    fn sweep(&mut self, entry: &Entry, index: &Index) {
        let motion = entry.history.unswept.as_dvec2();
        let shape = entry.figure().moving_shape();
        let path = Path { shape: &shape, from: -motion, motion, skin: entry.bounds.skin().into() };
        // A body that a solid has stopped only rests on that.
        let is_for_this = |other: &Entry| {
            other.entity != entry.entity
                && (is_told(entry, other) || is_told(other, entry))
                && !other.stops_body(entry)
        };
        // What has moved over the start of its way is not hit from outside.
        let mut start = entry.clone();
        start.place.translation -= entry.history.unswept;
        start.measure();
        index.within(start.bounds, Lanes::All, |other| {
            if is_for_this(other) && are_touching(&start, other) {
                for (to, met) in [(&start, other), (other, &start)] {
                    if !self.before.contains(&(to.entity, met.entity)) {
                        self.add(to, met, 0.0, || meeting(&to.figure(), &met.figure()));
                    }
                }
            }
        });
        for hit in index.all_hits(&path, Lanes::All, is_for_this) {
            let other = index.get(hit.entity).expect("it has just been hit");
            let (time, point) = (f64::from(hit.distance) / motion.length(), hit.point);
            self.add(entry, other, time, || Meeting { point, normal: hit.normal, cell: hit.cell });
            self.add(other, entry, time, || Meeting { point, normal: -hit.normal, cell: hit.cell });
        }
    }
}

impl Changes {
    /// `forget` is called for a contact whose start is not reported, so that its end is not either.
    pub fn send(mut self, world: &mut World, forget: impl Fn(&mut World, Pair)) {
        let order = |(to, other): Pair| (world.spawn_order(to), world.spawn_order(other), other);
        self.ended.sort_by_cached_key(|&pair| order(pair));
        // No time is negative, so the bits sort as the numbers do.
        self.started.sort_by_cached_key(|start| (start.time.to_bits(), order(start.pair)));
        for (to, other) in self.ended {
            world.send_to(to, ContactEnded { other });
        }
        for Start { pair: (to, other), meeting: Meeting { point, normal, cell }, .. } in
            self.started
        {
            if world.contains(other) {
                world.send_to(to, ContactStarted { other, point, normal, cell });
            } else {
                forget(world, (to, other));
            }
        }
    }
}
