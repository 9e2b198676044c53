//! What is kept while the levels of one project are read: its definitions, the warnings and the totals
//! that have limits.

use std::fmt::Display;
use std::sync::Arc;

use super::definitions::{Definitions, EntityDefinition, LayerDefinition, TilesetDefinition};
use super::json::LevelWorld;
use crate::assets::AssetFile;
use crate::base::{Map, Set};
use crate::features::tilemap::{TileMap, Tileset};

pub(super) struct Reader<'a, 'file> {
    pub file: &'a mut AssetFile<'file>,
    pub layers: ByUid<'a, LayerDefinition>,
    pub entities: ByUid<'a, EntityDefinition>,
    pub tilesets: ByUid<'a, TilesetDefinition>,
    /// The iids of the entities of all levels.
    pub iids: Set<&'a str>,
    /// Those of the entities that have been read.
    pub used_iids: Set<String>,
    /// By the uid of the tileset, and the bits of the offset of its tiles.
    pub made_tilesets: Map<(i64, [u32; 2]), Arc<Tileset>>,
    /// By the uid of the layer.
    pub made_int_grids: Map<i64, Arc<Tileset>>,
    /// How many `TileKind`s the tilesets have.
    pub kinds: usize,
    /// How many blocks the finished tile maps have.
    pub blocks: usize,
    warnings: Vec<String>,
}

pub(super) struct ByUid<'a, Definition> {
    noun: &'static str,
    all: Map<i64, &'a Definition>,
}

impl<'a, Definition> ByUid<'a, Definition> {
    fn new(noun: &'static str, all: &'a [Definition], uid: fn(&Definition) -> i64) -> Self {
        ByUid { noun, all: all.iter().map(|it| (uid(it), it)).collect() }
    }

    pub fn get(&self, uid: i64, place: &str) -> Result<&'a Definition, String> {
        self.all.get(&uid).copied().ok_or_else(|| {
            format!(
                "{place}: the project defines no {} with the uid {uid}; save it again in LDtk",
                self.noun
            )
        })
    }
}

impl<'a, 'file> Reader<'a, 'file> {
    pub fn new(
        file: &'a mut AssetFile<'file>,
        definitions: &'a Definitions,
        worlds: &'a [LevelWorld],
    ) -> Self {
        let levels = worlds.iter().flat_map(|world| &world.levels);
        let layers = levels.flat_map(|level| level.0.layer_instances.iter().flatten());
        let entities = layers.flat_map(|layer| &layer.entity_instances);
        Reader {
            file,
            layers: ByUid::new("layer", &definitions.layers, |it| it.uid),
            entities: ByUid::new("entity", &definitions.entities, |it| it.uid),
            tilesets: ByUid::new("tileset", &definitions.tilesets, |it| it.uid),
            iids: entities.map(|entity| entity.iid.as_str()).collect(),
            used_iids: Set::default(),
            made_tilesets: Map::default(),
            made_int_grids: Map::default(),
            kinds: 0,
            blocks: 0,
            warnings: Vec::new(),
        }
    }

    /// A place with the project's path before it. An error needs none, since `Assets` adds that.
    pub fn in_file(&self, place: &str) -> String {
        format!("{}, {place}", self.file.path())
    }

    pub fn warn(&mut self, place: &str, warning: impl Display) {
        self.warnings.push(format!("{}: {warning}", self.in_file(place)));
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings
    }

    /// Fails if a map that is being filled takes the project past its limit.
    pub fn check_blocks(&self, map: &TileMap, place: &str) -> Result<(), String> {
        let most = TileMap::MAX_BLOCKS_IN_A_FILE;
        if self.blocks + map.block_count() > most {
            return Err(format!(
                "{place}: the project has tiles in more than {most} blocks of 16×16 cells; split it"
            ));
        }
        Ok(())
    }
}
