//! The block `exact` at the end of a save: all that decides how a world goes on, beyond its entities
//! and their values.
//!
//! A save has it only if a new world that loaded the rest would differ from the saved one.

mod numbering;
mod runs;
mod storage;
mod systems;

use std::fmt::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) use self::numbering::Numbering;
use self::numbering::SavedNumbering;
use self::storage::SavedStorage;
pub(super) use self::storage::Storage;
use self::systems::SavedSystems;
pub(super) use self::systems::Systems;
use super::codec::parse;
use super::error::{Fault, shortened};
use super::ids::{ReadScope, Reading, WriteScope};
use super::outline::Outline;
use super::roll::Roll;
use super::scan::{Scanner, Slice};
use crate::world::World;

/// The number stands for a kind of storage. A release reads its own, and passes over any other.
const STORAGE: &str = "storage_1";
const ANY_STORAGE: &str = "storage_";

/// The block's text, if the world needs one. The entities must have been written in `scope`.
pub(super) fn write(
    world: &World,
    roll: &Roll,
    scope: &WriteScope,
) -> Result<Option<String>, String> {
    // These come first, since their values may refer to more dead entities.
    let systems = systems::write(world, roll)?;
    let systems = if systems.is_empty() { String::new() } else { field("systems", &systems, 1)? };
    let numbering = SavedNumbering::of(world, roll, &scope.with(|writing| writing.dead.renamed()));
    if systems.is_empty() && numbering.is_plain(roll) && storage::is_plain(world, roll) {
        return Ok(None);
    }
    let ids = field("ids", &numbering, 1)?;
    let storage = field(STORAGE, &SavedStorage::of(world, roll), 2)?;
    Ok(Some(format!("    exact: (\n{ids}{systems}{storage}    ),\n")))
}

/// Writes a value whose outer `levels` of brackets have a line for each item.
fn field(key: &str, value: &impl Serialize, levels: usize) -> Result<String, String> {
    let style = ron::ser::PrettyConfig::new().depth_limit(levels).new_line("\n");
    let value = super::ron_options().to_string_pretty(value, style).map_err(|it| it.to_string())?;
    let mut text = String::new();
    for line in format!("{key}: {value},").lines() {
        _ = writeln!(text, "        {line}");
    }
    Ok(text)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A block that has been checked against its file.
pub(super) struct Exact {
    pub numbering: Numbering,
    pub storage: Option<Storage>,
    systems: Option<Slice>,
}

impl Exact {
    /// `None` if the file has no such block.
    pub fn read(text: &str, outline: &Outline) -> Result<Option<Exact>, Fault> {
        let Some(block) = outline.exact else { return Ok(None) };
        let mut fields = Vec::new();
        Scanner::new(text, block.at(), 1).fields("`exact`", &mut fields)?;
        let [mut ids, mut systems, mut storage] = [None; 3];
        for field in fields {
            let name = field.key.of(text);
            let slot = match name {
                "ids" => &mut ids,
                "systems" => &mut systems,
                STORAGE => &mut storage,
                _ if name.starts_with(ANY_STORAGE) => continue,
                _ => return Err(damaged(field.key, format!("unknown key `{}`", shortened(name)))),
            };
            if slot.replace(field.value).is_some() {
                return Err(damaged(field.key, format!("it has `{name}` twice")));
            }
        }
        let ids = ids.ok_or_else(|| damaged(block, "it has no `ids`".into()))?;
        let numbering =
            read_field(text, ids, |saved: SavedNumbering| saved.read(outline.entities.len()))?;
        let read_storage = |saved: SavedStorage| saved.read(&numbering.live, text.len());
        let storage = storage.map(|slice| read_field(text, slice, read_storage)).transpose()?;
        Ok(Some(Exact { numbering, storage, systems }))
    }

    /// Reads the state of the saved systems, for those of this world.
    pub fn systems_for(&self, world: &World, text: &str) -> Result<Systems, Fault> {
        let Some(slice) = self.systems else { return Ok(Systems::default()) };
        let Numbering { live, dead, .. } = &self.numbering;
        let reading = Reading { by_place: live.clone(), dead: dead.clone(), ..Reading::default() };
        let _scope = ReadScope::enter(reading);
        let saved = read_field(text, slice, |saved: SavedSystems| Ok(saved))?;
        Systems::read(saved, world, live).map_err(|problem| Fault::new(slice.at(), problem))
    }
}

fn read_field<S: DeserializeOwned, T>(
    text: &str,
    slice: Slice,
    check: impl FnOnce(S) -> Result<T, String>,
) -> Result<T, Fault> {
    let saved = parse(slice.of(text)).map_err(|error| error.code.to_string());
    saved.and_then(check).map_err(|problem| damaged(slice, problem))
}

#[cold]
fn damaged(slice: Slice, mut problem: String) -> Fault {
    problem.truncate(problem.floor_char_boundary(300));
    Fault::new(
        slice.at(),
        format_args!(
            "`exact` is damaged, or does not fit this file: {problem}; open the file with `load`, or \
             remove `exact` and write `format: 1`"
        ),
    )
}
