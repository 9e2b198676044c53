//! The events that wait for one function to read them.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;

use crate::entity::Entity;
use crate::kind::{Event, TypeIndex};

/// An event is shared by all its readers, and by snapshots, so it need not be `Clone`.
#[derive(Clone)]
pub struct Sent {
    pub(crate) target: Option<Entity>,
    pub(crate) event: Arc<dyn Any + Send + Sync>,
}

#[derive(Clone)]
pub struct Inbox {
    pub ty: TypeIndex,
    pub name: fn() -> String,
    pub events: VecDeque<Sent>,
    /// How many events were dropped since it was last read, because it was full.
    pub missed: u64,
}

impl Inbox {
    /// The most events that wait for one function.
    pub const CAPACITY: usize = 1 << 18;

    pub fn new(ty: TypeIndex, name: fn() -> String) -> Inbox {
        Inbox { ty, name, events: VecDeque::new(), missed: 0 }
    }

    /// Adds an event. If there is no room, the oldest makes way, and is returned.
    pub fn post(&mut self, sent: Sent) -> Option<Sent> {
        let dropped =
            if self.events.len() == Inbox::CAPACITY { self.events.pop_front() } else { None };
        self.missed += u64::from(dropped.is_some());
        self.events.push_back(sent);
        dropped
    }

    pub fn clear(&mut self) {
        self.missed = 0;
        self.events.clear();
    }

    pub fn read<E: Event>(&self) -> Events<'_, E> {
        Events { source: Source::Inbox(self) }
    }
}

/// The events of type `E` that were sent since this function last ran, oldest first.
///
/// An `#[update]` or `#[late_update]` function takes it as a parameter. Each such function sees each
/// event once, whatever its clock and however the event was sent. That includes an event for an entity
/// that is dead by now, which no listener hears.
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::params::Events;
///
/// #[derive(Event)]
/// struct Died { points: u32 }
/// #[derive(Resource)]
/// struct Score(u32);
///
/// #[update]
/// fn score(deaths: Events<Died>, score: &mut Score) {
///     for died in deaths {
///         score.0 += died.points;
///     }
/// }
///
/// let mut world = World::new();
/// world.insert_resource(Score(0));
/// world.add_system(systems![score]);
/// let orc = world.spawn(());
/// world.despawn(orc);
/// world.send_to(orc, Died { points: 5 });
/// world.update(0.1);
/// world.update(0.1);
/// assert_eq!(world.resource::<Score>().0, 5);
/// ```
///
/// At most 262,144 events wait for one function. Past that the oldest are dropped, with a warning.
#[doc(alias("EventReader", "MessageReader"))]
pub struct Events<'a, E> {
    source: Source<'a, E>,
}

enum Source<'a, E> {
    Inbox(&'a Inbox),
    Slice(&'a [E]),
}

impl<E> Clone for Source<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Source<'_, E> {}

impl<E> Clone for Events<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Events<'_, E> {}

impl<'a, E: Event> Events<'a, E> {
    /// These events, for a unit test. None of them has a target.
    pub fn new(events: &'a [E]) -> Events<'a, E> {
        Events { source: Source::Slice(events) }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        match self.source {
            Source::Inbox(inbox) => inbox.events.len(),
            Source::Slice(events) => events.len(),
        }
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many older events were dropped since the function last ran, because too many waited.
    pub fn missed(&self) -> u64 {
        match self.source {
            Source::Inbox(inbox) => inbox.missed,
            Source::Slice(_) => 0,
        }
    }

    /// The events, oldest first.
    pub fn iter(&self) -> EventIter<'a, E> {
        EventIter { events: *self, places: 0..self.len() }
    }

    /// The events, each with the entity that `send_to` sent it to. That entity may be dead by now.
    pub fn with_targets(
        &self,
    ) -> impl ExactSizeIterator<Item = (Option<Entity>, &'a E)> + use<'a, E> {
        let events = *self;
        (0..self.len()).map(move |place| events.get(place))
    }

    fn get(&self, place: usize) -> (Option<Entity>, &'a E) {
        match self.source {
            Source::Inbox(inbox) => {
                let Sent { target, event } = &inbox.events[place];
                (*target, event.downcast_ref().expect("an inbox holds events of one type"))
            }
            Source::Slice(events) => (None, &events[place]),
        }
    }
}

/// The iterator of [`Events`].
pub struct EventIter<'a, E> {
    events: Events<'a, E>,
    places: std::ops::Range<usize>,
}

impl<'a, E: Event> Iterator for EventIter<'a, E> {
    type Item = &'a E;

    fn next(&mut self) -> Option<&'a E> {
        Some(self.events.get(self.places.next()?).1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<E: Event> ExactSizeIterator for EventIter<'_, E> {}

impl<'a, E: Event> IntoIterator for Events<'a, E> {
    type Item = &'a E;
    type IntoIter = EventIter<'a, E>;

    fn into_iter(self) -> EventIter<'a, E> {
        self.iter()
    }
}

impl<'a, E: Event> IntoIterator for &Events<'a, E> {
    type Item = &'a E;
    type IntoIter = EventIter<'a, E>;

    fn into_iter(self) -> EventIter<'a, E> {
        self.iter()
    }
}
