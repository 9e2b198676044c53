//! Contacts that a physics engine has found. Things that rest on each other do not overlap, so only what
//! keeps them apart can tell that they touch.
//!
//! Two colliders touch while they overlap or are held. A game is told once, whichever comes first.

use runaway::prelude::*;

use super::Collisions;
use super::contacts::{Changes, Contacts, Pair, Start, is_told};
use super::events::ContactStarted;
use super::index::Index;
use super::overlap::Meeting;
use crate::base::Set;

impl Collisions {
    /// Does all that [`collide`](super::collide) does, for a plugin that finds contacts of its own.
    ///
    /// Each contact is an entity and what it would be told; the other entity is told the reverse. The two
    /// count as touching until the next call, even if they do not overlap. Masks apply as usual, and no
    /// contact is sent twice.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let mut world = World::new();
    /// let floor = world.spawn((Transform::at(0.0, 10.0), Collider::rect(100.0, 10.0)));
    /// let ball = world.spawn(Collider::circle(5.0));
    /// let resting = ContactStarted::new(floor, vec2(0.0, 5.0), Vec2::NEG_Y);
    /// Collisions::collide_with(&mut world, [(ball, resting)]);
    /// assert!(world.resource::<Collisions>().is_touching(floor, ball));
    /// ```
    pub fn collide_with(
        world: &mut World,
        contacts: impl IntoIterator<Item = (Entity, ContactStarted)>,
    ) {
        let mut starts = Vec::new();
        for (entity, ContactStarted { other, point, normal, cell }) in contacts {
            if entity != other && point.is_finite() && normal.is_finite() {
                let told = Meeting { point, normal, cell };
                let reverse = Meeting { normal: -normal, ..told };
                starts.push(Start { pair: (entity, other), meeting: told, time: 1.0 });
                starts.push(Start { pair: (other, entity), meeting: reverse, time: 1.0 });
            }
        }
        Collisions::update_holding(world, Some(starts), |_, _| {});
    }
}

impl Contacts {
    /// Finds the overlaps. `found` takes the place of the held contacts, which otherwise go on.
    pub fn update(&mut self, index: &mut Index, found: Option<Vec<Start>>) -> Changes {
        let can_touch = |(to, other): Pair| {
            index.get(to).zip(index.get(other)).is_some_and(|(to, other)| is_told(to, other))
        };
        let mut held = Set::default();
        if found.is_none() {
            held.extend(self.held.iter().filter(|&&pair| can_touch(pair)));
        }
        let mut started = found.unwrap_or_default();
        started.retain(|it| can_touch(it.pair) && held.insert(it.pair) && !self.has(it.pair));
        let before = std::mem::replace(&mut self.held, held);

        let mut changes = self.update_overlaps(index);
        let is_unheld = |pair: &Pair| !before.contains(pair) && !self.held.contains(pair);
        changes.started.retain(|start| is_unheld(&start.pair));
        changes.started.append(&mut started);
        changes.ended.retain(is_unheld);
        changes.ended.extend(before.iter().filter(|&&pair| !self.has(pair)));
        changes
    }
}
