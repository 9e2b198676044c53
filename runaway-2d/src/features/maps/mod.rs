//! Spawns the maps that editors have saved, as one more kind of level.
//!
//! Every `Transform` that a map gives to a layer or an object is its place in the world: rooms and groups
//! have none, and objects have no parent.

mod builder;
mod components;
mod fields;
mod file;
mod importer;
mod objects;
mod order;
mod rooms;
mod saved;
mod solids;
mod spelling;
mod tile_objects;

pub use components::{MapLayer, MapObject, MapRoom};
pub use file::MapFile;
pub(crate) use importer::MapImporter;
use runaway::Level;
use runaway::prelude::*;
pub use solids::MapSolids;
pub use tile_objects::TileAnimation;

mod sealed {
    pub trait Sealed {}

    impl Sealed for runaway::World {}
}

/// Loads the maps of Tiled and LDtk into a [`World`].
pub trait LoadMap: sealed::Sealed {
    /// Spawns a map's layers and objects. The path is under `assets/`, and `"world.ldtk#Top"` names one room
    /// of a project or a world. Each room lies where it does in the editor.
    ///
    /// [`Loaded::get`] finds an object, a layer or a room by its name, and [`World::unload`] despawns them
    /// all. On the web the file must have arrived, so queue it as a [`MapFile`] in a loading scene.
    ///
    /// ```no_run
    /// use runaway::maps::*;
    /// use runaway::prelude::*;
    ///
    /// fn play(world: &mut World) -> runaway::Result {
    ///     let cave = world.load_map("cave.tmx")?;
    ///     let door = cave.get("north door").unwrap();
    ///     println!("The door is at {}", world.get::<Transform>(door).unwrap().position);
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    /// If a file is missing or broken, or a class or a property is misspelt or does not fit its component.
    /// Nothing is spawned then.
    fn load_map(&mut self, path: &str) -> runaway::Result<Loaded>;

    /// Loads the room of a project or a world that has this point, and its neighbours, and
    /// [unloads](LoadMap::unload_room) that file's other rooms. It does nothing if no room has the point.
    /// It is quick enough to call in every frame.
    ///
    /// # Errors
    /// Wherever [`load_map`](LoadMap::load_map) fails. No room is unloaded then.
    #[doc(alias = "streaming")]
    fn load_rooms_around(&mut self, path: &str, point: Vec2) -> runaway::Result;

    /// Despawns the entity of a [`MapRoom`], its layers, and the objects whose [`room`](MapObject::room) it is.
    fn unload_room(&mut self, room: Entity);
}

impl LoadMap for World {
    fn load_map(&mut self, path: &str) -> runaway::Result<Loaded> {
        Ok(self.import(MapImporter::new(path))?)
    }

    fn load_rooms_around(&mut self, path: &str, point: Vec2) -> runaway::Result {
        rooms::load_around(self, path, point)
    }

    fn unload_room(&mut self, room: Entity) {
        rooms::unload(self, room);
    }
}

/// A map as a [`Level`], for [`World::change_level`] or a [`LevelSource`] of your own. The path is as for
/// [`load_map`](LoadMap::load_map). [`LevelAssets`](crate::LevelAssets) takes such paths as they are.
pub fn map_level(path: &str) -> Level<'static> {
    Level::imported(MapImporter::new(path))
}
