//! Makes random calls on a world and on the plain model, and compares the two.

use std::collections::BTreeSet;

use runaway::snapshots::Snapshot;

use super::pieces::{Shape, *};
use super::plain::Plain;
use super::rules::{self, HOOKS, Open, Trace};
use crate::support::*;

/// A change that can be made at once or queued. Entities go by their spawn number.
#[derive(Clone, Copy)]
enum Change {
    Spawn(&'static Shape, u8),
    Insert(usize, &'static Shape, u8),
    InsertMissing(usize, &'static Shape, u8),
    Remove(usize, usize),
    Despawn(usize),
    SetActive(usize, bool),
    SetParent(usize, usize),
    RemoveParent(usize),
}

pub struct Script {
    world: World,
    plain: Plain,
    random: Random,
    /// Every id that was issued, by spawn number.
    ids: Vec<Entity>,
    hooks: [Option<SystemId>; 4],
    /// Spawning stops at this many entities.
    room: usize,
}

/// All that a script needs to go back to one of its steps.
pub struct Bookmark {
    snapshot: Snapshot,
    plain: Plain,
    random: Random,
    ids: Vec<Entity>,
    hooks: [Option<SystemId>; 4],
}

impl Script {
    pub fn new(seed: u64, room: usize) -> Script {
        let mut world = world_with(rules::updates());
        world.insert_resource(Trace::default());
        world.insert_resource(Open::default());
        let (plain, random) = (Plain::default(), Random::new(seed));
        let mut script = Script { world, plain, random, ids: Vec::new(), hooks: [None; 4], room };
        script.apply(Change::Spawn(&SHAPES[0], 0));
        // A world without hooks takes other paths, so the seeds start with every choice of them.
        (0..4).filter(|n| seed >> n & 1 == 1).for_each(|n| script.toggle_hooks(n));
        script
    }

    pub fn step(&mut self) {
        match self.random.range(0..400) {
            0 => {
                self.world.clear();
                self.plain.0.clear();
            }
            1..4 => {
                let n = self.random.range(0..HOOKS.len());
                self.toggle_hooks(n);
            }
            4..14 => self.world.shrink_to_fit(),
            14..44 => {
                self.world.update(0.25);
                rules::update(&mut self.plain);
            }
            44..90 => self.queue_some(),
            90..96 => self.duplicate(),
            _ => {
                let change = self.draw();
                self.apply(change);
            }
        }
    }

    fn duplicate(&mut self) {
        let target = self.target();
        if self.plain.0.len() >= self.room {
            return;
        }
        let twin = self.world.duplicate(self.ids[target]);
        assert_eq!(twin.is_ok(), self.plain.0.contains_key(&target));
        if twin.is_ok() {
            let made = self.plain.duplicate(target, self.ids.len());
            let entities = self.world.entities();
            self.ids.extend(&entities[entities.len() - made..]);
        }
    }

    /// Notes where the script is. The snapshot of `old` is used again.
    pub fn bookmark(&self, old: Option<Bookmark>) -> Bookmark {
        let snapshot = match old {
            Some(Bookmark { mut snapshot, .. }) => {
                self.world.snapshot_into(&mut snapshot).unwrap();
                snapshot
            }
            None => self.world.snapshot().unwrap(),
        };
        let Script { plain, random, ids, hooks, .. } = self;
        Bookmark {
            snapshot,
            plain: plain.clone(),
            random: random.clone(),
            ids: ids.clone(),
            hooks: *hooks,
        }
    }

    pub fn go_to(&mut self, bookmark: &Bookmark) {
        self.world.restore(&bookmark.snapshot);
        self.plain = bookmark.plain.clone();
        self.random = bookmark.random.clone();
        self.ids = bookmark.ids.clone();
        self.hooks = bookmark.hooks;
    }

    /// Makes the script take another course from here on.
    pub fn reseed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    fn toggle_hooks(&mut self, n: usize) {
        match self.hooks[n].take() {
            Some(id) => assert!(self.world.remove_system(id)),
            None => self.hooks[n] = Some(self.world.add_system((HOOKS[n].list)())),
        }
    }

    /// Mostly a living entity, and sometimes any that there has been.
    fn target(&mut self) -> usize {
        let any = self.random.range(0..self.ids.len());
        let nth = self.random.range(0..=self.plain.0.len() * 9 / 8);
        self.plain.0.keys().nth(nth).copied().unwrap_or(any)
    }

    fn draw(&mut self) -> Change {
        let (target, other) = (self.target(), self.target());
        let (shape, value) = (self.random.pick(&SHAPES).unwrap(), self.random.u32() as u8);
        match self.random.range(0..24) {
            0..7 if self.plain.0.len() < self.room => Change::Spawn(shape, value),
            0..10 => Change::Insert(target, shape, value),
            10..12 => Change::InsertMissing(target, shape, value),
            12..17 => Change::Remove(target, self.random.range(0..KINDS)),
            17 => Change::Despawn(target),
            18..21 => Change::SetActive(target, self.random.chance(0.7)),
            21..23 => Change::SetParent(target, other),
            _ => Change::RemoveParent(target),
        }
    }

    fn apply(&mut self, change: Change) {
        let Script { world, plain, ids, .. } = self;
        match change {
            Change::Spawn(shape, value) => {
                record_spawn(plain, ids, (shape.spawn)(world, value), shape, value)
            }
            Change::Insert(n, shape, value) => assert_eq!(
                (shape.insert)(world, ids[n], value),
                plain.insert(n, shape, value, true)
            ),
            Change::InsertMissing(n, shape, value) => assert_eq!(
                (shape.insert_missing)(world, ids[n], value),
                plain.insert(n, shape, value, false)
            ),
            Change::Remove(n, kind) => {
                assert_eq!((BY_KIND[kind].remove)(world, ids[n]), plain.remove(n, kind))
            }
            Change::Despawn(n) => assert_eq!(world.despawn(ids[n]), plain.despawn(n)),
            Change::SetActive(n, on) => {
                world.set_active(ids[n], on);
                plain.set_active(n, on);
            }
            Change::SetParent(n, parent) => assert_eq!(
                world.set_parent(ids[n], ids[parent]).is_ok(),
                plain.set_parent(n, parent)
            ),
            Change::RemoveParent(n) => {
                assert_eq!(world.remove_parent(ids[n]), plain.remove_parent(n).map(|up| ids[up]))
            }
        }
    }

    /// Later commands of a batch may name what earlier ones spawn or despawn.
    fn queue_some(&mut self) {
        let mut world = std::mem::take(&mut self.world);
        world.commands(|commands| {
            for _ in 0..self.random.range(1..8) {
                let change = self.draw();
                self.queue(change, commands);
            }
        });
        self.world = world;
    }

    fn queue(&mut self, change: Change, commands: &mut Commands) {
        let Script { plain, ids, .. } = self;
        match change {
            Change::Spawn(shape, value) => {
                record_spawn(plain, ids, (shape.queue_spawn)(commands, value), shape, value)
            }
            Change::Insert(n, shape, value) => {
                (shape.queue_insert)(commands, ids[n], value);
                plain.insert(n, shape, value, true);
            }
            Change::InsertMissing(n, shape, value) => {
                (shape.queue_insert_missing)(commands, ids[n], value);
                plain.insert(n, shape, value, false);
            }
            Change::Remove(n, kind) => {
                (BY_KIND[kind].queue_remove)(commands, ids[n]);
                plain.remove(n, kind);
            }
            Change::Despawn(n) => {
                commands.despawn(ids[n]);
                plain.despawn(n);
            }
            Change::SetActive(n, on) => {
                commands.set_active(ids[n], on);
                plain.set_active(n, on);
            }
            Change::SetParent(n, parent) => {
                commands.set_parent(ids[n], ids[parent]);
                plain.set_parent(n, parent);
            }
            Change::RemoveParent(n) => {
                commands.remove_parent(ids[n]);
                plain.remove_parent(n);
            }
        }
    }

    pub fn assert_agrees(&self) {
        let Script { world, plain, ids, .. } = self;
        let ids_of = |numbers: &[usize]| numbers.iter().map(|&n| ids[n]).collect::<Vec<_>>();
        assert_eq!(world.len(), plain.0.len());
        assert_eq!(world.entities(), ids_of(&sorted(plain.0.keys().copied())));
        for (&n, record) in &plain.0 {
            assert_eq!(BY_KIND.each_ref().map(|kind| (kind.get)(world, ids[n])), record.values);
            assert_eq!(world.is_active(ids[n]), plain.is_active(n));
            assert_eq!(world.parent(ids[n]), record.parent.map(|up| ids[up]));
            assert_eq!(world.children(ids[n]), ids_of(&record.children));
        }
        let active = plain.matching(|_| true);
        for (kind, calls) in BY_KIND.iter().enumerate() {
            let expected = active.iter().filter_map(|n| Some((ids[*n], plain.0[n].values[kind]?)));
            assert_eq!(sorted((calls.view)(world)), sorted(expected), "the view of kind {kind}");
        }

        let mut open = BTreeSet::new();
        for (hooks, _) in HOOKS.iter().zip(self.hooks).filter(|(_, id)| id.is_some()) {
            let matching = active.iter().filter(|n| (hooks.matches)(&plain.0[n]));
            open.extend(matching.map(|&n| (hooks.name, ids[n])));
        }
        assert_eq!(world.resource::<Open>().0, open, "adds that await their remove");
    }

    /// It only holds while no snapshot or other world has values too.
    pub fn assert_nothing_leaked(&self) {
        let counted =
            self.plain.0.values().flat_map(|record| COUNTED.map(|kind| record.values[kind]));
        assert_eq!(live(), counted.flatten().count() as isize, "values not yet dropped");
    }

    /// Takes a step, and gives everything that the world chose: ids, orders and values.
    pub fn step_and_tell(&mut self) -> String {
        self.step();
        let calls = std::mem::take(&mut self.world.resource_mut::<Trace>().0);
        let views = BY_KIND.each_ref().map(|kind| (kind.view)(&self.world));
        let target = self.target();
        format!("{calls:?} {views:?}\n{}\n", self.world.explain(self.ids[target]))
    }

    pub fn transcript(mut self, steps: usize) -> String {
        let text: String = (0..steps).map(|_| self.step_and_tell()).collect();
        text + &self.world.stats().to_string()
    }
}

fn record_spawn(plain: &mut Plain, ids: &mut Vec<Entity>, id: Entity, shape: &Shape, value: u8) {
    assert!(!ids.contains(&id), "{id} was issued twice");
    plain.0.insert(ids.len(), Default::default());
    plain.insert(ids.len(), shape, value, true);
    ids.push(id);
}
