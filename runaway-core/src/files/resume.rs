//! Makes a world the one that was saved.
//!
//! All that can fail comes first. The world is then emptied, gets the saved entities under their old
//! ids, and runs its hooks. Storage is put in its saved order last, so that components which the hooks
//! have made again are in their old places too.

use std::any::TypeId;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::MAX_BYTES;
use super::codec::{Reinstatement, ResourceCodec};
use super::error::{Fault, LoadError};
use super::exact::{Exact, Numbering, Storage, Systems};
use super::ids::hashing;
use super::load::{Contents, read_text};
use super::outline::{self, Outline};
use super::registry::Codec;
use super::roll::Roll;
use super::stage::{Staged, normalize_line_ends, stage_outline, too_long};
use crate::entity::Ids;
use crate::kind::{Resource, TypeIndex};
use crate::world::{Cause, World};

/// Sets one resource to its default.
pub(super) type Reset = fn(&mut World);

/// A text that has been read for a world which has issued no id.
pub(super) struct Resumable {
    staged: Staged,
    numbering: Option<Numbering>,
    storage: Option<Storage>,
}

impl World {
    /// Makes this world the one that [`save`](World::save) wrote. If it has the same systems, the game
    /// then goes on exactly as the saved one would have.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let mut world = World::new();
    /// let physics = world.add_system(systems![].fixed_step(0.25));
    /// let hero = world.spawn(());
    /// world.update(0.5);
    /// let save = world.save()?;
    ///
    /// world.despawn(hero);
    /// world.update(1.0);
    /// world.resume(&save)?;
    /// assert!(world.contains(hero));
    /// assert_eq!(world.clock(physics).unwrap().tick(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Every entity is despawned, and the saved ones come back with their ids. So **an id from before
    /// the call may now be another entity's**. Hooks run for both, with [`Cause::Resume`]. Commands that
    /// have not been applied yet are dropped.
    ///
    /// Registered resources become the saved ones, whatever the hooks do to them. One that the save
    /// lacks is removed, unless it is [left out of snapshots](World::leave_out_of_snapshots), as a
    /// game's shared resources are. Other resources stay as they are.
    ///
    /// # Errors
    /// If the text is empty, if it has data for a system that this world lacks, or wherever
    /// [`load`](World::load) fails. The world is then unchanged.
    #[doc(alias("continue", "load_game", "quickload"))]
    pub fn resume(&mut self, text: &str) -> Result<(), LoadError> {
        let (resumable, systems) = self.read_to_resume(text)?;
        self.become_saved(resumable, systems);
        Ok(())
    }

    /// Like [`resume`](World::resume), from a file in UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If the file cannot be read, or wherever `resume` fails.
    pub fn resume_file(&mut self, path: impl AsRef<Path>) -> Result<(), LoadError> {
        let path = path.as_ref();
        self.resume(&read_text(path)?).map_err(|error| error.in_file(Some(path)))
    }

    /// Makes [`resume`](World::resume) set the world's `R` to its default, unless the save holds one.
    /// Use it for a cache that would otherwise keep the ids of the world that has been replaced.
    pub fn reset_on_resume<R: Resource + Default>(&mut self) {
        let reset: Reset = |world| world.insert_resource(R::default());
        let resets = &mut self.extension.files_mut().resets;
        if resets.iter().all(|(ty, _)| *ty != TypeIndex::of::<R>()) {
            resets.push((TypeIndex::of::<R>(), reset));
        }
    }

    fn read_to_resume(&self, text: &str) -> Result<(Resumable, Systems), LoadError> {
        if text.len() > MAX_BYTES {
            return Err(too_long());
        }
        let text = &*normalize_line_ends(text);
        let locate = |fault: Fault| fault.locate(text);
        if outline::start(text).map_err(locate)?.is_none() {
            return Err(LoadError::new("the text is empty, so there is no game to resume"));
        }
        let outline = Outline::of(text).map_err(locate)?;
        let exact = Exact::read(text, &outline).map_err(locate)?;
        let systems = exact.as_ref().map(|exact| exact.systems_for(self, text));
        let systems = systems.transpose().map_err(locate)?.unwrap_or_default();
        Ok((self.stage_from_scratch(text, &outline, exact)?, systems))
    }

    fn stage_from_scratch(
        &self,
        text: &str,
        outline: &Outline,
        exact: Option<Exact>,
    ) -> Result<Resumable, LoadError> {
        let (numbering, storage) = exact.map(|exact| (exact.numbering, exact.storage)).unzip();
        let fresh = Ids::default();
        let ids = numbering.as_ref().map_or(&fresh, |numbering| &numbering.ids);
        let dead = numbering.as_ref().map(|numbering| numbering.dead.clone()).unwrap_or_default();
        let staged = stage_outline(self, text, outline, ids, dead, 1)
            .map_err(|mut errors| errors.remove(0))?;
        if numbering.as_ref().is_some_and(|it| it.live.len() != staged.entities.len()) {
            return Err(LoadError::new(
                "this save has been edited to use a prefab with children, so `exact` no longer fits \
                 it; open it with `load`, or remove `exact` and write `format: 1`",
            ));
        }
        Ok(Resumable { staged, numbering, storage: storage.flatten() })
    }

    fn become_saved(&mut self, resumable: Resumable, mut systems: Systems) {
        let Resumable { staged, numbering, storage } = resumable;
        self.clear_because(Cause::Resume);
        self.remove_saved_resources();
        self.extension.files_mut().forget_layouts();
        self.start_over();
        let mut saved_resources = Vec::new();
        self.commit_numbered(staged, numbering, Cause::Resume, |world| {
            systems.start(world);
            saved_resources = world.copy_saved_resources();
        });
        self.arrange(storage);
        hashing(&Rc::new(Roll::of(self)), || {
            for reinstate in saved_resources {
                reinstate(self);
            }
            systems.finish(self);
        });
    }

    /// What `load` makes of a save, if this world has never had an entity: the saved ids and order are
    /// then free to take, and saving again gives the same text.
    pub(super) fn stage_into_new_world(&self, text: &str) -> Option<Resumable> {
        if self.ids.issued() != 0 || text.len() > MAX_BYTES || !text.contains("exact") {
            return None;
        }
        let text = &*normalize_line_ends(text);
        let outline = Outline::of(text).ok()?;
        let exact = Exact::read(text, &outline).ok()??;
        if !exact.numbering.dead_stay_dead() {
            return None;
        }
        self.stage_from_scratch(text, &outline, Some(exact)).ok()
    }

    pub(super) fn load_into_new_world(&mut self, resumable: Resumable) -> Contents {
        let Resumable { staged, numbering, storage } = resumable;
        let contents = self.commit_numbered(staged, numbering, Cause::Load, |_| {});
        self.arrange(storage);
        contents
    }

    /// The world has issued no id.
    fn commit_numbered(
        &mut self,
        staged: Staged,
        numbering: Option<Numbering>,
        cause: Cause,
        before_hooks: impl FnOnce(&mut World),
    ) -> Contents {
        if let Some(numbering) = &numbering {
            self.ids.copy_from(&numbering.ids);
        }
        self.cascade(|world| {
            world.commit(staged, cause, |world| {
                if let Some(Numbering { live, spawn_orders, next_spawn_order, .. }) = &numbering {
                    world.store.renumber(live, spawn_orders, *next_spawn_order);
                }
                before_hooks(world);
            })
        })
    }

    fn arrange(&mut self, storage: Option<Storage>) {
        if let Some(storage) = storage {
            self.rearrange(&storage.arrangement_for(self));
            self.extension.files_mut().forget_layouts();
        }
    }

    fn saved_resource_types(&self) -> impl Iterator<Item = (TypeId, &Arc<dyn ResourceCodec>)> {
        let saved = self.registry().types.iter().filter(|known| !known.info.is_transient);
        saved.filter_map(|known| match &known.codec {
            Codec::Resource(codec) => Some((known.info.id, codec)),
            Codec::Component(_) => None,
        })
    }

    fn remove_saved_resources(&mut self) {
        let types =
            self.saved_resource_types().filter(|&(ty, _)| !self.is_left_out_of_snapshots(ty));
        for codec in types.map(|(_, codec)| Arc::clone(codec)).collect::<Vec<_>>() {
            codec.remove(self);
        }
        for (_, reset) in self.extension.files().resets.clone() {
            reset(self);
        }
    }

    fn copy_saved_resources(&self) -> Vec<Reinstatement> {
        self.saved_resource_types().filter_map(|(_, codec)| codec.copy(self)).collect()
    }
}
