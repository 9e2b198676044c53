//! Moves a world from one level to the next.
//!
//! What belongs to the level, and which level it is, are a component and a resource, so both
//! survive a save.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use runaway_macros::{Component, Resource};
use serde::{Deserialize, Serialize};

use super::sources::Recipe;
use super::watch::Watch;
use super::{Level, LevelSource, LoadError, Loaded};
use crate::entity::Entity;
use crate::kind::name_of;
use crate::world::World;

/// Marks an entity to be despawned, with its descendants, when the level changes.
///
/// A level's own entities get it, and so does what their hooks spawn while it loads. Give it to
/// whatever else should not outlast the level, such as bullets.
///
/// ```
/// # use runaway::prelude::*;
/// let mut world = World::new();
/// let player = world.spawn(());
/// let bullet = world.spawn(InLevel);
/// world.change_level(runaway::Level::text("empty", "()"))?;
/// assert!(world.contains(player) && !world.contains(bullet));
/// # Ok::<(), LoadError>(())
/// ```
#[doc(alias("StateScoped", "DespawnOnExit"))]
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct InLevel;

/// A resource that says which level of its source a world is on.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CurrentLevel {
    /// The level's number, counting from 0.
    pub number: usize,
}

/// A world's level source. It is never locked: the mutex only makes it `Sync`, as a resource must
/// be.
#[derive(Resource)]
struct Source<Outcome: 'static>(Mutex<Box<dyn LevelSource<Outcome>>>);

impl World {
    /// Sets where this world's levels come from, and loads the first. It returns `false` if there
    /// is none.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// # #[derive(Component)] struct Wall;
    /// struct Outcome { won: bool }
    ///
    /// let mut world = World::new();
    /// let player = world.spawn(());
    /// world.start_levels(LevelGenerator::new(7, |world, _random, _number, last: Option<&Outcome>| {
    ///     let walls = if last.is_some_and(|last| last.won) { 5 } else { 2 };
    ///     world.spawn_batch((0..walls).map(|_| Wall));
    ///     Ok(())
    /// }))?;
    /// world.next_level(&Outcome { won: true })?;
    /// assert_eq!(world.view::<&Wall>().count(), 5);
    /// assert!(world.contains(player));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the first level fails to load.
    pub fn start_levels<Outcome: 'static>(
        &mut self,
        source: impl LevelSource<Outcome>,
    ) -> Result<bool, LoadError> {
        self.set_levels(source);
        self.go_to_level::<Outcome>(0, None)
    }

    /// Sets where this world's levels come from, without loading one. Use it with a saved game,
    /// which already holds its level.
    pub fn set_levels<Outcome: 'static>(&mut self, source: impl LevelSource<Outcome>) {
        self.leave_out_of_snapshots::<Source<Outcome>>();
        self.insert_resource(Source::<Outcome>(Mutex::new(Box::new(source))));
    }

    /// Moves on to the level after the [`CurrentLevel`]. If there is none, it returns `false`, and
    /// the current level stays.
    ///
    /// # Errors
    /// If the level fails to load, or the world has no source of levels with this type of
    /// `Outcome`. The current level then stays.
    pub fn next_level<Outcome: 'static>(&mut self, outcome: &Outcome) -> Result<bool, LoadError> {
        let next = self
            .get_resource::<CurrentLevel>()
            .map_or(0, |current| current.number.saturating_add(1));
        self.go_to_level(next, Some(outcome))
    }

    /// Like [`next_level`](World::next_level), but goes to any level, or restarts the current one.
    ///
    /// # Errors
    /// Wherever `next_level` fails.
    pub fn go_to_level<Outcome: 'static>(
        &mut self,
        number: usize,
        previous: Option<&Outcome>,
    ) -> Result<bool, LoadError> {
        if self.get_resource::<Source<Outcome>>().is_none() {
            return Err(LoadError::new(format_args!(
                "this world has no levels whose outcome is `{}`; call `start_levels` or `set_levels` first",
                name_of::<Outcome>()
            )));
        }
        self.with_resource(|world, Source::<Outcome>(source)| {
            let source = source.get_mut().unwrap_or_else(PoisonError::into_inner);
            let Some(level) = source.level(number, previous) else { return Ok(false) };
            // The new level's hooks and generator may want its number.
            let present = world.remove_resource::<CurrentLevel>();
            world.insert_resource(CurrentLevel { number });
            let changed = world.change_level(level);
            world.remove_resource::<CurrentLevel>();
            let current = if changed.is_ok() { Some(CurrentLevel { number }) } else { present };
            if let Some(current) = current {
                world.insert_resource(current);
            }
            changed.map(|()| true)
        })
    }

    /// Replaces every entity that is [`InLevel`] with a new level. It needs no [`LevelSource`].
    ///
    /// # Errors
    /// If the level fails to load. The current level then stays.
    pub fn change_level(&mut self, level: Level<'_>) -> Result<(), LoadError> {
        let mut watch = None;
        match level.0 {
            Recipe::Watched(source) => {
                let version = source.version(self);
                self.replace_level_by(|world, make_room| world.load_from(&source, make_room))?;
                watch = Some(Watch { source, version, loaded: None });
            }
            Recipe::Text(name, text) => self.replace_level(&text, Some(&name))?,
            Recipe::Fetched(name, fetch) => {
                let text =
                    fetch(self).map_err(|error| LoadError::new(error).in_file(Some(&name)))?;
                self.replace_level(&text, Some(&name))?;
            }
            Recipe::Built(build) => {
                let old = self.level_entities();
                let first_new = self.store.spawned();
                let built = build(self);
                let new = self.spawned_since(first_new);
                if let Err(error) = built {
                    self.despawn_together(&new);
                    return Err(LoadError::from_any(error));
                }
                self.mark_in_level(new);
                self.despawn_together(&old);
            }
        }
        self.forget_past_level();
        if let Some(watch) = watch {
            self.watch_source(watch);
        }
        Ok(())
    }

    fn replace_level(&mut self, text: &str, file: Option<&Path>) -> Result<(), LoadError> {
        self.replace_level_by(|world, make_room| world.load_over(text, file, make_room))
    }

    /// `load` is given the function that despawns the current level.
    pub(super) fn replace_level_by(
        &mut self,
        load: impl FnOnce(&mut World, &mut dyn FnMut(&mut World)) -> Result<Loaded, LoadError>,
    ) -> Result<(), LoadError> {
        let mut first_new = 0;
        load(self, &mut |world| {
            world.despawn_together(&world.level_entities());
            first_new = world.store.spawned();
        })?;
        self.mark_in_level(self.spawned_since(first_new));
        Ok(())
    }

    pub(super) fn mark_in_level(&mut self, entities: Vec<Entity>) {
        for entity in entities {
            // A hook on `InLevel` may have despawned this entity while an earlier one was marked.
            _ = self.insert_missing(entity, InLevel);
        }
    }

    fn spawned_since(&self, first: u64) -> Vec<Entity> {
        let mut entities = self.entities();
        entities.retain(|&entity| self.store.spawn_order(entity) >= first);
        entities
    }

    /// The entities that are [`InLevel`], inactive ones included.
    pub(super) fn level_entities(&self) -> Vec<Entity> {
        let mut entities = self.entities();
        entities.retain(|&entity| self.has::<InLevel>(entity));
        entities
    }
}
