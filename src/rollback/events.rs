//! Tells a scene of each of the simulation's events once, however often its tick is run.

use std::collections::VecDeque;

use super::MAX_PREDICTION;
use crate::prelude::*;

/// How many ticks a correction may move an event, for it still to be the same one.
const LEEWAY: u64 = MAX_PREDICTION as u64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    AtOnce,
    Confirmed,
}

/// A [`Ledger`] of any type of event.
pub(super) trait Tell: Send {
    fn listen(&self, simulation: &mut World);
    /// Takes the events of the tick that has just run.
    fn note(&mut self, simulation: &mut World, tick: u64);
    fn undo_after(&mut self, tick: u64);
    fn tell(&mut self, scene: &mut World, confirmed_tick: u64);
}

pub(super) struct Ledger<E> {
    timing: Timing,
    entries: Vec<Entry<E>>,
    /// These were told, and their ticks have been undone since. They wait to be recognised if they come again.
    undone: VecDeque<Entry<E>>,
}

struct Entry<E> {
    event: E,
    tick: u64,
    is_told: bool,
}

/// The events of the running tick.
#[derive(Resource)]
struct Outbox<E: Event>(Vec<E>);

#[on_event]
fn collect<E: Event + Clone>(event: &E, outbox: &mut Outbox<E>) {
    outbox.0.push(event.clone());
}

impl<E> Ledger<E> {
    pub fn new(timing: Timing) -> Ledger<E> {
        Ledger { timing, entries: Vec::new(), undone: VecDeque::new() }
    }
}

impl<E: Event + Clone + PartialEq> Tell for Ledger<E> {
    fn listen(&self, simulation: &mut World) {
        simulation.insert_resource(Outbox::<E>(Vec::new()));
        simulation.leave_out_of_snapshots::<Outbox<E>>();
        simulation.add_system(systems![collect::<E>]);
    }

    fn note(&mut self, simulation: &mut World, tick: u64) {
        for event in simulation.resource_mut::<Outbox<E>>().0.drain(..) {
            let is_same =
                |entry: &Entry<E>| entry.tick.abs_diff(tick) <= LEEWAY && entry.event == event;
            let earlier =
                self.undone.iter().position(is_same).and_then(|place| self.undone.remove(place));
            self.entries.push(Entry { event, tick, is_told: earlier.is_some() });
        }
    }

    fn undo_after(&mut self, tick: u64) {
        let undone = self.entries.extract_if(.., |entry| entry.tick > tick);
        self.undone.extend(undone.filter(|entry| entry.is_told));
        // Events come again in the order of their ticks, so each is then found at the front.
        self.undone.make_contiguous().sort_by_key(|entry| entry.tick);
    }

    fn tell(&mut self, scene: &mut World, confirmed_tick: u64) {
        for entry in &mut self.entries {
            if !entry.is_told && (self.timing == Timing::AtOnce || entry.tick <= confirmed_tick) {
                entry.is_told = true;
                scene.send(entry.event.clone());
            }
        }
        self.entries.retain(|entry| entry.tick > confirmed_tick);
        self.undone.retain(|entry| entry.tick + LEEWAY > confirmed_tick);
    }
}
