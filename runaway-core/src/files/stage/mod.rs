//! Reads a text into values that are ready to go into a world, without changing the world.
//!
//! Entities get the ids that the world will issue next, so staged values are only good until it
//! next spawns or despawns.

mod parents;
mod prefabs;

use std::borrow::Cow;
use std::ops::Range;

use super::MOST_BYTES;
use super::codec::{ComponentCodec, Insertion, Shelf};
use super::error::{Fault, LoadError, brief, hint, place};
use super::ids::{DEAD, ReadScope, Reading};
use super::outline::{Outline, Record};
use super::prefab::{Part, Prefab};
use super::registry::{Codec, Registry, TypeNumber};
use super::scan::{Field, Slice, string};
use super::value::ValueText;
use crate::entity::Entity;
use crate::hash::Map;
use crate::world::World;

const ENTITY_KEYS: &[&str] = &["prefab", "active", "id", "parent", "sibling"];

pub(super) struct StagedEntity {
    pub entity: Entity,
    /// Of `Staged::shapes`.
    pub shape: usize,
    pub inactive: bool,
}

pub(super) struct Link {
    pub sibling: u32,
    /// Both are places in `Staged::entities`.
    pub child: usize,
    pub parent: usize,
    at: usize,
}

#[derive(Default)]
pub(super) struct Staged {
    pub prefabs: Map<Box<str>, Prefab>,
    pub resources: Vec<Insertion>,
    pub entities: Vec<StagedEntity>,
    /// Each distinct list of types that an entity has.
    pub shapes: Vec<Vec<TypeNumber>>,
    /// By type number.
    pub shelves: Vec<Option<Box<dyn Shelf>>>,
    pub links: Vec<Link>,
    pub ids: Map<Box<str>, Entity>,
}

/// Gives up after `most_errors`. The list that it gives is in the order of the text, and not empty.
pub(super) fn stage(
    world: &World,
    text: &str,
    most_errors: usize,
) -> Result<Staged, Vec<LoadError>> {
    if text.len() > MOST_BYTES {
        return Err(vec![too_long()]);
    }
    let text = &*plain_lines(text);
    let outline = Outline::of(text).map_err(|fault| vec![fault.locate(text)])?;
    let mut stager = Stager {
        text,
        outline: &outline,
        world,
        registry: world.registry(),
        scope: ReadScope::enter(Reading::default()),
        staged: Staged::default(),
        places: Map::default(),
        shape_numbers: Map::default(),
        faults: Vec::new(),
        most_errors,
    };
    // It only stops early when it has enough faults.
    _ = stager.read_all();
    let Stager { mut staged, mut faults, scope, .. } = stager;
    staged.ids = scope.with(|reading| std::mem::take(&mut reading.ids));
    faults.sort_by_key(|fault| fault.at);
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
pub(super) fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The fields of one entity or prefab, told apart.
#[derive(Default)]
struct Parsed {
    /// By their places in `ENTITY_KEYS`.
    keys: [Option<Field>; ENTITY_KEYS.len()],
    components: Vec<(TypeNumber, Field)>,
}

impl Parsed {
    fn key(&self, name: &str) -> Option<Slice> {
        Some(self.keys[ENTITY_KEYS.iter().position(|&key| key == name)?]?.value)
    }
}

struct Stager<'a> {
    text: &'a str,
    outline: &'a Outline,
    world: &'a World,
    registry: &'a Registry,
    scope: ReadScope,
    staged: Staged,
    /// For each id, its entity's place in the file, and where the id stands.
    places: Map<Cow<'a, str>, (usize, usize)>,
    shape_numbers: Map<Vec<TypeNumber>, usize>,
    faults: Vec<Fault>,
    most_errors: usize,
}

impl<'a> Stager<'a> {
    /// Keeps a fault, and gives `None` once there are enough.
    fn note(&mut self, outcome: Result<(), Fault>) -> Option<()> {
        self.faults.extend(outcome.err());
        (self.faults.len() < self.most_errors).then_some(())
    }

    fn read_all(&mut self) -> Option<()> {
        let outline = self.outline;
        self.staged.shelves.resize_with(self.registry.types.len(), || None);
        for (place, record) in outline.entities.iter().enumerate() {
            let Some(entity) = self.world.ids.upcoming(place) else {
                self.faults
                    .push(Fault::new(record.at, "the world has no room for this many entities"));
                return None;
            };
            self.staged.entities.push(StagedEntity { entity, shape: 0, inactive: false });
            let outcome = self.read_id(place, record);
            self.note(outcome)?;
        }
        self.read_prefabs()?;
        let mut seen = Vec::new();
        for &field in &outline.fields[outline.resources.clone()] {
            let outcome = self.read_resource(field, &mut seen);
            self.note(outcome)?;
        }
        let (mut parsed, mut types) = Default::default();
        for (place, record) in outline.entities.iter().enumerate() {
            let outcome = self.read_entity(place, record, &mut parsed, &mut types);
            self.note(outcome)?;
        }
        let outcome = self.check_parents();
        self.note(outcome)
    }

    fn read_id(&mut self, place: usize, record: &Record) -> Result<(), Fault> {
        let mut fields = self.outline.fields[record.fields.clone()].iter();
        let Some(Field { value, .. }) = fields.find(|field| field.key.of(self.text) == "id") else {
            return Ok(());
        };
        let id = string(self.text, *value)?;
        if id.starts_with(DEAD) {
            return Err(Fault::new(
                value.at(),
                format_args!(
                    "ids that start with `{DEAD}` stand for dead entities; choose another"
                ),
            ));
        }
        if let Some(&(_, first)) = self.places.get(&id) {
            return Err(Fault::twice(
                self.text,
                format_args!("the id `{}`", brief(&id)),
                first,
                value.at(),
            ));
        }
        self.scope
            .with(|reading| reading.ids.insert((*id).into(), self.staged.entities[place].entity));
        self.places.insert(id, (place, value.at()));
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
                    return Fault::new(
                        key.at(),
                        format_args!("a prefab cannot have `{name}`; put it on an entity"),
                    );
                }
                _ if !wants_component => ("resource", "register its type with `world.register`"),
                _ if name.starts_with(char::is_lowercase) => {
                    ("key or component", "a component's name starts with a capital")
                }
                _ => ("component", "register its type with `world.register`"),
            };
            Fault::new(
                key.at(),
                format_args!("unknown {what} `{}`; {}", brief(name), hint(name, known, advice)),
            )
        })
    }

    fn parse_fields(
        &self,
        fields: Range<usize>,
        keys: &[&'static str],
        parsed: &mut Parsed,
    ) -> Result<(), Fault> {
        parsed.keys = Default::default();
        parsed.components.clear();
        for &field in &self.outline.fields[fields] {
            let name = field.key.of(self.text);
            let earlier = if let Some(key) = keys.iter().position(|&key| key == name) {
                parsed.keys[key].replace(field)
            } else {
                let number = self.type_named(field.key, keys)?;
                if matches!(self.registry.types[number].codec, Codec::Resource(_)) {
                    return Err(Fault::new(
                        field.key.at(),
                        format_args!("`{name}` is a resource; move it to `resources`"),
                    ));
                }
                let earlier = parsed
                    .components
                    .iter()
                    .find(|(other, _)| *other == number)
                    .map(|(_, field)| *field);
                parsed.components.push((number, field));
                earlier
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

    fn is_inactive(&self, parsed: &Parsed, prefab: Option<&Prefab>) -> Result<bool, Fault> {
        let Some(value) = parsed.key("active") else {
            return Ok(prefab.is_some_and(|prefab| prefab.inactive));
        };
        let active = value.of(self.text).parse::<bool>();
        active
            .map(|active| !active)
            .map_err(|_| Fault::new(value.at(), "`active` is `true` or `false`"))
    }

    fn read_resource(
        &mut self,
        field: Field,
        seen: &mut Vec<(TypeNumber, usize)>,
    ) -> Result<(), Fault> {
        let (number, name) = (self.type_named(field.key, &[])?, field.key.of(self.text));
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
        let value = laid_over(self.text, field.value, None, &self.scope);
        self.staged.resources.push(
            codec.parse(&value.text).map_err(|error| value.blame(&error, name, &self.scope))?,
        );
        Ok(())
    }

    #[cold]
    fn cycle<'n>(&self, verb: &str, members: impl Iterator<Item = (&'n str, usize)>) -> Fault {
        let members: Vec<_> = members.take(8).collect();
        let names: Vec<_> = members
            .iter()
            .map(|&(name, at)| format!("{} at {}", brief(name), place(self.text, at)))
            .collect();
        Fault::new(
            members[0].1,
            format_args!("these {verb} each other in a cycle: {}; break it", names.join(", ")),
        )
    }

    fn read_entity(
        &mut self,
        place: usize,
        record: &Record,
        parsed: &mut Parsed,
        types: &mut Vec<TypeNumber>,
    ) -> Result<(), Fault> {
        self.parse_fields(record.fields.clone(), ENTITY_KEYS, parsed)?;
        self.read_parent(place, parsed)?;
        let prefab = prefabs::base(self.text, parsed, &self.staged.prefabs, self.world)?;
        let inactive = self.is_inactive(parsed, prefab)?;
        let inherited = prefab.map_or(&[][..], |prefab| &prefab.parts);
        let shelves = &mut self.staged.shelves;
        types.clear();
        for &(number, field) in &parsed.components {
            let under = inherited.iter().find(|part| part.number == number);
            let value = laid_over(self.text, field.value, under, &self.scope);
            let shelf = shelves[number]
                .get_or_insert_with(|| component_codec(self.registry, number).shelf());
            shelf
                .parse(&value.text)
                .map_err(|error| value.blame(&error, field.key.of(self.text), &self.scope))?;
            types.push(number);
        }
        for Part { number, value, .. } in inherited {
            if !types.contains(number) {
                shelves[*number]
                    .get_or_insert_with(|| component_codec(self.registry, *number).shelf())
                    .copy(&**value);
                types.push(*number);
            }
        }
        let shape = self.shape_numbers.get(types).copied().unwrap_or_else(|| {
            self.shape_numbers.insert(types.clone(), self.staged.shapes.len());
            self.staged.shapes.push(types.clone());
            self.staged.shapes.len() - 1
        });
        let staged = &mut self.staged.entities[place];
        (staged.shape, staged.inactive) = (shape, inactive);
        Ok(())
    }
}

/// The text of a value over its prefab's, with the scope made ready to read it.
fn laid_over<'t>(
    text: &'t str,
    value: Slice,
    under: Option<&Part>,
    scope: &ReadScope,
) -> ValueText<'t> {
    scope.with(|reading| {
        (reading.unknown, reading.has_read_id) = (None, false);
        if let Some(under) = under {
            reading.pinned = under.pinned.clone();
        }
    });
    ValueText::new(text, value, under.map(|part| &*part.text))
}

fn component_codec(registry: &Registry, number: TypeNumber) -> &dyn ComponentCodec {
    match &registry.types[number].codec {
        Codec::Component(codec) => &**codec,
        Codec::Resource(_) => unreachable!("`parse_fields` lets no resource through"),
    }
}

/// Orders `0..len` so that each comes after its base, or gives the members of a cycle.
fn bases_first(
    len: usize,
    base_of: impl Fn(usize) -> Option<usize>,
) -> Result<Vec<usize>, Vec<usize>> {
    let (mut order, mut reached_from) = (Vec::new(), vec![None; len]);
    for first in 0..len {
        let (start, mut next) = (order.len(), Some(first));
        while let Some(member) = next {
            match reached_from[member] {
                Some(from) if from == first => {
                    return Err(order[start..]
                        .iter()
                        .copied()
                        .skip_while(|&other| other != member)
                        .collect());
                }
                Some(_) => break,
                None => reached_from[member] = Some(first),
            }
            order.push(member);
            next = base_of(member);
        }
        order[start..].reverse();
    }
    Ok(order)
}
