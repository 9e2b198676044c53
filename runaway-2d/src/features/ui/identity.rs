//! Recognises a widget from one frame to the next, so that users give none an id.
//!
//! A widget is known by the place in the code that makes it, and by its label. Widgets that agree in both
//! are told apart by their row of a list, and then by their order. One whose label has changed is known by its
//! neighbours.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::base::Map;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Id(u64);

#[derive(Default)]
pub(super) struct Ids(u64);

impl Ids {
    pub fn issue(&mut self) -> Id {
        self.0 += 1;
        Id(self.0)
    }
}

pub(super) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Hashes of what a widget is known by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name {
    pub site: u64,
    pub label: u64,
    /// Its row of a list. Order will not do there, since scrolling changes which rows are built.
    pub row: u64,
}

#[derive(Clone, Copy)]
struct Known {
    name: Name,
    id: Id,
    /// Its label changed in its frame, as a countdown's does, and so may well change again.
    is_changing: bool,
}

/// A widget that matched none of the last frame.
struct Stranger {
    place: usize,
    /// The place in the last frame at which it would have been.
    expected: usize,
}

/// The widgets of one panel.
#[derive(Default)]
pub(super) struct Identities {
    last: Vec<Known>,
    /// The names and places of those in `last` that have not come again yet.
    absent: BTreeSet<(Name, usize)>,
    /// By site and label, the place in `last` of each widget of a list, or `None` if there are several.
    in_lists: Map<(u64, u64), Option<usize>>,
    /// The place in `last` after the latest match.
    expected: usize,
    now: Vec<Known>,
    strangers: Vec<Stranger>,
}

impl Identities {
    pub fn start_frame(&mut self) {
        self.last = std::mem::take(&mut self.now);
        self.absent = self.last.iter().map(|known| known.name).zip(0..).collect();
        self.in_lists.clear();
        for &(name, place) in self.absent.iter().filter(|(name, _)| name.row != 0) {
            let entry = self.in_lists.entry((name.site, name.label));
            entry.and_modify(|only| *only = None).or_insert(Some(place));
        }
        self.expected = 0;
    }

    pub fn identify(&mut self, name: Name, ids: &mut Ids) -> Id {
        let from = |first| self.absent.range((name, first)..=(name, usize::MAX)).next();
        let same = from(self.expected).or_else(|| from(0)).map(|&(_, place)| place);
        let same = same.or_else(|| *self.in_lists.get(&(name.site, name.label))?);
        let changing = self.could_be(self.expected, name) && self.last[self.expected].is_changing;
        let matched = same.or(changing.then_some(self.expected));
        let id = match matched.and_then(|place| Some((place, self.claim(place)?))) {
            Some((place, id)) => {
                self.expected = place + 1;
                id
            }
            None => {
                self.strangers.push(Stranger { place: self.now.len(), expected: self.expected });
                ids.issue()
            }
        };
        self.now.push(Known { name, id, is_changing: matched.is_some() && same.is_none() });
        id
    }

    /// Gives each new widget that stands in the place of an absent one that widget's id, and returns the
    /// new and the old ids.
    pub fn finish_frame(&mut self) -> Vec<(Id, Id)> {
        let mut renamed = Vec::new();
        let (mut next, mut run) = (0, None);
        for Stranger { place, expected } in std::mem::take(&mut self.strangers) {
            if run.replace(expected) != Some(expected) {
                next = expected;
            }
            if self.could_be(next, self.now[place].name)
                && let Some(id) = self.claim(next)
            {
                renamed.push((self.now[place].id, id));
                self.now[place] = Known { id, is_changing: true, ..self.now[place] };
                next += 1;
            }
        }
        renamed
    }

    /// Whether a widget of the last frame differs from this name in its label at most.
    fn could_be(&self, place: usize, name: Name) -> bool {
        self.last.get(place).is_some_and(|known| Name { label: name.label, ..known.name } == name)
    }

    /// The id of a widget of the last frame, if it is still absent.
    fn claim(&mut self, place: usize) -> Option<Id> {
        let known = self.last[place];
        self.absent.remove(&(known.name, place)).then_some(known.id)
    }
}
