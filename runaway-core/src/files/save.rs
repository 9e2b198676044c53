//! Writes a world, or a part of it, as text that loads back to the same.

use std::fmt::Write;
use std::path::Path;

use super::codec::ComponentCodec;
use super::error::SaveError;
use super::ids::{WriteScope, Writing, Written};
use super::registry::Codec;
use super::roll::Roll;
use super::scan::Scanner;
use super::{InLevel, MAX_BYTES, exact, write_atomically};
use crate::entity::Entity;
use crate::hash::Map;
use crate::kind::TypeIndex;
use crate::sort;
use crate::storage::Pool;
use crate::world::World;

/// How many brackets are open around a component: the file's, its list's and the entity's.
const OUTER_DEPTH: usize = 3;

const PLAIN_START: &str = "(\n    format: 1,\n";
const EXACT_START: &str = "(\n    format: 2,\n";

/// How much of a world a text holds.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    World,
    Level,
}

/// The components of one pool, and how to write them, if they are registered.
struct Column<'w> {
    pool: &'w Pool,
    written_as: Option<(&'w str, &'w dyn ComponentCodec)>,
}

impl World {
    /// The world as text for [`resume`](World::resume) or [`load`](World::load): its entities, prefabs
    /// and registered resources, and all else that decides how it goes on.
    ///
    /// ```
    /// # use runaway::prelude::*;
    /// let mut world = World::new();
    /// world.spawn(runaway::motion::Position(Vec3::X));
    /// assert!(world.save()?.contains("(Position: (1.0, 0.0, 0.0)),"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an entity has a component that is neither registered nor `#[component(transient)]`, or if
    /// a value could not be loaded again as it was written.
    #[doc(alias = "serialize")]
    pub fn save(&self) -> Result<String, SaveError> {
        let roll = Roll::of(self);
        self.write_text(&roll, &roll.entities, Extent::World)
            .map_err(|problem| SaveError { problem })
    }

    /// Saves to a file, and makes its folder if need be. The old file is replaced at once and as a
    /// whole, so a crash or a full disk leaves it as it was.
    ///
    /// # Errors
    /// If the file cannot be written, or wherever [`save`](World::save) fails.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        let text = self.save()?;
        write_atomically(path, text.as_bytes()).map_err(|error| SaveError {
            problem: format!("cannot write {}: {error}", path.display()),
        })?;
        self.extension.files().watches.note_saved(path, &text);
        Ok(())
    }

    /// The current level as text: the entities that are [`InLevel`], with their descendants. It has
    /// no prefabs and no resources.
    ///
    /// # Errors
    /// If one of those entities refers to a live entity outside the level, or wherever
    /// [`save`](World::save) fails.
    pub fn save_level(&self) -> Result<String, SaveError> {
        let mut entities = Vec::new();
        for root in self.topmost(&self.level_entities()) {
            self.hierarchy.top_down(root, &mut entities, |_| true);
        }
        let roll = Roll::of(self);
        entities.retain(|&entity| roll.place(entity).is_some());
        self.store.sort_by_spawn_order(&mut entities);
        self.write_text(&roll, &entities, Extent::Level).map_err(|problem| SaveError { problem })
    }

    fn write_text(
        &self,
        roll: &Roll,
        entities: &[Entity],
        extent: Extent,
    ) -> Result<String, String> {
        let mut writing = Writing::default();
        let slots = roll.entities.iter().map(|entity| entity.slot() + 1).max().unwrap_or(0);
        writing.entities.resize(slots, (Entity::DEAD, Written::LeftOut));
        for &entity in &roll.entities {
            writing.entities[entity.slot()] = (entity, Written::LeftOut);
        }
        for (&entity, place) in entities.iter().zip(0..) {
            writing.entities[entity.slot()] =
                (entity, Written::InFile { place, is_referred_to: false });
        }
        writing.listed = entities.to_vec();
        let scope = WriteScope::enter(writing);

        let mut text = String::from(PLAIN_START);
        if extent == Extent::World {
            self.write_prefabs(&scope, &mut text)?;
            self.write_resources(&mut text)?;
        }
        // Only an entity that something refers to gets an id, which is known once all are written.
        let mut bodies = String::new();
        let mut ends = Vec::with_capacity(entities.len());
        let columns = self.columns(extent);
        let siblings = self.siblings(roll, entities);
        for &entity in entities {
            self.write_entity(entity, &columns, &siblings, &scope, &mut bodies)
                .map_err(|problem| format!("entity {entity}: {problem}"))?;
            ends.push(bodies.len());
        }
        // `bodies` and `text` are in memory together, so each is given only the room that it needs.
        bodies.shrink_to_fit();
        let has_id = |(_, written): &&(Entity, Written)| {
            matches!(written, Written::InFile { is_referred_to: true, .. })
        };
        let ids = scope.with(|writing| writing.entities.iter().filter(has_id).count());
        text.reserve_exact(bodies.len() + entities.len() * 12 + ids * 16 + 32);
        text += "    entities: [\n";
        scope.with(|writing| {
            let starts = std::iter::once(&0).chain(&ends);
            for (entity, (&start, &end)) in entities.iter().zip(starts.zip(&ends)) {
                text += "        (";
                if let Written::InFile { place, is_referred_to: true } =
                    writing.entities[entity.slot()].1
                {
                    _ = write!(text, "id: \"{}\", ", place + 1);
                }
                text += &bodies[start..end];
                close_record(&mut text);
            }
        });
        text += "    ],\n";
        drop((bodies, ends));
        if extent == Extent::World
            && let Some(block) = exact::write(self, roll, &scope)?
        {
            text.replace_range(..PLAIN_START.len(), EXACT_START);
            text.reserve_exact(block.len() + 2);
            text += &block;
        }
        text += ")\n";
        check_length(&text)?;
        Ok(text)
    }

    fn write_resources(&self, text: &mut String) -> Result<(), String> {
        write_section(text, "resources: (", ")", |text| {
            for known in self.registry().by_saved_name() {
                if let Codec::Resource(codec) = &known.codec
                    && self.resources.contains(known.ty)
                    && !known.info.is_transient
                {
                    *text += "        ";
                    write_field(text, &known.name, |text| codec.write(self, text))?;
                    text.pop();
                    *text += "\n";
                }
            }
            Ok(())
        })
    }

    fn columns(&self, extent: Extent) -> Vec<Column<'_>> {
        let column = |&ty| {
            let known = self.registry().types.iter().find(|known| known.ty == ty);
            let written_as = known.and_then(|known| match &known.codec {
                Codec::Component(codec) => Some((known.name.as_str(), &**codec)),
                Codec::Resource(_) => None,
            });
            Column { pool: self.store.pool(ty), written_as }
        };
        let is_saved = |&&ty: &&TypeIndex| {
            !(self.store.pool(ty).info().is_transient
                || extent == Extent::Level && ty == TypeIndex::of::<InLevel>())
        };
        let mut columns: Vec<_> = self.store.types().iter().filter(is_saved).map(column).collect();
        sort::sort_by_key(&mut columns, |column| column.written_as.map(|(name, _)| name));
        columns
    }

    /// Each child's place among its siblings, where those are not in spawn order.
    fn siblings(&self, roll: &Roll, entities: &[Entity]) -> Map<Entity, usize> {
        let is_saved = |child: &Entity| roll.place(*child).is_some();
        let families =
            entities.iter().map(|&it| self.children(it).iter().copied().filter(is_saved));
        let shuffled =
            families.filter(|children| !children.clone().is_sorted_by_key(|it| roll.place(it)));
        shuffled.flat_map(|children| children.zip(0..)).collect()
    }

    fn write_entity(
        &self,
        entity: Entity,
        columns: &[Column],
        siblings: &Map<Entity, usize>,
        scope: &WriteScope,
        text: &mut String,
    ) -> Result<(), String> {
        if let Some(id) =
            self.parent(entity).and_then(|parent| scope.with(|writing| writing.refer_to(parent)))
        {
            let id = id.map_err(|problem| format!("as a child, {problem}"))?;
            _ = write!(text, "parent: \"{id}\", ");
        }
        if let Some(place) = siblings.get(&entity) {
            _ = write!(text, "sibling: {place}, ");
        }
        if !self.own_active_flag(entity) {
            *text += "active: false, ";
        }
        let place = self.store.place(entity).expect("only live entities are listed");
        for column in columns.iter().filter(|column| place.holds(column.pool)) {
            let Some((name, codec)) = column.written_as else {
                let name = column.pool.info().name();
                return Err(format!(
                    "`{name}` is not registered; call `world.register::<{name}>()`, or mark it \
                     `#[component(transient)]` to leave it out"
                ));
            };
            write_field(text, name, |text| codec.write(self, entity, text))?;
        }
        Ok(())
    }
}

/// Writes `name: value, `.
pub(super) fn write_field(
    text: &mut String,
    name: &str,
    value: impl FnOnce(&mut String) -> ron::Result<()>,
) -> Result<(), String> {
    text.extend([name, ": "]);
    let start = text.len();
    value(text).map_err(|error| format!("cannot write `{name}`: {error}"))?;
    check_outline(&text[start..])
        .map_err(|problem| format!("`{name}` could not be loaded again: {problem}"))?;
    // Prefabs share their values, so a small world can have a text that no memory would hold.
    check_length(text)?;
    *text += ", ";
    Ok(())
}

/// Applies the rules that loading has beyond those of a value's own type.
pub(super) fn check_outline(value: &str) -> Result<(), String> {
    let mut scanner = Scanner::new(value, 0, OUTER_DEPTH);
    let slice = scanner.value().map_err(|fault| fault.problem)?;
    scanner.end().map_err(|fault| fault.problem)?;
    match Scanner::repeated_key(value, slice) {
        Some(_) => Err("two keys of a map are written the same; save what tells them apart".into()),
        None => Ok(()),
    }
}

fn check_length(text: &str) -> Result<(), String> {
    if text.len() > MAX_BYTES {
        return Err("the text would be longer than the 512 MiB that can be loaded".into());
    }
    Ok(())
}

/// Ends the line of an entity or a prefab.
pub(super) fn close_record(text: &mut String) {
    text.truncate(text.strip_suffix(", ").map_or(text.len(), str::len));
    *text += "),\n";
}

/// Writes a top-level key, unless it would be empty.
pub(super) fn write_section(
    text: &mut String,
    opening: &str,
    closing: &str,
    lines: impl FnOnce(&mut String) -> Result<(), String>,
) -> Result<(), String> {
    let mut body = String::new();
    lines(&mut body)?;
    if !body.is_empty() {
        text.extend(["    ", opening, "\n", &body, "    ", closing, ",\n"]);
    }
    Ok(())
}
