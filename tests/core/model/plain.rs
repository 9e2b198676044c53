//! What a world should hold, kept in the simplest way: a map from spawn number to record.

use std::collections::BTreeMap;

use super::pieces::*;

#[derive(Clone, Default)]
pub struct Record {
    pub values: [Option<u8>; KINDS],
    pub switched_off: bool,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl Record {
    pub fn get<P: Piece>(&self) -> Option<u8> {
        self.values[P::KIND]
    }

    pub fn has<P: Piece>(&self) -> bool {
        self.get::<P>().is_some()
    }

    /// Adds to the value, if there is one.
    pub fn add<P: Piece>(&mut self, amount: u8) {
        self.values[P::KIND] = self.get::<P>().map(|value| value.wrapping_add(amount));
    }
}

#[derive(Clone, Default)]
pub struct Plain(pub BTreeMap<usize, Record>);

impl Plain {
    pub fn insert(&mut self, target: usize, shape: &Shape, value: u8, overwrite: bool) -> bool {
        let Some(record) = self.0.get_mut(&target) else { return false };
        let before = record.values;
        for (n, &kind) in (0..).zip(shape.kinds) {
            if overwrite || before[kind].is_none() {
                record.values[kind] =
                    Some(if kind == Tag::KIND { 0 } else { value.wrapping_add(n) });
            }
        }
        true
    }

    pub fn remove(&mut self, target: usize, kind: usize) -> Option<u8> {
        self.0.get_mut(&target)?.values[kind].take()
    }

    pub fn despawn(&mut self, target: usize) -> bool {
        self.remove_parent(target);
        let Some(record) = self.0.remove(&target) else { return false };
        for child in record.children {
            self.despawn(child);
        }
        true
    }

    /// Copies a tree, level by level, to the numbers from `first` on. Returns how many it made.
    pub fn duplicate(&mut self, root: usize, first: usize) -> usize {
        let mut originals = vec![(root, self.0[&root].parent)];
        let mut made = 0;
        while let Some(&(original, parent)) = originals.get(made) {
            let twin = first + made;
            let record = self.0[&original].clone();
            originals.extend(record.children.iter().map(|&child| (child, Some(twin))));
            self.0.insert(twin, Record { parent, children: Vec::new(), ..record });
            if let Some(parent) = parent {
                self.record(parent).children.push(twin);
            }
            made += 1;
        }
        made
    }

    pub fn set_active(&mut self, target: usize, on: bool) {
        self.0.entry(target).and_modify(|record| record.switched_off = !on);
    }

    pub fn set_parent(&mut self, child: usize, parent: usize) -> bool {
        let alive = self.0.contains_key(&child) && self.0.contains_key(&parent);
        if !alive || self.lineage(parent).any(|up| up == child) {
            return false;
        }
        if self.0[&child].parent != Some(parent) {
            self.remove_parent(child);
            self.record(child).parent = Some(parent);
            self.record(parent).children.push(child);
        }
        true
    }

    pub fn remove_parent(&mut self, child: usize) -> Option<usize> {
        let parent = self.0.get_mut(&child)?.parent.take()?;
        self.0.entry(parent).and_modify(|record| record.children.retain(|&other| other != child));
        Some(parent)
    }

    pub fn record(&mut self, target: usize) -> &mut Record {
        self.0.get_mut(&target).unwrap()
    }

    fn lineage(&self, target: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(target), |up| self.0[up].parent)
    }

    pub fn is_active(&self, target: usize) -> bool {
        self.lineage(target).all(|up| !self.0[&up].switched_off)
    }

    /// The active entities that pass the test, in spawn order.
    pub fn matching(&self, test: impl Fn(&Record) -> bool) -> Vec<usize> {
        self.0.keys().copied().filter(|&n| self.is_active(n) && test(&self.0[&n])).collect()
    }
}
