//! Refuses a small file that its prefabs would make too large for memory.
//!
//! Each use of a prefab counts as the text of that prefab's values. The uses are counted before any
//! of them is read, so that a refusal is quick.

use super::{Stager, prefabs};
use crate::files::MAX_BYTES;
use crate::files::error::{Fault, shortened};
use crate::files::prefab::Prefab;
use crate::files::registry::TypeNumber;
use crate::files::scan::{Slice, string};
use crate::files::value::has_named_fields;
use crate::hash::Map;

/// The length of the text of each of a prefab's values.
type Lengths = Map<TypeNumber, usize>;

fn lengths_of(prefab: &Prefab) -> impl Iterator<Item = (TypeNumber, usize)> {
    prefab.parts.iter().map(|part| (part.number, part.text.len()))
}

impl Stager<'_> {
    /// Counts what this file's prefabs inherit. They have not been read, so where one overrides
    /// named fields, the longer of the two values stands for their merged text.
    ///
    /// `order` has each prefab after its base, and `base_of` finds a base that is in this file.
    pub(super) fn count_uses_by_prefabs(
        &mut self,
        order: &[usize],
        base_of: impl Fn(usize) -> Option<usize>,
    ) -> Result<(), Fault> {
        let text = self.text;
        let outline = self.outline;
        let mut all = vec![Lengths::default(); outline.prefabs.len()];
        for &place in order {
            let record = &outline.prefabs[place].1;
            let mut lengths = Lengths::default();
            if let Some(name) = outline.value_of(record, "prefab", text) {
                match base_of(place) {
                    Some(base) => lengths.clone_from(&all[base]),
                    None => lengths.extend(self.prefab_at(name).into_iter().flat_map(lengths_of)),
                }
                self.count_use(name, lengths.values().sum())?;
            }
            for field in &outline.fields[record.fields.clone()] {
                let Some(&number) = self.registry.by_name.get(field.key.of(text)) else { continue };
                let own = field.value.of(text);
                let length = lengths.entry(number).or_default();
                if own.len() > *length || !has_named_fields(own) {
                    *length = own.len();
                }
            }
            all[place] = lengths;
        }
        Ok(())
    }

    /// Counts what the entities inherit, once the prefabs have been read.
    pub(super) fn count_uses_by_entities(&mut self) -> Result<(), Fault> {
        let outline = self.outline;
        for record in &outline.entities {
            if let Some(name) = outline.value_of(record, "prefab", self.text)
                && let Some(prefab) = self.prefab_at(name)
            {
                self.count_use(name, lengths_of(prefab).map(|(_, length)| length).sum())?;
            }
        }
        Ok(())
    }

    /// A bad name is reported later, when its record is read.
    fn prefab_at(&self, name: Slice) -> Option<&Prefab> {
        prefabs::named(&string(self.text, name).ok()?, &self.staged.prefabs, self.world)
    }

    fn count_use(&mut self, name: Slice, length: usize) -> Result<(), Fault> {
        self.inherited_bytes = self.inherited_bytes.saturating_add(length);
        if self.inherited_bytes <= MAX_BYTES {
            return Ok(());
        }
        Err(Fault::new(
            name.at(),
            format_args!(
                "by here, the copies of prefabs in this file pass the limit of 512 MiB, and each \
                 use of {} copies {length} bytes; keep large data once, in a resource or an asset",
                shortened(name.of(self.text))
            ),
        ))
    }
}
