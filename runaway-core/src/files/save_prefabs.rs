//! Writes the prefabs of a save.
//!
//! Each is written whole, without the prefabs that it was made from, since those may have been
//! replaced. Its descendants are one flat list, so that its depth does not add to that of brackets.

use std::fmt::Write;
use std::sync::Arc;

use super::ids::WriteScope;
use super::prefab::{Member, Prefab};
use super::save::{check_outline, close_record, write_field, write_section};
use crate::entity::Entity;
use crate::sort;
use crate::world::World;

impl World {
    pub(super) fn write_prefabs(
        &self,
        scope: &WriteScope,
        text: &mut String,
    ) -> Result<(), String> {
        let mut prefabs: Vec<_> = self.extension.files().prefabs.iter().collect();
        sort::sort_by_key(&mut prefabs, |(name, _)| *name);
        write_section(text, "prefabs: {", "}", |text| {
            for (name, prefab) in prefabs {
                let name = quoted(name);
                _ = write!(text, "        {name}: (");
                self.write_prefab(prefab, scope, text)
                    .map_err(|problem| format!("prefab {name}: {problem}"))?;
                close_record(text);
            }
            Ok(())
        })
    }

    fn write_prefab(
        &self,
        prefab: &Prefab,
        scope: &WriteScope,
        text: &mut String,
    ) -> Result<(), String> {
        let ids = ids_in_save(prefab);
        scope.with(|writing| writing.set_member_ids(&ids));
        self.write_member(&prefab.root, 0, &ids, text)?;
        if !prefab.descendants.is_empty() {
            *text += "children: ";
            let start = text.len();
            *text += "[\n";
            for (member, number) in prefab.descendants.iter().zip(1..) {
                *text += "            (";
                self.write_member(member, number, &ids, text)?;
                close_record(text);
            }
            *text += "        ]";
            check_outline(&text[start..])
                .map_err(|problem| format!("its children could not be loaded again: {problem}"))?;
        }
        scope.with(|writing| writing.set_member_ids(&[]));
        Ok(())
    }

    fn write_member(
        &self,
        member: &Member,
        number: usize,
        ids: &[Option<Arc<str>>],
        text: &mut String,
    ) -> Result<(), String> {
        if let Some(id) = &ids[number] {
            _ = write!(text, "id: {}, ", quoted(id));
        }
        if let Some(parent @ 1..) = member.parent {
            let id = ids[parent].as_ref().expect("each parent has been given an id");
            _ = write!(text, "parent: {}, ", quoted(id));
        }
        if member.inactive {
            *text += "active: false, ";
        }
        let types = &self.registry().types;
        let mut parts: Vec<_> = member.parts.iter().collect();
        parts.retain(|part| !types[part.number].info.is_transient);
        sort::sort_by_key(&mut parts, |part| &types[part.number].name);
        for part in parts {
            write_field(text, &types[part.number].name, |text| {
                match part.read_again(Entity::stand_in) {
                    Some(value) => value.map_err(|error| error.code)?.write(text),
                    None => part.value.write(text),
                }
            })?;
        }
        Ok(())
    }
}

/// Each member's id. One that has none is given one if anything refers to it.
fn ids_in_save(prefab: &Prefab) -> Vec<Option<Arc<str>>> {
    let mut ids: Vec<_> = prefab.members().map(|member| member.id.clone()).collect();
    for member in prefab.members() {
        let parent = member.parent.filter(|&parent| parent != 0);
        for number in member.parts.iter().flat_map(|part| part.members_referred_to()).chain(parent)
        {
            ids[number].get_or_insert_with(|| {
                let mut id = format!("#{number}");
                while prefab.numbers.contains_key(&*id) {
                    id.push('#');
                }
                id.into()
            });
        }
    }
    ids
}

fn quoted(name: &str) -> String {
    ron::to_string(name).expect("any string can be written")
}
