//! Works out which hooks a change sets off, and runs them.
//!
//! A hook changes nothing but values and the queue, so what matched before the first hook of a
//! change still matches at the last.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use super::World;
use crate::entity::Entity;
use crate::function::{Function, RunContext, Target, Trigger};
use crate::kind::{Component, TypeIndex};

use crate::schedule::Entry;
use crate::storage::Parts;

/// Why an `#[on_add]` or `#[on_remove]` hook is running. A hook takes it as a parameter.
///
/// ```
/// # use runaway::prelude::*;
/// # #[derive(Component)] struct Enemy;
/// #[on_remove(with(Enemy))]
/// fn cheer(cause: Cause) {
///     // Clearing the world at the end of a game is no victory.
///     if cause == Cause::Despawn {
///         println!("Got one!");
///     }
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Cause {
    /// The entity was spawned.
    Spawn,
    /// The entity gained a component: one that the hook needs, or one that it excludes.
    Insert,
    /// The entity lost a component: one that the hook needs, or one that it excludes.
    Remove,
    /// The entity or an ancestor is being despawned.
    Despawn,
    /// The entity became active.
    Activate,
    /// The entity is becoming inactive.
    Deactivate,
    /// The entity was loaded from a level or a save.
    Load,
    /// The world is being cleared.
    Clear,
    /// The hook's system was added to a world that already had the entity.
    SystemAdded,
    /// The hook's system is being removed.
    SystemRemoved,
    /// A component is being replaced, and the hook has the option `overwrite`.
    Overwrite,
    /// A save is being [resumed](World::resume): the entity is making way for it, or has come back
    /// with it. All that its first arrival led to is in the save already.
    Resume,
}

/// One component type that a change gives to an entity or takes from it.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub ty: TypeIndex,
    pub before: bool,
    pub after: bool,
    pub overwritten: bool,
}

/// Holds back a hook's panic until the change is complete, so that the other hooks still pair up.
#[derive(Default)]
pub(crate) struct HeldPanic {
    first: Option<Box<dyn Any + Send>>,
    /// The hooks that have panicked. They are not called again until the change has finished, since
    /// one fault would otherwise be printed once for each entity.
    panicked_hooks: Vec<Arc<Function>>,
}

impl World {
    /// Makes a change that runs hooks, and then passes on the first panic of one.
    #[inline]
    pub(crate) fn with_hooks<R>(
        &mut self,
        change: impl FnOnce(&mut World, &mut HeldPanic) -> R,
    ) -> R {
        let mut held = HeldPanic::default();
        let result = change(self, &mut held);
        match held.first {
            Some(panic) => resume_unwind(panic),
            None => result,
        }
    }

    /// Whether some hook names a type of `P`.
    #[inline(always)]
    pub(super) fn has_hook_for_parts<P: Parts>(&self, _: &P) -> bool {
        let mut watched = false;
        if self.has_hooks {
            std::hint::cold_path();
            P::types(&mut |ty, _| watched |= self.plan.watches(ty));
        }
        watched
    }

    #[inline(always)]
    pub(super) fn has_hook_for_type<T: Component>(&self) -> bool {
        if !self.has_hooks {
            return false;
        }
        std::hint::cold_path();
        self.plan.watches(TypeIndex::of::<T>())
    }

    /// Whether some hook could match the entity.
    #[inline(always)]
    pub(crate) fn has_hook_for_entity(&self, entity: Entity) -> bool {
        self.has_hooks
            && self.store.place(entity).is_some_and(|place| {
                self.plan.has_catch_all_hook
                    || self.store.any_type(place, |ty| self.plan.watches(ty))
            })
    }

    fn run_hook(&mut self, hook: &Entry, entity: Entity, cause: Cause, held: &mut HeldPanic) {
        let has_panicked =
            held.panicked_hooks.iter().any(|other| Arc::ptr_eq(other, &hook.function));
        if self.clearing || has_panicked {
            return;
        }
        let context = RunContext::new(hook.list, Target::One(entity), 0.0);
        let run = || self.run_reaction(hook, &RunContext { cause: Some(cause), ..context });
        if let Err(panic) = catch_unwind(AssertUnwindSafe(run)) {
            held.first.get_or_insert(panic);
            held.panicked_hooks.push(Arc::clone(&hook.function));
        }
    }

    /// Runs a hook or a listener.
    pub(super) fn run_reaction(&mut self, entry: &Entry, context: &RunContext) {
        let start = self.queue.commands.len();
        self.run_outside_lists(entry, context);
        self.queue.note_source(start, &entry.function);
    }

    /// For each entity in turn, runs those of the hooks that it matches.
    pub(super) fn run_these_hooks<'a>(
        &mut self,
        hooks: impl Iterator<Item = &'a Entry> + Clone,
        entities: &[Entity],
        cause: Cause,
        held: &mut HeldPanic,
    ) {
        for &entity in entities {
            let Some(place) = self.store.place(entity) else { continue };
            for hook in hooks.clone() {
                if hook.function.terms.match_entity(&self.store, place) {
                    self.run_hook(hook, entity, cause, held);
                }
            }
        }
    }

    /// Runs the hooks for whole entities that are about to disappear, or have just appeared.
    pub(crate) fn run_hooks(
        &mut self,
        trigger: Trigger,
        entities: &[Entity],
        cause: Cause,
        held: &mut HeldPanic,
    ) {
        if self.has_hooks {
            let plan = Arc::clone(&self.plan);
            self.run_these_hooks(plan.hooks(trigger), entities, cause, held);
        }
    }

    /// Runs the `on_remove` hooks that the entity is about to stop matching, then `change`, and
    /// then the `on_add` hooks that it has started to match.
    pub(super) fn edit<R>(
        &mut self,
        entity: Entity,
        edits: &[Edit],
        cause: Cause,
        change: impl FnOnce(&mut World) -> R,
    ) -> R {
        self.with_hooks(|world, held| {
            world.run_edit_hooks(Trigger::OnRemove, entity, edits, cause, held);
            let result = change(world);
            world.run_edit_hooks(Trigger::OnAdd, entity, edits, cause, held);
            result
        })
    }

    fn run_edit_hooks(
        &mut self,
        trigger: Trigger,
        entity: Entity,
        edits: &[Edit],
        cause: Cause,
        held: &mut HeldPanic,
    ) {
        let Some(place) = self.store.place(entity) else { return };
        let edit_of = |ty| edits.iter().find(|edit| edit.ty == ty);
        let plan = Arc::clone(&self.plan);
        for hook in plan.hooks(trigger) {
            let terms = &hook.function.terms;
            if !terms.0.iter().any(|term| edit_of(term.ty).is_some())
                || !terms.match_entity(&self.store, place)
            {
                continue;
            }
            // The entity matches now. The hook runs if it did not match before the change
            // (`on_add`), or will not match after it (`on_remove`).
            let other_side =
                |edit: &Edit| if trigger == Trigger::OnAdd { edit.before } else { edit.after };
            let has_on_other_side =
                |ty| edit_of(ty).map_or_else(|| place.holds(self.store.pool(ty)), other_side);
            if !terms.accept(has_on_other_side) {
                self.run_hook(hook, entity, cause, held);
            } else if hook.function.options.overwrite
                && terms.0.iter().any(|term| edit_of(term.ty).is_some_and(|edit| edit.overwritten))
            {
                self.run_hook(hook, entity, Cause::Overwrite, held);
            }
        }
    }
}
