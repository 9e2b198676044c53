//! Levels that come through [`Assets`], and so load on the desktop and on the web alike.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use runaway::prelude::*;
use runaway::reload::WatchedText;
use runaway::{Level, LevelChain};

use crate::assets::{Asset, AssetFile, Assets, Handle};
use crate::features::maps::MapImporter;

/// The text of a level file, as an asset.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct LevelText {
    text: String,
    /// Only another text is an edit. The asset's version also changes when a read fails.
    hash: u64,
}

impl LevelText {
    /// A level that the game made, for [`Assets::insert`].
    pub fn new(text: impl Into<String>) -> LevelText {
        let text = text.into();
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        LevelText { hash: hasher.finish(), text }
    }

    /// What [`World::load`] takes.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl Asset for LevelText {
    fn load(file: &mut AssetFile) -> runaway::Result<LevelText> {
        Ok(LevelText::new(file.text()?))
    }
}

/// A fixed list of levels, by their paths under `assets/`. Each is a file of RON, or a
/// [map](crate::maps::LoadMap::load_map) of Tiled or LDtk.
///
/// On the web a level cannot start before its file has arrived, so [`queue`](LevelAssets::queue)
/// them in a loading scene.
///
/// ```no_run
/// # use runaway::prelude::*;
/// fn levels() -> LevelAssets {
///     LevelAssets::new(["levels/1.ron", "levels/2.ron"])
/// }
///
/// fn play(world: &mut World) -> runaway::Result {
///     world.start_levels::<()>(levels())?;
///     Ok(())
/// }
///
/// fn main() -> runaway::Result {
///     Game::new("Caves", 800, 600).run(loading_scene(|assets| levels().queue(assets), play))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct LevelAssets(Vec<Handle<LevelText>>);

impl LevelAssets {
    /// These files, in this order.
    pub fn new(paths: impl IntoIterator<Item = impl Into<Handle<LevelText>>>) -> LevelAssets {
        LevelAssets(paths.into_iter().map(Into::into).collect())
    }

    /// [Queues](Assets::queue) every file.
    pub fn queue(&self, assets: &mut Assets) {
        for &level in &self.0 {
            match MapImporter::if_map(level.path()) {
                Some(map) => _ = assets.queue(map.file),
                None => _ = assets.queue::<LevelText>(level),
            }
        }
    }

    /// These levels, and then those of `next`.
    pub fn then<Next>(self, next: Next) -> LevelChain<LevelAssets, Next> {
        LevelChain::new(self, next)
    }
}

impl<Outcome> LevelSource<Outcome> for LevelAssets {
    fn level<'a>(&'a mut self, number: usize, _: Option<&'a Outcome>) -> Option<Level<'a>> {
        let level = *self.0.get(number)?;
        Some(match MapImporter::if_map(level.path()) {
            Some(map) => Level::imported(map),
            None => Level::watched(WatchedAsset(level)),
        })
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for runaway::World {}
}

/// Loads a file from [`Assets`] into a [`World`].
pub trait LoadAsset: sealed::Sealed {
    /// Like [`World::load_file`], for a path under `assets/`, so that it works on the web too. There
    /// the file must have arrived, so [queue](Assets::queue) it as a [`LevelText`] in a loading scene.
    ///
    /// ```no_run
    /// # use runaway::prelude::*;
    /// fn play(world: &mut World) -> runaway::Result {
    ///     world.load_asset("prefabs.ron")?;
    ///     world.spawn_prefab("hero", ())?;
    ///     Ok(())
    /// }
    /// ```
    fn load_asset(&mut self, file: impl Into<Handle<LevelText>>) -> runaway::Result<Loaded>;
}

impl LoadAsset for World {
    fn load_asset(&mut self, file: impl Into<Handle<LevelText>>) -> runaway::Result<Loaded> {
        Ok(self.load_watched(WatchedAsset(file.into()))?)
    }
}

/// [`Assets`] watches the file, and the world watches the asset.
struct WatchedAsset(Handle<LevelText>);

impl WatchedText for WatchedAsset {
    fn name(&self) -> &Path {
        self.0.path().as_ref()
    }

    fn version(&self, world: &mut World) -> Option<u64> {
        Some(world.get_resource_mut::<Assets>()?.get_or_load(self.0)?.hash)
    }

    fn text(&self, world: &mut World) -> runaway::Result<String> {
        let assets = world
            .get_resource_mut::<Assets>()
            .ok_or("this world has no `Assets`; load it in a scene, or insert `Assets::new()`")?;
        if let Some(level) = assets.get_or_load(self.0) {
            return Ok(level.text.clone());
        }
        let pending = "the file has not arrived yet; queue it in a loading scene, as `LevelAssets::queue` does";
        Err(assets.error(self.0).map_or(pending, |error| &error.problem).into())
    }
}
