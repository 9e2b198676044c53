//! Delivers events. An event's listeners have run by the time that the call which sent it returns. It
//! is only stored for the functions that take it as `Events`.

use std::sync::Arc;

use super::World;
use crate::entity::Entity;
use crate::function::{RunContext, Target};
use crate::kind::{Event, TypeIndex};
use crate::schedule::Plan;
use crate::tracking::{Inbox, Sent};

/// An event on its way to the listeners. It is shared if it also waits in some inbox.
enum Held<E> {
    Alone(E),
    Shared(Arc<E>),
}

impl<E> Held<E> {
    fn get(&self) -> &E {
        match self {
            Held::Alone(event) => event,
            Held::Shared(event) => event,
        }
    }
}

/// Which entities an event is for. The listeners that take no entity always hear it.
#[derive(Clone, Copy)]
pub(super) enum Audience {
    Nobody,
    One(Entity),
    All,
}

impl World {
    /// Sends an event that is not about any entity. The listeners that take no component, `Entity`
    /// or filter run before this returns.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// #[derive(Event)]
    /// struct Goal(u32);
    /// #[derive(Resource)]
    /// struct Score(u32);
    ///
    /// #[on_event]
    /// fn score(goal: &Goal, score: &mut Score) {
    ///     score.0 += goal.0;
    /// }
    ///
    /// let mut world = World::new();
    /// world.insert_resource(Score(0));
    /// world.add_system(systems![score]);
    /// world.send(Goal(3));
    /// assert_eq!(world.resource::<Score>().0, 3);
    /// ```
    #[doc(alias("trigger", "emit_signal", "EventWriter", "MessageWriter"))]
    pub fn send(&mut self, event: impl Event) {
        self.cascade(|world| world.send_now(event, Audience::Nobody));
    }

    /// Like [`send`](World::send), and also runs the listeners that match `entity`. If the entity
    /// is dead, no listener runs, but a function that takes [`Events`](crate::params::Events) still
    /// gets the event.
    #[doc(alias("trigger_targets", "SendMessage"))]
    pub fn send_to(&mut self, entity: Entity, event: impl Event) {
        self.cascade(|world| world.send_now(event, Audience::One(entity)));
    }

    /// Like [`send`](World::send), and also runs the per-entity listeners for every entity that
    /// they match.
    #[doc(alias = "call_group")]
    pub fn broadcast(&mut self, event: impl Event) {
        self.cascade(|world| world.send_now(event, Audience::All));
    }

    pub(super) fn send_now<E: Event>(&mut self, event: E, audience: Audience) {
        let ty = TypeIndex::of::<E>();
        let event = if self.plan.readers(ty).is_empty() {
            Held::Alone(event)
        } else {
            let event = Arc::new(event);
            let target = if let Audience::One(entity) = audience { Some(entity) } else { None };
            self.post(ty, Sent { target, event: event.clone() });
            Held::Shared(event)
        };
        if !self.plan.listeners(ty).is_empty() {
            self.deliver(event, audience, Arc::clone(&self.plan), 0);
        }
    }

    /// Puts an event in the inbox of each function that reads its type.
    fn post(&mut self, ty: TypeIndex, sent: Sent) {
        for &reader in self.plan.readers(ty) {
            let node = &mut self.schedule[reader];
            let inbox = node.memory.as_mut().and_then(|memory| memory.inbox_mut(ty));
            let (Some(inbox), Some(function)) = (inbox, &node.function) else { continue };
            if inbox.post(sent.clone()).is_some() && inbox.missed == 1 {
                function.reporter.warning(format_args!(
                    "more than {} `{}` events wait for `{}`, so the oldest are dropped; run it more \
                     often, or remove it while it is not needed",
                    Inbox::CAPACITY,
                    (inbox.name)(),
                    function.name
                ));
            }
        }
    }

    /// Runs the listeners from number `first` on, and returns whether anything was queued.
    ///
    /// If a listener queues commands, those must apply before the next listener runs. So this stops
    /// there, and queues the rest of the delivery behind them.
    fn deliver<E: Event>(
        &mut self,
        event: Held<E>,
        audience: Audience,
        plan: Arc<Plan>,
        first: usize,
    ) -> bool {
        let listeners = plan.listeners(TypeIndex::of::<E>());
        let queued = self.queue.commands.len();
        for (place, listener) in listeners.iter().enumerate().skip(first) {
            let target = match audience {
                Audience::One(entity) if !self.contains(entity) => break,
                Audience::One(entity) => Target::One(entity),
                Audience::Nobody if listener.function.per_entity => continue,
                Audience::Nobody | Audience::All => Target::All,
            };
            // An earlier listener's commands may have removed this one.
            if self.schedule.find(listener.id).is_none() {
                continue;
            }
            let context = RunContext::new(listener.list, target, 0.0);
            self.run_reaction(listener, &RunContext { event: Some(event.get()), ..context });
            if self.queue.commands.len() > queued {
                if place + 1 < listeners.len() {
                    self.queue.commands.push(move |world: &mut World| {
                        world.queue.resumed = world.deliver(event, audience, plan, place + 1);
                    });
                }
                return true;
            }
        }
        false
    }
}
