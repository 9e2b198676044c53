//! Loads a level again when its text changes, whether that comes from a file or from elsewhere.

use std::sync::Arc;

use super::load::Loaded;
use super::stage::normalize_line_ends;
use super::watch::{Origin, Watch, WatchedText};
use super::{InLevel, LoadError, outline};
use crate::report::Reporter;
use crate::world::World;

impl World {
    /// Like [`load`](World::load), for a text that is loaded again when it is edited.
    /// [`WatchedText`] has an example.
    ///
    /// # Errors
    /// If the text cannot be read, or wherever `load` fails.
    pub fn load_watched(&mut self, source: impl WatchedText) -> Result<Loaded, LoadError> {
        self.load_and_watch(Origin::Text(Arc::new(source)))
    }

    pub(super) fn load_and_watch(&mut self, source: Origin) -> Result<Loaded, LoadError> {
        // The version comes first, so that an edit made just after the read is not missed.
        let version = source.version(self);
        let loaded = self.load_from(&source, &mut |_| {})?;
        self.watch_source(Watch { source, version, loaded: Some(loaded.clone()) });
        Ok(loaded)
    }

    /// Like `load_over`.
    pub(super) fn load_from(
        &mut self,
        source: &Origin,
        make_room: &mut dyn FnMut(&mut World),
    ) -> Result<Loaded, LoadError> {
        match source {
            Origin::Text(source) => {
                let text = self.text_of(&**source)?;
                self.load_over(&text, Some(source.name()), make_room)
            }
            Origin::Imported(importer, import) => import(self, &**importer, make_room),
        }
    }

    fn text_of(&mut self, source: &dyn WatchedText) -> Result<String, LoadError> {
        source.text(self).map_err(|error| LoadError::from_any(error).in_file(Some(source.name())))
    }

    /// Replaces the entities of each loaded file that has changed since it was read. With the
    /// feature `hot-reload`, [`update`](World::update) does this by itself, four times a second.
    ///
    /// A broken or half-written file logs its error and changes nothing. An empty or missing one,
    /// as an editor leaves in mid-save, is ignored.
    pub fn reload_changed(&mut self) {
        #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
        {
            self.watched_sources().last_check = Some(std::time::Instant::now());
        }
        self.prune_watches();
        // Sources and hooks get the world, and may change the list meanwhile.
        let mut changed = Vec::new();
        for (place, watch) in self.watched_sources().list.clone().into_iter().enumerate() {
            let version = watch.source.version(self);
            if version.is_some()
                && version != watch.version
                && let Some(listed) = self.watched_sources().list.get_mut(place)
                && listed.source.is(&watch.source)
            {
                listed.version = version;
                changed.push(watch);
            }
        }
        for watch in changed {
            if let Err(error) = self.reload(watch) {
                Reporter::default().error(error);
            }
        }
    }

    fn reload(&mut self, Watch { source, loaded, .. }: Watch) -> Result<(), LoadError> {
        let name = source.name();
        let mut text = None;
        if let Origin::Text(source) = &source {
            let text = text.insert(self.text_of(&**source)?);
            let is_blank = matches!(outline::start(&normalize_line_ends(text)), Ok(None));
            if is_blank || self.watched_sources().is_own_save(name, text) {
                return Ok(());
            }
        }
        let load = |world: &mut World, make_room: &mut dyn FnMut(&mut World)| match &text {
            Some(text) => world.load_over(text, Some(name), make_room),
            None => world.load_from(&source, make_room),
        };
        let Some(loaded) = loaded else { return self.replace_level_by(load) };
        let is_in_level = loaded.entities().iter().any(|&entity| self.has::<InLevel>(entity));
        let new = load(self, &mut |world| world.despawn_together(&loaded.entities()))?;
        if is_in_level {
            self.mark_in_level(new.entities());
        }
        loaded.take_entities_of(&new);
        Ok(())
    }
}
