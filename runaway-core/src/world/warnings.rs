//! Warns, in a debug build, of two mistakes that would otherwise be silent: a function that matches
//! nothing because entities lack one component, and a clock that loses ticks in ordinary frames.
//!
//! Each is reported once, and looking for them allocates nothing.

use super::World;
use crate::entity::Entity;
use crate::function::{Function, Trigger};
use crate::kind::TypeIndex;
use crate::query::{Need, Term};
use crate::schedule::NodeIndex;

/// The seconds between two looks at the functions that have never matched.
const LOOK_INTERVAL: f32 = 1.0;

/// How many looks in a row must find a near miss before it is reported.
const LOOKS_BEFORE_WARNING: u8 = 3;

#[derive(Default)]
pub(super) struct Warnings {
    frame_dt: f32,
    since_last_look: f32,
}

/// The entities that a function would match if they had one more component.
struct NearMiss<'f> {
    missing: &'f Term,
    example: Entity,
    count: usize,
}

impl World {
    /// Counts a frame, and looks for unmatched functions when that is due.
    pub(super) fn start_frame_for_warnings(&mut self, dt: f32) {
        self.warnings.frame_dt = dt;
        self.warnings.since_last_look += dt;
        if self.warnings.since_last_look >= LOOK_INTERVAL {
            self.warnings.since_last_look = 0.0;
            for (index, function) in self.schedule.functions() {
                self.warn_if_unmatched(index, function);
            }
        }
    }

    fn warn_if_unmatched(&self, index: NodeIndex, function: &Function) {
        let record = &function.match_record;
        // Hooks and listeners are there to wait for something.
        let trigger = function.options.trigger;
        let runs_every_frame = trigger.is_update() || trigger == Trigger::Draw;
        if !runs_every_frame
            || function.allows_unmatched
            || record.has_matched()
            || record.near_misses() >= LOOKS_BEFORE_WARNING
            || self.schedule.lineage(index).any(|node| node.clock.is_paused())
            || self.schedule.lineage(index).any(|node| !node.conditions.is_empty())
        {
            return;
        }
        // It may match without having run, as a function on a slow clock does.
        if function.terms.count_matches(&self.store) != 0 {
            return record.note_match();
        }
        let Some(NearMiss { missing, example, count }) = self.likeliest_near_miss(function) else {
            return record.set_near_misses(0);
        };
        record.set_near_misses(record.near_misses() + 1);
        if record.near_misses() == LOOKS_BEFORE_WARNING {
            let name = &function.name;
            let missing = missing.info.name();
            let subject = match count {
                1 => format!("entity {example} has"),
                _ => format!("{count} entities, such as {example}, have"),
            };
            function.reporter.warning(format_args!(
                "`{name}` has not matched any entity yet, and {subject} all of its components \
                 except `{missing}`; add a `{missing}`, or if this is intended, write \
                 `#[{}(allow_unmatched)]`",
                trigger.attribute()
            ));
        }
    }

    /// Of the components that may have been forgotten, the one that the fewest entities lack.
    fn likeliest_near_miss<'f>(&self, function: &'f Function) -> Option<NearMiss<'f>> {
        let suspects = required(function).filter(|term| self.may_be_forgotten(function, term));
        let near_misses = suspects.filter_map(|missing| {
            let mut example = None;
            let mut count = 0;
            function.terms.each_match_given(&self.store, Some(missing.ty), |entities| {
                example = example.or(entities.first().copied());
                count += entities.len();
            });
            Some(NearMiss { missing, example: example?, count })
        });
        near_misses.min_by_key(|near_miss| near_miss.count)
    }

    /// Whether the lack of this component would look like a mistake.
    fn may_be_forgotten(&self, function: &Function, missing: &Term) -> bool {
        // A marker such as `Dead` is meant to be absent from most entities.
        if !missing.reads || missing.info.is_zero_sized() {
            return false;
        }
        let mut others = required(function).filter(|term| term.ty != missing.ty).peekable();
        if others.peek().is_none() {
            return false;
        }
        // Before the first shot, nothing has a `Bullet`, and the entities with a `Transform` have
        // it for the sake of other functions. That is no mistake either.
        let is_in_use = self.store.population(self.store.pool(missing.ty)) != 0;
        is_in_use || others.any(|term| !self.serves_another_function(term.ty))
    }

    fn serves_another_function(&self, ty: TypeIndex) -> bool {
        self.schedule.functions().any(|(_, function)| {
            function.match_record.has_matched() && required(function).any(|term| term.ty == ty)
        })
    }

    /// Called when a list has had more steps due than its `max_time` allows.
    #[cold]
    pub(super) fn warn_of_lost_ticks(&mut self, list: NodeIndex, parent_dt: f64) {
        let node = &mut self.schedule[list];
        let max_time = node.clock.max_time();
        // To drop the time of a long frame is what `max_time` is for.
        let is_long_frame = self.warnings.frame_dt > max_time;
        if is_long_frame || node.clock.has_chosen_max_time() || node.has_warned_of_lost_ticks {
            return;
        }
        node.has_warned_of_lost_ticks = true;
        let subject = node.title();
        let due = parent_dt * f64::from(node.clock.time_scale());
        self.reporter.warning(format_args!(
            "{subject} has a fixed step and is losing ticks: a `time_scale` or a parent's step gave \
             it {due:.2} s to run at once, and its `max_time` is {max_time} s; raise that with \
             `.max_time(..)`"
        ));
    }
}

fn required(function: &Function) -> impl Iterator<Item = &Term> {
    function.terms.0.iter().filter(|term| term.need == Need::Required)
}
