//! Refuses a small file that its prefabs would make too large for memory.
//!
//! Each use of a prefab counts as the text of that prefab's values, and something more for each
//! descendant. The uses are counted before any of them is copied, so that a refusal is quick.

use std::slice;

use super::Stager;
use super::library::Library;
use super::order::Defined;
use crate::files::MAX_BYTES;
use crate::files::error::{Fault, shortened};
use crate::files::outline::Record;
use crate::files::prefab::{Member, Prefab};
use crate::files::registry::TypeNumber;
use crate::files::scan::{Slice, string};
use crate::files::value::has_named_fields;
use crate::hash::Map;

/// The most entities that one prefab may have, its root included.
const MAX_MEMBERS: usize = 100_000;

/// What a descendant counts as beyond its text, and so does each of its components.
const OVERHEAD: usize = 64;

/// The size of a prefab that has not been read. Where it overrides named fields, the longer of the
/// two values stands for their merged text.
#[derive(Clone, Default)]
struct Size {
    /// The length of the text of each of the root's values.
    root: Map<TypeNumber, usize>,
    descendants: usize,
    descendant_bytes: usize,
}

impl Size {
    fn of(prefab: &Prefab) -> Size {
        Size {
            root: prefab.root.parts.iter().map(|part| (part.number, part.text.len())).collect(),
            descendants: prefab.descendants.len(),
            descendant_bytes: bytes_of_descendants(prefab),
        }
    }

    fn bytes(&self) -> usize {
        self.root.values().sum::<usize>().saturating_add(self.descendant_bytes)
    }

    fn add_bytes(&mut self, bytes: usize) {
        self.descendant_bytes = self.descendant_bytes.saturating_add(bytes);
    }
}

fn bytes_of_values(member: &Member) -> usize {
    member.parts.iter().map(|part| part.text.len()).sum()
}

fn bytes_of_descendants(prefab: &Prefab) -> usize {
    let bytes_of = |member: &Member| {
        let id = member.id.as_deref().unwrap_or_default();
        OVERHEAD * (1 + member.parts.len()) + id.len() + bytes_of_values(member)
    };
    prefab.descendants.iter().map(bytes_of).fold(0, usize::saturating_add)
}

impl Stager<'_> {
    /// Counts what this file's prefabs take from others. `order` has each after those that it uses.
    pub(super) fn count_uses_by_prefabs(
        &mut self,
        order: &[usize],
        defined: &Defined,
        library: &Library,
    ) -> Result<(), Fault> {
        let outline = self.outline;
        let mut sizes = vec![Size::default(); outline.prefabs.len()];
        for &place in order {
            let (prefab_name, root) = &outline.prefabs[place];
            for (record, depth) in outline.with_children(slice::from_ref(root)) {
                let id_len = if depth == 0 { 0 } else { self.length_of_id(record) };
                let mut size = Size::default();
                if let Some(name) = record.prefab {
                    size = match string(self.text, name).ok().and_then(|name| defined.get(&name)) {
                        Some(&own) => sizes[own].clone(),
                        None => library.named(name).map(Size::of).unwrap_or_default(),
                    };
                    size.add_bytes(size.descendants.saturating_mul(id_len));
                    self.inherited_bytes =
                        self.with_use(self.inherited_bytes, name, size.bytes())?;
                }
                self.add_own_values(record, &mut size);
                let whole = &mut sizes[place];
                if depth == 0 {
                    *whole = size;
                    continue;
                }
                whole.descendants += 1 + size.descendants;
                whole.add_bytes(OVERHEAD * (1 + size.root.len()) + id_len);
                whole.add_bytes(size.bytes());
                if whole.descendants >= MAX_MEMBERS {
                    return Err(self.too_many_members(*prefab_name, record, 1 + size.descendants));
                }
            }
        }
        Ok(())
    }

    fn add_own_values(&self, record: &Record, size: &mut Size) {
        for field in &self.outline.fields[record.fields.clone()] {
            let Some(&number) = self.registry.by_name.get(field.key.of(self.text)) else {
                continue;
            };
            let own = field.value.of(self.text);
            let length = size.root.entry(number).or_default();
            if own.len() > *length || !has_named_fields(own) {
                *length = own.len();
            }
        }
        for (_, record) in self.outline.overrides_of(record) {
            for field in &self.outline.fields[record.fields.clone()] {
                size.add_bytes(OVERHEAD + field.value.of(self.text).len());
            }
        }
    }

    /// Counts what the entities take from prefabs. Before the prefabs' values have been read, that
    /// is only their descendants.
    pub(super) fn count_uses_by_entities(&self, library: &Library) -> Result<(), Fault> {
        let mut total = self.inherited_bytes;
        for (record, _) in self.outline.with_children(&self.outline.entities) {
            if let Some(name) = record.prefab
                && let Some(prefab) = library.named(name)
            {
                let paths = prefab.descendants.len().saturating_mul(self.length_of_id(record));
                let bytes =
                    bytes_of_values(&prefab.root).saturating_add(bytes_of_descendants(prefab));
                total = self.with_use(total, name, bytes.saturating_add(paths))?;
            }
        }
        Ok(())
    }

    /// A record's id becomes a part of the id of each descendant that it gets from a prefab.
    fn length_of_id(&self, record: &Record) -> usize {
        self.outline.value_of(record, "id", self.text).map_or(0, |id| id.of(self.text).len())
    }

    /// Adds one use of a prefab to a total.
    fn with_use(&self, total: usize, name: Slice, bytes: usize) -> Result<usize, Fault> {
        let total = total.saturating_add(bytes);
        if total <= MAX_BYTES {
            return Ok(total);
        }
        Err(Fault::new(
            name.at(),
            format_args!(
                "by here, the copies of prefabs in this file pass the limit of 512 MiB, and each \
                 use of {} copies at least {bytes} bytes; keep large data once, in a resource or \
                 an asset, and spawn crowds from code",
                shortened(name.of(self.text))
            ),
        ))
    }

    #[cold]
    fn too_many_members(&self, prefab: Slice, child: &Record, members: usize) -> Fault {
        Fault::new(
            child.at,
            format_args!(
                "by here, the prefab {} passes the limit of 100,000 entities, and this child adds \
                 {members}; prefabs inside prefabs multiply, so nest fewer, or spawn them from code",
                shortened(prefab.of(self.text))
            ),
        )
    }
}
