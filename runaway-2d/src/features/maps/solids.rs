//! Decides what in a map is solid, from the words in the editor and the names that the game gives.

use std::collections::BTreeSet;

use runaway::prelude::*;

use super::spelling;
use crate::features::collider::Collider;
use crate::features::map_model::{Content, LayerData, Room, means_one_way};
use crate::features::tilemap::{Properties, Property, TileMap};

/// A resource that names what is solid in the maps that are loaded from then on, beyond what is marked so
/// in the editor.
///
/// A name can be that of an IntGrid value or of a group of those, a layer's name or class, or the class or a
/// tag of a tile or an object.
///
/// ```no_run
/// use runaway::maps::*;
/// use runaway::prelude::*;
///
/// fn play(world: &mut World) -> runaway::Result {
///     world.insert_resource(MapSolids::new(["dirt", "stone"]).one_way(["plank"]));
///     world.load_map("world.ldtk")?;
///     Ok(())
/// }
/// ```
#[derive(Resource, Clone, Default, PartialEq, Debug)]
pub struct MapSolids {
    solid: BTreeSet<String>,
    one_way: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Solidity {
    /// It has been said not to be solid.
    Passable,
    Solid,
    OneWay,
}

impl Solidity {
    pub fn applied_to(self, mut collider: Collider) -> Collider {
        collider.solid = self != Solidity::Passable;
        collider.one_way = self == Solidity::OneWay || collider.solid && collider.one_way;
        collider
    }
}

impl MapSolids {
    /// What has one of these names is solid.
    pub fn new(solid: impl IntoIterator<Item = impl Into<String>>) -> MapSolids {
        MapSolids { solid: solid.into_iter().map(Into::into).collect(), one_way: BTreeSet::new() }
    }

    /// What has one of these names is a [one-way](crate::Collider::one_way) platform.
    #[must_use]
    pub fn one_way(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> MapSolids {
        self.one_way.extend(names.into_iter().map(Into::into));
        self
    }

    /// What is said of a layer, a tile or an object, if anything is. A property wins over a name.
    pub(super) fn of(&self, names: &[&str], properties: &Properties) -> Option<Solidity> {
        let flags = properties.iter().filter_map(|(name, value)| match (word(name)?, value) {
            (solidity, Property::Bool(true)) => Some(solidity),
            (Solidity::Solid, Property::Bool(false)) => Some(Solidity::Passable),
            _ => None,
        });
        let tags = properties.list("tags").unwrap_or_default().iter().filter_map(|tag| match tag {
            Property::Text(tag) => Some(tag.as_str()),
            _ => None,
        });
        let names = names.iter().copied().chain(properties.text("group")).chain(tags);
        let named = |name: &str| {
            let one_way = self.one_way.contains(name).then_some(Solidity::OneWay);
            one_way.or(self.solid.contains(name).then_some(Solidity::Solid)).or(word(name))
        };
        flags.max().or_else(|| names.filter_map(named).max())
    }

    /// A message for each of its names that these rooms have only in a slightly other spelling.
    pub(super) fn slips<'a>(&self, rooms: impl Iterator<Item = &'a Room>) -> Vec<String> {
        let mut known = BTreeSet::new();
        if *self != MapSolids::default() {
            rooms.for_each(|room| add_names(&room.layers, &mut known));
        }
        let unknown = self.solid.union(&self.one_way).filter(|name| !known.contains(name.as_str()));
        let slip = |name: &String| {
            let meant = spelling::meant(name, known.iter().copied())?;
            Some(format!("nothing is named `{name}`, as in `MapSolids`; did you mean `{meant}`?"))
        };
        unknown.filter_map(slip).collect()
    }

    /// What is said of a tile wins over what is said of its layer, unless the layer is passable.
    pub(super) fn apply(&self, map: &mut TileMap, of_layer: Option<Solidity>) {
        let mut said = Vec::new();
        let (mut passable, mut shaped) = (BTreeSet::new(), Vec::new());
        for (&index, kind) in &map.tileset().kinds {
            match self.of(&[&kind.class], &kind.properties) {
                // Its own shapes are solid already, and are finer than its cell.
                Some(Solidity::Solid) if !kind.colliders.is_empty() => shaped.push(index),
                Some(Solidity::Passable) => _ = passable.insert(index),
                Some(solidity) => said.push((index, solidity)),
                None => {}
            }
        }
        match of_layer {
            Some(Solidity::Passable) => return map.groups = 0,
            Some(Solidity::Solid) if passable.is_empty() => map.make_all_solid(),
            Some(of_layer) => {
                let stacked = map.stacked_tiles().into_iter().map(|(_, tile, _)| tile);
                let used = map.tiles().map(|(_, tile)| tile).chain(stacked);
                let mut used: BTreeSet<u32> = used.map(|tile| tile.index()).collect();
                for index in said.iter().map(|(index, _)| index).chain(&shaped) {
                    used.remove(index);
                }
                let has_shapes =
                    |it| map.tileset().kind(it).is_some_and(|it| !it.colliders.is_empty());
                let is_needed = |&it: &u32| of_layer == Solidity::OneWay || !has_shapes(it);
                let rest = used.difference(&passable).copied().filter(is_needed);
                said.extend(rest.map(|index| (index, of_layer)));
            }
            None => {}
        }
        for (index, solidity) in said {
            match solidity {
                Solidity::OneWay => map.make_one_way([index]),
                _ => map.make_solid([index]),
            }
        }
    }
}

fn add_names<'a>(layers: &'a [LayerData], names: &mut BTreeSet<&'a str>) {
    for layer in layers {
        names.extend([&*layer.name, &*layer.class]);
        match &layer.content {
            Content::Tiles { map } => {
                names.extend(map.tileset().kinds.values().map(|it| &*it.class))
            }
            Content::Objects(objects) => names.extend(objects.iter().map(|it| &*it.class)),
            Content::Group(inner) => add_names(inner, names),
            Content::Image { .. } => {}
        }
    }
}

/// The words that need no code, in any letter case.
fn word(name: &str) -> Option<Solidity> {
    let is = |word: &str| name.eq_ignore_ascii_case(word);
    if means_one_way(name) {
        Some(Solidity::OneWay)
    } else {
        (is("solid") || is("solids")).then_some(Solidity::Solid)
    }
}
