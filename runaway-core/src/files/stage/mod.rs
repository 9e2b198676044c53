//! Reads a text into values that are ready to go into a world, without changing the world.
//!
//! Entities get the ids that the world will issue next, so staged values are only valid until it
//! next spawns or despawns.

mod expansion;
mod instances;
mod library;
mod members;
mod order;
mod parents;
mod prefabs;

use std::borrow::Cow;
use std::ops::Range;

use self::library::{Library, Placed};
use super::MAX_BYTES;
use super::codec::{ComponentCodec, Insertion, StagedColumn};
use super::error::{Fault, LoadError, hint, place, shortened};
use super::ids::{DEAD, ReadScope, Reading};
use super::outline::{Outline, Record};
use super::prefab::{Member, Part, Prefab};
use super::registry::{Codec, Registry, TypeNumber};
use super::scan::{Field, Slice, string};
use super::value::ValueText;
use crate::entity::{Entity, Ids};
use crate::hash::Map;
use crate::sort;
use crate::world::World;

const ENTITY_KEYS: &[&str] =
    &["prefab", "active", "id", "parent", "sibling", "children", "overrides"];

pub(super) struct StagedEntity {
    pub entity: Entity,
    /// An index into `Staged::type_lists`.
    pub type_list: usize,
    pub inactive: bool,
}

pub(super) struct Link {
    pub sibling: u32,
    /// Both are places in `Staged::entities`.
    pub child: usize,
    pub parent: usize,
    at: usize,
}

impl Link {
    /// One that puts siblings in the order of the entities.
    pub fn in_order(child: usize, parent: usize) -> Link {
        Link { sibling: child as u32, child, parent, at: 0 }
    }
}

#[derive(Default)]
pub(super) struct Staged {
    pub prefabs: Map<Box<str>, Prefab>,
    pub resources: Vec<Insertion>,
    pub entities: Vec<StagedEntity>,
    /// Each distinct list of types that an entity has.
    pub type_lists: Vec<Vec<TypeNumber>>,
    /// The values of each type, indexed by type number.
    pub columns: Vec<Option<Box<dyn StagedColumn>>>,
    pub links: Vec<Link>,
    pub ids: Map<Box<str>, Entity>,
}

impl Staged {
    /// Whether the world would now issue other ids than those that the values hold.
    pub fn has_stale_ids(&self, world: &World) -> bool {
        let mut entities = self.entities.iter().enumerate();
        entities.any(|(place, staged)| world.ids.upcoming(place) != Some(staged.entity))
    }
}

/// Reads a text, and gives up after `max_errors` errors. The errors are in the order of the text,
/// and their list is never empty.
pub(super) fn stage(
    world: &World,
    text: &str,
    max_errors: usize,
) -> Result<Staged, Vec<LoadError>> {
    if text.len() > MAX_BYTES {
        return Err(vec![too_long()]);
    }
    let text = &*normalize_line_ends(text);
    let outline = Outline::of(text).map_err(|fault| vec![fault.locate(text)])?;
    stage_outline(world, text, &outline, &world.ids, Map::default(), max_errors)
}

/// The entities get the next of `ids`, and `dead` says which ids the names of dead ones stand for.
pub(super) fn stage_outline(
    world: &World,
    text: &str,
    outline: &Outline,
    ids: &Ids,
    dead: Map<Entity, Entity>,
    max_errors: usize,
) -> Result<Staged, Vec<LoadError>> {
    let mut stager = Stager {
        text,
        outline,
        world,
        ids,
        registry: world.registry(),
        scope: ReadScope::enter(Reading { dead, ..Reading::default() }),
        staged: Staged::default(),
        places: Map::default(),
        type_list_numbers: Map::default(),
        inherited_bytes: 0,
        faults: Vec::new(),
        max_errors,
    };
    // It only stops early when it has enough faults.
    _ = stager.read_all();
    let Stager { mut staged, mut faults, scope, .. } = stager;
    staged.ids = scope.with(|reading| std::mem::take(&mut reading.ids));
    sort::sort_by_key(&mut faults, |fault| fault.at);
    if faults.is_empty() {
        Ok(staged)
    } else {
        Err(faults.into_iter().map(|fault| fault.locate(text)).collect())
    }
}

pub(super) fn too_long() -> LoadError {
    LoadError::new("the text is longer than the limit of 512 MiB; split it into several files")
}

/// Drops a byte order mark, and makes all line ends `\n`, inside strings too.
pub(super) fn normalize_line_ends(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The fields of one entity or prefab, sorted into its lower-case keys and its components.
#[derive(Default)]
struct Parsed {
    keys: Vec<(&'static str, Field)>,
    components: Vec<(TypeNumber, Field)>,
}

impl Parsed {
    fn key(&self, name: &str) -> Option<Slice> {
        let (_, field) = self.keys.iter().find(|(key, _)| *key == name)?;
        Some(field.value)
    }
}

/// Appends a field, and returns any earlier one that has the same key.
fn push_field<K: PartialEq>(fields: &mut Vec<(K, Field)>, key: K, field: Field) -> Option<Field> {
    let earlier = fields.iter().find(|(other, _)| *other == key).map(|(_, field)| *field);
    fields.push((key, field));
    earlier
}

struct Stager<'a> {
    text: &'a str,
    outline: &'a Outline,
    world: &'a World,
    ids: &'a Ids,
    registry: &'a Registry,
    scope: ReadScope,
    staged: Staged,
    /// For each id, its entity's place in the file, and where the id stands.
    places: Map<Cow<'a, str>, (usize, usize)>,
    type_list_numbers: Map<Vec<TypeNumber>, usize>,
    /// How much text the file's prefabs take from other prefabs.
    inherited_bytes: usize,
    faults: Vec<Fault>,
    max_errors: usize,
}

impl<'a> Stager<'a> {
    /// Keeps a fault, and returns `None` once there are enough.
    fn note(&mut self, outcome: Result<(), Fault>) -> Option<()> {
        if let Err(fault) = outcome {
            self.faults.push(fault);
        }
        (self.faults.len() < self.max_errors).then_some(())
    }

    /// Keeps a fault after which reading cannot go on, and then returns `None`.
    fn require<T>(&mut self, outcome: Result<T, Fault>) -> Option<T> {
        outcome.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn read_all(&mut self) -> Option<()> {
        let outline = self.outline;
        self.staged.columns.resize_with(self.registry.types.len(), || None);
        let earlier = &self.world.extension.files().prefabs;
        let mut library = Library { text: self.text, outline, own: Map::default(), earlier };
        let prefabs = self.list_members(&mut library)?;
        self.require(self.count_uses_by_entities(&library))?;
        for placed in library.placed(&outline.entities) {
            for place in placed.place..placed.place + placed.base.map_or(1, Prefab::len) {
                let no_room = "the world has no room for this many entities";
                let entity = self.ids.upcoming(place);
                let entity =
                    self.require(entity.ok_or_else(|| Fault::new(placed.record.at, no_room)))?;
                self.staged.entities.push(StagedEntity { entity, type_list: 0, inactive: false });
            }
            let outcome = self.read_id(&placed);
            self.note(outcome)?;
        }
        self.read_prefabs(&prefabs, &mut library)?;
        self.require(self.count_uses_by_entities(&library))?;
        let mut seen = Vec::new();
        for &field in &outline.fields[outline.resources.clone()] {
            let outcome = self.read_resource(field, &mut seen);
            self.note(outcome)?;
        }
        // These two buffers are reused for every entity.
        let mut parsed = Parsed::default();
        let mut types = Vec::new();
        for placed in library.placed(&outline.entities) {
            let outcome = self.read_entity(&placed, &library, &mut parsed, &mut types);
            self.note(outcome)?;
        }
        self.staged.prefabs = library.own;
        let outcome = self.check_parents();
        self.note(outcome)
    }

    fn read_id(&mut self, placed: &Placed) -> Result<(), Fault> {
        let Some((id, at)) = self.id_of(placed.record)? else { return Ok(()) };
        self.add_id(id.clone(), placed.place, at)?;
        self.add_ids_inside(placed, &id, at)
    }

    /// A record's id, and where it stands.
    fn id_of(&self, record: &Record) -> Result<Option<(Cow<'a, str>, usize)>, Fault> {
        let Some(value) = self.outline.value_of(record, "id", self.text) else {
            return Ok(None);
        };
        let id = string(self.text, value)?;
        if id.starts_with(DEAD) {
            return Err(Fault::new(
                value.at(),
                format_args!(
                    "ids that start with `{DEAD}` stand for dead entities; choose another"
                ),
            ));
        }
        Ok(Some((id, value.at())))
    }

    fn add_id(&mut self, id: Cow<'a, str>, place: usize, at: usize) -> Result<(), Fault> {
        if let Some(&(_, first)) = self.places.get(&id) {
            return Err(Fault::twice(
                self.text,
                format_args!("the id `{}`", shortened(&id)),
                first,
                at,
            ));
        }
        self.scope
            .with(|reading| reading.ids.insert((*id).into(), self.staged.entities[place].entity));
        self.places.insert(id, (place, at));
        Ok(())
    }

    /// The registered type that a key names. `keys` are the lower-case ones that may stand there.
    fn type_named(&self, key: Slice, keys: &[&'static str]) -> Result<TypeNumber, Fault> {
        let name = key.of(self.text);
        self.registry.by_name.get(name).copied().ok_or_else(|| {
            let wants_component = !keys.is_empty();
            let types = self
                .registry
                .types
                .iter()
                .filter(|known| matches!(known.codec, Codec::Component(_)) == wants_component);
            let known = types.map(|known| known.name.as_str()).chain(keys.iter().copied());
            let (what, advice) = match name {
                _ if wants_component && ENTITY_KEYS.contains(&name) => {
                    return Fault::new(key.at(), prefabs::misplaced_key(name, keys));
                }
                "components" if wants_component => {
                    let problem = "there is no key `components`; write each component as a key, \
                                   as in `(Position: (1, 2, 3), Velocity: (0, 0, 1))`";
                    return Fault::new(key.at(), problem);
                }
                _ if !wants_component => ("resource", "register its type with `world.register`"),
                _ if name.starts_with(char::is_lowercase) => {
                    ("key or component", "a component's name starts with a capital")
                }
                _ => ("component", "register its type with `world.register`"),
            };
            Fault::new(
                key.at(),
                format_args!("unknown {what} `{}`; {}", shortened(name), hint(name, known, advice)),
            )
        })
    }

    fn parse_fields(
        &self,
        fields: Range<usize>,
        keys: &[&'static str],
        parsed: &mut Parsed,
    ) -> Result<(), Fault> {
        parsed.keys.clear();
        parsed.components.clear();
        for &field in &self.outline.fields[fields] {
            let name = field.key.of(self.text);
            let earlier = if let Some(&key) = keys.iter().find(|&&key| key == name) {
                push_field(&mut parsed.keys, key, field)
            } else {
                let number = self.type_named(field.key, keys)?;
                if matches!(self.registry.types[number].codec, Codec::Resource(_)) {
                    return Err(Fault::new(
                        field.key.at(),
                        format_args!("`{name}` is a resource; move it to `resources`"),
                    ));
                }
                push_field(&mut parsed.components, number, field)
            };
            if let Some(earlier) = earlier {
                return Err(Fault::twice(
                    self.text,
                    format_args!("`{name}`"),
                    earlier.key.at(),
                    field.key.at(),
                ));
            }
        }
        Ok(())
    }

    fn is_inactive(&self, parsed: &Parsed, prefab: Option<&Member>) -> Result<bool, Fault> {
        let Some(value) = parsed.key("active") else {
            return Ok(prefab.is_some_and(|prefab| prefab.inactive));
        };
        match value.of(self.text) {
            "true" => Ok(false),
            "false" => Ok(true),
            _ => Err(Fault::new(value.at(), "`active` is `true` or `false`")),
        }
    }

    fn read_resource(
        &mut self,
        field: Field,
        seen: &mut Vec<(TypeNumber, usize)>,
    ) -> Result<(), Fault> {
        let number = self.type_named(field.key, &[])?;
        let name = field.key.of(self.text);
        let Codec::Resource(codec) = &self.registry.types[number].codec else {
            return Err(Fault::new(
                field.key.at(),
                format_args!("`{name}` is a component; move it to an entity"),
            ));
        };
        if let Some(&(_, first)) = seen.iter().find(|(other, _)| *other == number) {
            return Err(Fault::twice(self.text, format_args!("`{name}`"), first, field.key.at()));
        }
        seen.push((number, field.key.at()));
        let value = merge_with_prefab(self.text, field.value, None, &self.scope);
        let insertion = codec
            .parse(&value.text)
            .map_err(|error| value.locate_error(&error, name, &self.scope))?;
        self.staged.resources.push(insertion);
        Ok(())
    }

    #[cold]
    fn cycle<'n>(&self, verb: &str, members: impl Iterator<Item = (&'n str, usize)>) -> Fault {
        let members: Vec<_> = members.take(8).collect();
        let names: Vec<_> = members
            .iter()
            .map(|&(name, at)| format!("{} at {}", shortened(name), place(self.text, at)))
            .collect();
        Fault::new(
            members[0].1,
            format_args!("these {verb} each other in a cycle: {}; break it", names.join(", ")),
        )
    }

    fn read_entity(
        &mut self,
        placed: &Placed,
        library: &Library,
        parsed: &mut Parsed,
        types: &mut Vec<TypeNumber>,
    ) -> Result<(), Fault> {
        self.parse_fields(placed.record.fields.clone(), ENTITY_KEYS, parsed)?;
        self.read_parent(placed, parsed)?;
        library.check_name(placed, parsed)?;
        self.read_components(placed, 0, parsed, types)?;
        self.read_descendants(placed, library, parsed, types)
    }

    /// Stages a record's own entity if `member` is 0, and otherwise that member of its prefab.
    fn read_components(
        &mut self,
        placed: &Placed,
        member: usize,
        parsed: &Parsed,
        types: &mut Vec<TypeNumber>,
    ) -> Result<(), Fault> {
        let place = placed.place + member;
        let prefab = placed.base.map(|prefab| prefab.member(member));
        let instance = |member: usize| self.staged.entities[placed.place + member].entity;
        let inactive = self.is_inactive(parsed, prefab)?;
        let inherited = prefab.map_or(&[][..], |prefab| &prefab.parts);
        let columns = &mut self.staged.columns;
        types.clear();
        for &(number, field) in &parsed.components {
            let from_prefab = inherited.iter().find(|part| part.number == number);
            let mapped = from_prefab.filter(|part| part.source.is_some());
            let mapped = mapped.map(|part| part.mapped(instance));
            let from_prefab = mapped.as_ref().or(from_prefab);
            let value = merge_with_prefab(self.text, field.value, from_prefab, &self.scope);
            let column = columns[number]
                .get_or_insert_with(|| component_codec(self.registry, number).new_column());
            column.parse(&value.text).map_err(|error| {
                value.locate_error(&error, field.key.of(self.text), &self.scope)
            })?;
            types.push(number);
        }
        for part @ Part { number, value, .. } in inherited {
            if !types.contains(number) {
                let mapped = part.read_again(instance).transpose().map_err(|error| {
                    let name = &self.registry.types[*number].name;
                    let problem =
                        format_args!("bad value for the prefab's `{name}`: {}", error.code);
                    Fault::new(placed.record.at, problem)
                })?;
                columns[*number]
                    .get_or_insert_with(|| component_codec(self.registry, *number).new_column())
                    .copy(&**mapped.as_ref().unwrap_or(value));
                types.push(*number);
            }
        }
        let type_list = self.type_list_numbers.get(types).copied().unwrap_or_else(|| {
            self.type_list_numbers.insert(types.clone(), self.staged.type_lists.len());
            self.staged.type_lists.push(types.clone());
            self.staged.type_lists.len() - 1
        });
        let staged = &mut self.staged.entities[place];
        staged.type_list = type_list;
        staged.inactive = inactive;
        Ok(())
    }
}

/// Merges a value's text with its prefab's, and prepares the scope for reading the result.
fn merge_with_prefab<'t>(
    text: &'t str,
    value: Slice,
    from_prefab: Option<&Part>,
    scope: &ReadScope,
) -> ValueText<'t> {
    scope.with(|reading| {
        reading.unknown = None;
        if let Some(from_prefab) = from_prefab {
            reading.pinned = from_prefab.pinned.clone();
        }
    });
    ValueText::new(text, value, from_prefab.map(|part| &*part.text))
}

pub(super) fn component_codec(registry: &Registry, number: TypeNumber) -> &dyn ComponentCodec {
    match &registry.types[number].codec {
        Codec::Component(codec) => &**codec,
        Codec::Resource(_) => unreachable!("`parse_fields` lets no resource through"),
    }
}
