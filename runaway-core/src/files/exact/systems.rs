//! What a saved world's systems held: clocks, registered structs, what `changed` had seen, and unread
//! events.
//!
//! Users' values are kept as strings here, since their types depend on the world that reads them.

use std::any::Any;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::is_default;
use super::runs::{read_places, write_numbers};
use crate::entity::Entity;
use crate::files::codec::{ComponentCodec, Parsed};
use crate::files::error::shortened;
use crate::files::registry::{Codec, Registry};
use crate::files::roll::Roll;
use crate::files::save::check_outline;
use crate::files::system_codec::StagedStruct;
use crate::function::Memory;
use crate::kind::TypeIndex;
use crate::schedule::{SavedClock, SystemId};
use crate::tracking::{Inbox, Sent};
use crate::world::World;

/// By path. A system that is as it was when it was added is left out.
pub(super) type SavedSystems = BTreeMap<String, SavedSystem>;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedSystem {
    #[serde(skip_serializing_if = "is_default")]
    clock: SavedClock,
    #[serde(skip_serializing_if = "is_default")]
    state: Option<String>,
    /// By the name of the component.
    #[serde(skip_serializing_if = "is_default")]
    seen: BTreeMap<String, SavedSeen>,
    /// By the name of the event.
    #[serde(skip_serializing_if = "is_default")]
    unread: BTreeMap<String, SavedInbox>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedSeen {
    /// The places of the entities that still have the value that was seen.
    unchanged: String,
    #[serde(skip_serializing_if = "is_default")]
    earlier: Vec<(Entity, String)>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedInbox {
    /// Each with its target.
    events: Vec<(Option<Entity>, String)>,
    #[serde(skip_serializing_if = "is_default")]
    missed: u32,
}

pub(super) fn write(world: &World, roll: &Roll) -> Result<SavedSystems, String> {
    let mut systems = SavedSystems::new();
    for (path, id) in world.schedule.paths() {
        let saved = write_system(world, roll, id).map_err(|it| format!("system `{path}`: {it}"))?;
        if saved != SavedSystem::default() {
            systems.insert(path, saved);
        }
    }
    Ok(systems)
}

fn write_system(world: &World, roll: &Roll, id: SystemId) -> Result<SavedSystem, String> {
    let node = &world.schedule[id.index];
    let registry = world.registry();
    let mut saved = SavedSystem { clock: node.saved_clock(), ..SavedSystem::default() };
    if let Some(codec) = node.state_type.and_then(|ty| registry.systems.get(&ty)) {
        saved.state = Some(value_text("its struct", |text| codec.write(world, id, text))?);
    }
    let Some(memory) = &node.memory else { return Ok(saved) };
    for (name, codec, ty) in watched_types(registry, memory) {
        let seen = write_seen(world, roll, memory, (name, codec, ty))?;
        if seen != SavedSeen::default() {
            saved.seen.insert(name.into(), seen);
        }
    }
    for inbox in memory.inboxes.iter().filter(|inbox| !inbox.events.is_empty()) {
        let Some(known) = registry.events.get(&inbox.ty) else { continue };
        let write = |Sent { target, event }: &Sent| {
            Ok((*target, value_text(&known.name, |text| known.codec.write(&**event, text))?))
        };
        let events = inbox.events.iter().map(write).collect::<Result<_, String>>()?;
        let missed = inbox.missed.try_into().unwrap_or(u32::MAX);
        saved.unread.insert(known.name.clone(), SavedInbox { events, missed });
    }
    Ok(saved)
}

type Watched<'r> = (&'r str, &'r dyn ComponentCodec, TypeIndex);

/// The saved types that a function has in its option `changed`.
fn watched_types<'r>(registry: &'r Registry, memory: &Memory) -> Vec<Watched<'r>> {
    let Some(changes) = &memory.changes else { return Vec::new() };
    let saved = registry.by_saved_name().into_iter().filter(|known| !known.info.is_transient);
    let watched = saved.filter(|known| changes.watch(known.ty).is_some());
    watched
        .filter_map(|known| match &known.codec {
            Codec::Component(codec) => Some((known.name.as_str(), &**codec, known.ty)),
            Codec::Resource(_) => None,
        })
        .collect()
}

fn write_seen(
    world: &World,
    roll: &Roll,
    memory: &Memory,
    (name, codec, ty): Watched,
) -> Result<SavedSeen, String> {
    let watch = memory.changes.as_ref().and_then(|it| it.watch(ty)).expect("the type is watched");
    let mut unchanged = Vec::new();
    let mut earlier = Vec::new();
    for (&entity, place) in roll.entities.iter().zip(0..) {
        let Some(value) = watch.seen_value(entity) else { continue };
        if watch.differs(&world.store, entity) {
            earlier.push((entity, value_text(name, |text| codec.write_value(value, text))?));
        } else {
            unchanged.push(place);
        }
    }
    Ok(SavedSeen { unchanged: write_numbers(unchanged), earlier })
}

fn value_text(
    what: &str,
    write: impl FnOnce(&mut String) -> ron::Result<()>,
) -> Result<String, String> {
    let mut text = String::new();
    let written = write(&mut text).map_err(|error| error.to_string());
    written
        .and_then(|()| check_outline(&text))
        .map_err(|it| format!("cannot write {what}: {it}"))?;
    Ok(text)
}

fn parse_value<T>(
    what: &str,
    text: &str,
    parse: impl FnOnce(&str) -> Parsed<T>,
) -> Result<T, String> {
    let parsed = check_outline(text).and_then(|()| parse(text).map_err(|it| it.code.to_string()));
    parsed.map_err(|problem| format!("bad value for {what}: {problem}"))
}

/// The saved state of a world's systems, ready to go into them.
#[derive(Default)]
pub(in crate::files) struct Systems {
    clocks: Vec<(SystemId, SavedClock)>,
    structs: Vec<(SystemId, Box<dyn StagedStruct>)>,
    seen: Vec<Seen>,
    inboxes: Vec<(SystemId, Inbox)>,
    /// The paths of the saved systems that this world lacks.
    missing: Vec<String>,
}

struct Seen {
    function: SystemId,
    ty: TypeIndex,
    unchanged: Vec<Entity>,
    earlier: Vec<(Entity, Box<dyn Any>)>,
}

impl Systems {
    pub(super) fn read(
        mut saved: SavedSystems,
        world: &World,
        entities: &[Entity],
    ) -> Result<Systems, String> {
        let mut systems = Systems::default();
        for (path, id) in world.schedule.paths() {
            if let Some(system) = saved.remove(&path) {
                let outcome = systems.read_one(system, id, world, entities);
                outcome.map_err(|problem| format!("system `{path}`: {problem}"))?;
            }
        }
        for (path, system) in saved {
            let path = shortened(&path);
            if system.state.is_some() || !system.unread.is_empty() {
                return Err(format!(
                    "the save holds data of the system `{path}`, which this world lacks; add it \
                     before `resume`, or open the save with `load`, which leaves systems out"
                ));
            }
            systems.missing.push(path.into());
        }
        Ok(systems)
    }

    fn read_one(
        &mut self,
        saved: SavedSystem,
        id: SystemId,
        world: &World,
        entities: &[Entity],
    ) -> Result<(), String> {
        let node = &world.schedule[id.index];
        let registry = world.registry();
        saved.clock.check()?;
        self.clocks.push((id, saved.clock));
        if let Some(text) = &saved.state {
            let codec = node.state_type.and_then(|ty| registry.systems.get(&ty));
            let codec = codec.ok_or("the save holds its struct; call `register_system` for it")?;
            self.structs.push((id, parse_value("its struct", text, |text| codec.parse(text))?));
        }
        let memory = node.memory.as_deref();
        let watched = memory.map(|memory| watched_types(registry, memory)).unwrap_or_default();
        for (name, seen) in saved.seen {
            // A function that no longer watches a type has no use for what it has seen.
            let ty = registry.by_name.get(&name).map(|&number| registry.types[number].ty);
            let Some(&(name, codec, ty)) = watched.iter().find(|it| Some(it.2) == ty) else {
                continue;
            };
            let read = |(entity, text): &(Entity, String)| {
                Ok((*entity, parse_value(name, text, |text| codec.parse_value(text))?))
            };
            let earlier = seen.earlier.iter().map(read).collect::<Result<_, String>>()?;
            let unchanged = read_places(&seen.unchanged, entities)?;
            self.seen.push(Seen { function: id, ty, unchanged, earlier });
        }
        for (name, unread) in saved.unread {
            self.inboxes.push((id, read_inbox(&name, unread, memory, registry)?));
        }
        Ok(())
    }

    /// Sets all that hooks may read: the clocks, the structs, and what `changed` has seen. The saved
    /// entities must be in the world.
    pub fn start(&mut self, world: &mut World) {
        for (id, clock) in &self.clocks {
            if let Some(index) = world.schedule.find(*id) {
                world.schedule[index].resume_clock(clock);
            }
        }
        for (id, staged) in &self.structs {
            staged.put(world, *id);
        }
        for Seen { function, ty, unchanged, earlier } in self.seen.drain(..) {
            let Some(index) = world.schedule.find(function) else { continue };
            let changes = world.schedule[index].memory.as_mut().and_then(|it| it.changes.as_mut());
            let Some(watch) = changes.and_then(|changes| changes.watch_mut(ty)) else { continue };
            let places: Vec<_> = unchanged.iter().filter_map(|&it| world.store.place(it)).collect();
            watch.record(&world.store, &places, &mut Vec::new());
            for (entity, value) in earlier {
                if world.store.place(entity).is_some() {
                    watch.set_seen_value(entity, value);
                }
            }
        }
    }

    /// Undoes what hooks have done to the saved structs, and sets the unread events. Call it inside
    /// `hashing`.
    pub fn finish(self, world: &mut World) {
        for (id, staged) in &self.structs {
            if staged.differs_from(world, *id) {
                staged.put(world, *id);
            }
        }
        world.drop_unread_events();
        for (id, saved) in self.inboxes {
            let Some(index) = world.schedule.find(id) else { continue };
            let memory = world.schedule[index].memory.as_mut();
            if let Some(inbox) = memory.and_then(|memory| memory.inbox_mut(saved.ty)) {
                *inbox = saved;
            }
        }
        if let [first, others @ ..] = &self.missing[..] {
            let others = match others.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            world.reporter.warning(format_args!(
                "this world lacks the saved system `{first}`{others}, so the game may go on \
                 differently; add the same systems before `resume`"
            ));
        }
    }
}

fn read_inbox(
    name: &str,
    saved: SavedInbox,
    memory: Option<&Memory>,
    registry: &Registry,
) -> Result<Inbox, String> {
    let name = shortened(name);
    let mut inboxes = memory.iter().flat_map(|memory| &memory.inboxes);
    let found = inboxes.find_map(|inbox| {
        Some((inbox, registry.events.get(&inbox.ty).filter(|known| known.name == name)?))
    });
    let Some((present, known)) = found else {
        return Err(format!(
            "the save holds events `{name}` that it has yet to read; register that type and let the \
             function take `Events<{name}>`, or open the save with `load`, which leaves systems out"
        ));
    };
    let mut inbox = Inbox::new(present.ty, present.name);
    inbox.missed = saved.missed.into();
    for (target, text) in saved.events {
        let event = parse_value(name, &text, |text| known.codec.parse(text))?;
        inbox.post(Sent { target, event });
    }
    Ok(inbox)
}
