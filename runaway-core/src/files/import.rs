//! Loads a level that is not RON, such as an editor's file, by the same rules as one that is.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::blueprint::Blueprint;
use super::error::LoadError;
use super::load::{Contents, Loaded};
use super::watch::Origin;
use crate::result::Result;
use crate::world::{Cause, World};

/// Turns a level of any format into entities.
///
/// Such a level behaves as a file of RON does. An error changes nothing, hooks run once all its entities are
/// there, and it is hot-reloaded. Pass it to [`World::import`] or [`Level::imported`](crate::Level::imported).
///
/// ```
/// # use runaway::prelude::*;
/// use runaway::import::{Blueprint, Importer};
/// use runaway::motion::Position;
///
/// struct Row(&'static str);
///
/// impl Importer for Row {
///     fn name(&self) -> &std::path::Path {
///         self.0.as_ref()
///     }
///
///     fn build(&self, level: &mut Blueprint) -> runaway::Result {
///         for (x, _) in self.0.match_indices('#') {
///             let wall = level.spawn_prefab("wall")?;
///             level.insert(wall, Position(Vec3::X * x as f32));
///         }
///         Ok(())
///     }
/// }
///
/// let mut world = World::new();
/// world.load(r#"(prefabs: {"wall": ()})"#)?;
/// assert_eq!(world.import(Row("#..##"))?.entities().len(), 3);
/// # Ok::<(), LoadError>(())
/// ```
#[expect(unused_variables, reason = "the names are for the documentation")]
pub trait Importer: Send + Sync + 'static {
    /// Two with the same name are taken for the same level.
    fn name(&self) -> &Path;

    /// A number that changes when the level does, or `None` while there is none. It is asked for at every
    /// check, so it should be quick.
    fn version(&self, world: &mut World) -> Option<u64> {
        None
    }

    /// Gets ready what [`build`](Importer::build) will read from the world, such as assets.
    ///
    /// # Errors
    /// If that fails. The error should name the file.
    fn prepare(&self, world: &mut World) -> Result {
        Ok(())
    }

    /// Says which entities the level has. It may be called twice for one load.
    ///
    /// # Errors
    /// If the level has a mistake. The error should name the file and the place.
    fn build(&self, level: &mut Blueprint) -> Result;
}

impl World {
    /// Like [`load`](World::load), for a level of another format. [`Importer`] has an example.
    ///
    /// # Errors
    /// If the importer fails. The world's entities are then unchanged.
    pub fn import(&mut self, importer: impl Importer) -> Result<Loaded, LoadError> {
        self.load_and_watch(Origin::imported(importer))
    }

    /// Like `load_over`.
    pub(super) fn import_over(
        &mut self,
        importer: &dyn Importer,
        make_room: &mut dyn FnMut(&mut World),
    ) -> Result<Loaded, LoadError> {
        let stage = |world: &World| {
            let mut blueprint = Blueprint::new(world);
            importer.build(&mut blueprint).map_err(LoadError::from_any)?;
            Ok(blueprint.into_staged())
        };
        importer.prepare(self).map_err(LoadError::from_any)?;
        let (mut staged, mut warnings) = stage(self)?;
        make_room(self);
        if staged.has_stale_ids(self) {
            (staged, warnings) = stage(self)?;
        }
        for warning in &warnings {
            self.reporter.warning(warning);
        }
        let contents = self.cascade(|world| world.commit(staged, Cause::Load, |_| {}));
        Ok(Loaded(Arc::new(Mutex::new(Contents { warnings: warnings.into(), ..contents }))))
    }
}
