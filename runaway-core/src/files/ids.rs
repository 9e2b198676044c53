//! Reads and writes an [`Entity`] as the id that it has in a file.
//!
//! Serde passes no context down, so the map of ids is lent to the thread for the length of a load
//! or a save. That way an `Entity` works at any depth, in map keys and in untagged enums too.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::dead::DeadNames;
use super::entity_text;
use super::roll::Roll;
use crate::abilities::HAS_DEBUG_TOOLS;
use crate::entity::Entity;
use crate::hash::Map;

/// How the id of a dead entity starts. What follows only tells one from another.
pub(super) const DEAD: &str = "dead:";

/// How a *pin* starts: a number that stands for an entity in the text that a prefab keeps. That
/// text outlives its file, so it cannot use the file's ids, which a later file might use too.
const PIN: &str = "dead:pin ";

/// The id that stands for the pinned entity of this number.
pub(super) fn pin(number: usize) -> String {
    format!("{PIN}{number}")
}

/// In a prefab, this comes before an id of the file that one of the prefab's own would hide.
pub(super) const OF_FILE: char = '/';

#[derive(Default)]
pub(super) struct Reading {
    pub ids: Map<Box<str>, Entity>,
    /// The entities that the ids `"1"`, `"2"` and so on stand for, in the block `exact`.
    pub by_place: Vec<Entity>,
    /// The ids that dead entities get in place of their names.
    pub dead: Map<Entity, Entity>,
    /// What pins stand for in the prefab's text that the current value is laid over.
    pub pinned: Arc<[Entity]>,
    /// While a prefab is read, the number of each of its members that has an id.
    pub members: Option<Map<Arc<str>, usize>>,
    /// The ids and pins that have been read in a prefab, since this was last cleared.
    pub met: Map<Box<str>, Entity>,
    /// The last id that was not found. Finding the nearest known id is slow, so that waits until
    /// the error is sure to be reported.
    pub unknown: Option<String>,
}

impl Reading {
    fn entity_of(&mut self, id: &str) -> Option<Entity> {
        let pin = id.strip_prefix(PIN).and_then(|number| number.parse::<usize>().ok());
        let inherited = pin.and_then(|number| self.pinned.get(number).copied());
        let of_file = |id| self.ids.get(id).copied();
        let Some(members) = &self.members else { return inherited.or_else(|| of_file(id)) };
        let entity = inherited
            .or_else(|| members.get(id).map(|&member| Entity::stand_in(member)))
            .or_else(|| of_file(id))
            .or_else(|| of_file(id.strip_prefix(OF_FILE)?))?;
        self.met.insert(id.into(), entity);
        Some(entity)
    }

    /// The id that a dead entity gets in place of its name. A prefab's value that is read again
    /// finds that in `ids`.
    fn dead_of(&mut self, id: &str, name: Entity) -> Option<Entity> {
        let entity = *self.dead.get(&name).or_else(|| self.ids.get(id))?;
        if self.members.is_some() {
            self.met.insert(id.into(), entity);
        }
        Some(entity)
    }

    pub fn known_ids(&self) -> impl Iterator<Item = &str> + Clone {
        let members = self.members.iter().flat_map(|members| members.keys()).map(|id| &**id);
        members.chain(self.ids.keys().map(|id| &**id))
    }
}

/// What a save does with a live entity.
#[derive(Clone, Copy)]
pub(super) enum Written {
    LeftOut,
    InFile { place: u32, is_referred_to: bool },
}

#[derive(Default)]
pub(super) struct Writing {
    /// By index, every live entity that is not `NotSaved`.
    pub entities: Vec<(Entity, Written)>,
    /// If set, every entity is written as a pin, and listed here.
    pinned: Option<Vec<Entity>>,
    /// If set, every entity is written as a number: its place here from 1, or else 0.
    hashed: Option<Rc<Roll>>,
    /// If set, every entity is written and read as the id that it has in its world.
    keeps_ids: bool,
    pub dead: DeadNames,
    /// The entities of the file, by their places.
    pub listed: Vec<Entity>,
    is_reading_back: bool,
    /// The id of each member of the prefab that is being written, if it has one.
    member_ids: Vec<Option<Arc<str>>>,
    /// The reverse of `member_ids`.
    members: Map<Arc<str>, usize>,
}

impl Writing {
    pub fn set_member_ids(&mut self, ids: &[Option<Arc<str>>]) {
        self.member_ids = ids.to_vec();
        self.members = ids.iter().zip(0..).filter_map(|(id, n)| Some((id.clone()?, n))).collect();
    }

    /// How the entity with this number is referred to from what is being written.
    fn id_in_file(&self, number: u32) -> String {
        let id = number.to_string();
        if self.members.contains_key(&*id) { format!("{OF_FILE}{id}") } else { id }
    }

    /// The id of a live entity, which is then written with it.
    pub fn refer_to(&mut self, entity: Entity) -> Option<Result<u32, String>> {
        let (_, written) =
            self.entities.get_mut(entity.slot()).filter(|(live, _)| *live == entity)?;
        Some(match written {
            Written::InFile { place, is_referred_to } => {
                *is_referred_to = true;
                Ok(*place + 1)
            }
            Written::LeftOut => {
                Err(format!("it refers to entity {entity}, which is not in the level"))
            }
        })
    }

    /// The entity that has been written as this id.
    fn written_as(&self, id: &str) -> Option<Entity> {
        if HAS_DEBUG_TOOLS && self.keeps_ids {
            return entity_text::parse(id);
        }
        if let Some(&member) = self.members.get(id) {
            return Some(Entity::stand_in(member));
        }
        match id.strip_prefix(DEAD) {
            Some("") => Some(Entity::DEAD),
            Some(name) => self.dead.entity_named(Entity::from_never_alive_name(name)?),
            None => numbered(&self.listed, id.trim_start_matches(OF_FILE)).copied(),
        }
    }
}

/// The entity of an id that a save has made up.
fn numbered<'e>(entities: &'e [Entity], id: &str) -> Option<&'e Entity> {
    entities.get(id.parse::<usize>().ok()?.checked_sub(1)?)
}

thread_local! {
    static READING: RefCell<Option<Reading>> = const { RefCell::new(None) };
    static WRITING: RefCell<Option<Writing>> = const { RefCell::new(None) };
}

macro_rules! scope {
    ($Scope:ident, $State:ident, $SLOT:ident) => {
        /// Lends the state to this thread, and puts back what was there, even after a panic.
        pub(super) struct $Scope(Option<$State>);

        impl $Scope {
            pub fn enter(state: $State) -> $Scope {
                $Scope($SLOT.replace(Some(state)))
            }

            /// `work` must not read or write an `Entity`.
            pub fn with<R>(&self, work: impl FnOnce(&mut $State) -> R) -> R {
                $SLOT.with_borrow_mut(|state| work(state.as_mut().expect("the scope is open")))
            }
        }

        impl Drop for $Scope {
            fn drop(&mut self) {
                $SLOT.set(self.0.take());
            }
        }
    };
}

scope!(ReadScope, Reading, READING);
scope!(WriteScope, Writing, WRITING);

/// Runs `read` so that each id stands for the entity that the current save has written under it.
/// Outside a save, it just runs `read`.
pub(super) fn reading_back<R>(read: impl FnOnce() -> R) -> R {
    let set = |is_reading_back| {
        WRITING.with_borrow_mut(|writing| {
            if let Some(writing) = writing {
                writing.is_reading_back = is_reading_back;
            }
        });
    };
    set(true);
    let value = read();
    set(false);
    value
}

/// Runs `write` with entities written as pins, and returns those entities.
pub(super) fn pinning<R>(write: impl FnOnce() -> R) -> (R, Vec<Entity>) {
    let scope = WriteScope::enter(Writing { pinned: Some(Vec::new()), ..Writing::default() });
    let written = write();
    let pinned = scope.with(|writing| writing.pinned.take()).unwrap_or_default();
    (written, pinned)
}

/// Runs `hash` with entities written as their places in `roll`.
pub(super) fn hashing<R>(roll: &Rc<Roll>, hash: impl FnOnce() -> R) -> R {
    let _scope = WriteScope::enter(Writing { hashed: Some(Rc::clone(roll)), ..Writing::default() });
    hash()
}

/// Runs `work` with entities written, and read back, as the ids that they have in their world.
pub(super) fn keeping_ids<R>(work: impl FnOnce() -> R) -> R {
    let _scope = WriteScope::enter(Writing { keeps_ids: true, ..Writing::default() });
    work()
}

/// Runs `write` without giving any dead entity a new name, and returns those that would have got one.
pub(super) fn holding_back_names<R>(write: impl FnOnce() -> R) -> (R, Vec<Entity>) {
    let swap = |list| {
        WRITING.with_borrow_mut(|it| std::mem::replace(&mut it.as_mut()?.dead.held_back, list))
    };
    let outer = swap(Some(Vec::new()));
    let written = write();
    (written, swap(outer).unwrap_or_default())
}

pub(super) fn are_names_held_back() -> bool {
    WRITING.with_borrow(|writing| writing.as_ref().is_some_and(|it| it.dead.held_back.is_some()))
}

const NO_SCOPE: &str = "an `Entity` means nothing outside its world; only `World::save` and `World::load` can write and read one";

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = WRITING.with_borrow(|writing| {
            Some(writing.as_ref()?.hashed.as_ref()?.place(*self).map_or(0, |place| place + 1))
        });
        if let Some(number) = number {
            return serializer.serialize_u32(number);
        }
        let id = WRITING.with_borrow_mut(|writing| {
            let writing = writing.as_mut().ok_or(NO_SCOPE)?;
            if HAS_DEBUG_TOOLS && writing.keeps_ids {
                return Ok(entity_text::marked(*self));
            }
            if let Some(pinned) = &mut writing.pinned {
                pinned.push(*self);
                return Ok(pin(pinned.len() - 1));
            }
            if *self == Entity::DEAD {
                return Ok(DEAD.to_owned());
            }
            if let Some(member) = self.stands_for() {
                let id = writing.member_ids.get(member).and_then(Option::as_deref);
                return Ok(id.ok_or(NO_SCOPE)?.to_owned());
            }
            match writing.refer_to(*self) {
                Some(number) => number.map(|number| writing.id_in_file(number)),
                None => {
                    let name = writing.dead.name(*self).map(Entity::never_alive_name);
                    Ok(format!("{DEAD}{}", name.unwrap_or_default()))
                }
            }
        });
        serializer.serialize_str(&id.map_err(<S::Error as ser::Error>::custom::<String>)?)
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Entity, D::Error> {
        deserializer.deserialize_str(IdVisitor)
    }
}

struct IdVisitor;

impl Visitor<'_> for IdVisitor {
    type Value = Entity;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the id of an entity, in double quotes")
    }

    fn visit_str<E: de::Error>(self, id: &str) -> Result<Entity, E> {
        let read_back = WRITING.with_borrow(|writing| {
            Some(writing.as_ref().filter(|writing| writing.is_reading_back)?.written_as(id))
        });
        if let Some(entity) = read_back {
            let keeps_ids = HAS_DEBUG_TOOLS
                && WRITING.with_borrow(|writing| writing.as_ref().is_some_and(|it| it.keeps_ids));
            let problem =
                if keeps_ids { "expected an entity, such as `3v1`" } else { "unknown id" };
            return entity.ok_or_else(|| E::custom(problem));
        }
        let dead = |name: &str| {
            if name.is_empty() { Some(Entity::DEAD) } else { Entity::from_never_alive_name(name) }
        };
        if let Some(entity) = id.strip_prefix(DEAD).and_then(dead) {
            let own_id = READING.with_borrow_mut(|reading| reading.as_mut()?.dead_of(id, entity));
            return Ok(own_id.unwrap_or(entity));
        }
        READING.with_borrow_mut(|reading| {
            let reading = reading.as_mut().ok_or_else(|| E::custom(NO_SCOPE))?;
            let by_place = numbered(&reading.by_place, id).copied();
            let Some(entity) = by_place.or_else(|| reading.entity_of(id)) else {
                reading.unknown = Some(id.into());
                return Err(E::custom(format_args!(
                    "unknown id `{}`",
                    super::error::shortened(id)
                )));
            };
            Ok(entity)
        })
    }
}
