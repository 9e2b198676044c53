//! Recognises a widget from one frame to the next, so that users give none an id.
//!
//! A widget is known by the place in the code that makes it, and by its label. Widgets that agree in both
//! are told apart by their order. One whose label has changed is known by its neighbours.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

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

#[derive(Clone, Copy)]
struct Known {
    site: u64,
    label: u64,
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
    /// The site, label and place of those in `last` that have not come again yet.
    absent: BTreeSet<(u64, u64, usize)>,
    /// The place in `last` after the latest match.
    expected: usize,
    now: Vec<Known>,
    strangers: Vec<Stranger>,
}

impl Identities {
    pub fn start_frame(&mut self) {
        self.last = std::mem::take(&mut self.now);
        self.absent =
            self.last.iter().zip(0..).map(|(it, place)| (it.site, it.label, place)).collect();
        self.expected = 0;
    }

    pub fn identify(&mut self, site: u64, label: u64, ids: &mut Ids) -> Id {
        let from =
            |first| self.absent.range((site, label, first)..=(site, label, usize::MAX)).next();
        let same = from(self.expected).or_else(|| from(0)).map(|&(.., place)| place);
        let changing = self.last.get(self.expected).is_some_and(|known| known.is_changing);
        let matched = same.or(changing.then_some(self.expected));
        let id = match matched.and_then(|place| Some((place, self.claim(place, site)?))) {
            Some((place, id)) => {
                self.expected = place + 1;
                id
            }
            None => {
                self.strangers.push(Stranger { place: self.now.len(), expected: self.expected });
                ids.issue()
            }
        };
        self.now.push(Known { site, label, id, is_changing: matched.is_some() && same.is_none() });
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
            if let Some(id) = self.claim(next, self.now[place].site) {
                renamed.push((self.now[place].id, id));
                self.now[place] = Known { id, is_changing: true, ..self.now[place] };
                next += 1;
            }
        }
        renamed
    }

    /// The id of a widget of the last frame, if it is from this site and is still absent.
    fn claim(&mut self, place: usize, site: u64) -> Option<Id> {
        let known = self.last.get(place)?;
        self.absent.remove(&(site, known.label, place)).then_some(known.id)
    }
}
