//! Keeps a player's changes to the bindings in `Storage`.
//!
//! Only what differs from the defaults is kept, by row and kind of device, so a later version of the game can add
//! actions and defaults. Bindings are texts, so that those of rows and buttons which this version lacks survive.

use std::collections::BTreeMap;

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::binding::Binding;
use super::field::{BindingRow, Field, allowed_dead_zone};
use super::table::BindingTable;
use crate::input::DeviceKind;
use crate::storage::Storage;

const VERSION: u32 = 1;

#[derive(Default, Debug)]
pub(super) struct Stored {
    changes: ChangedBindings,
    is_loaded: bool,
    /// What has changed since the last save: a row on a kind of device, or with none a dead zone.
    unsaved: Vec<(&'static str, Option<DeviceKind>)>,
}

type Rows = BTreeMap<String, Vec<String>>;

#[derive(Default, Debug, Serialize, Deserialize)]
struct ChangedBindings {
    version: Version,
    #[serde(default)]
    keyboard: Rows,
    #[serde(default)]
    pad: Rows,
    #[serde(default)]
    dead_zones: BTreeMap<String, f32>,
}

/// Reading fails for any other version, so `Storage` backs such a text up before it replaces it.
#[derive(Clone, Default, Debug, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Version, String> {
        if number == VERSION {
            return Ok(Version);
        }
        Err(format!(
            "these bindings have version {number}, and this game reads {VERSION}; update the game"
        ))
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> u32 {
        VERSION
    }
}

impl ChangedBindings {
    fn rows(&mut self, kind: DeviceKind) -> &mut Rows {
        if kind == DeviceKind::Pad { &mut self.pad } else { &mut self.keyboard }
    }
}

impl Stored {
    pub fn is_up_to_date(&self) -> bool {
        self.is_loaded && self.unsaved.is_empty()
    }

    pub fn note_row(&mut self, row: &BindingRow, kind: DeviceKind) {
        let texts =
            (!row.is_default_on(kind)).then(|| row.bindings_on(kind).map(text_of).collect());
        if replace(self.changes.rows(kind), row.id, texts) {
            self.unsaved.push((row.id, Some(kind)));
        }
    }

    pub fn note_dead_zone(&mut self, field: &Field) {
        let size = (field.dead_zone != field.default_dead_zone).then_some(field.dead_zone);
        if replace(&mut self.changes.dead_zones, field.id, size) {
            self.unsaved.push((field.id, None));
        }
    }

    /// Lays the unsaved changes over what is stored now. Another struct may share the key, or the first
    /// reading may have failed.
    fn merged_into(&mut self, mut found: ChangedBindings) -> ChangedBindings {
        for &(id, kind) in &self.unsaved {
            match kind {
                Some(kind) => {
                    replace(found.rows(kind), id, self.changes.rows(kind).get(id).cloned())
                }
                None => {
                    replace(&mut found.dead_zones, id, self.changes.dead_zones.get(id).copied())
                }
            };
        }
        found
    }
}

/// Returns whether that is a change.
fn replace<T: PartialEq>(map: &mut BTreeMap<String, T>, id: &str, value: Option<T>) -> bool {
    let is_change = map.get(id) != value.as_ref();
    match value {
        Some(value) => map.insert(id.into(), value),
        None => map.remove(id),
    };
    is_change
}

impl BindingTable {
    /// Only the first call reads. What it finds wins over changes that the game has made so far.
    pub(super) fn load(&mut self, storage: &Storage, key: &str) {
        if std::mem::replace(&mut self.stored.is_loaded, true) {
            return;
        }
        match storage.read_value(key) {
            Ok(Some(changes)) => self.take_in(changes, key),
            Ok(None) => {}
            Err(error) => {
                // Until the player changes something, the text stays where it is.
                self.stored.unsaved.clear();
                self.reporter.error(format_args!(
                    "{error}; the default bindings are used, and the text is backed up if they are changed"
                ));
            }
        }
    }

    pub(super) fn save(&mut self, storage: &Storage, key: &str) {
        self.load(storage, key);
        if self.stored.unsaved.is_empty() {
            return;
        }
        let merged =
            storage.read_value(key).ok().flatten().map(|found| self.stored.merged_into(found));
        self.stored.unsaved.clear();
        if let Err(error) =
            storage.write_value(key, merged.as_ref().unwrap_or(&self.stored.changes))
        {
            self.reporter
                .error(format_args!("the changed bindings last only for this run: {error}"));
        }
    }

    fn take_in(&mut self, mut found: ChangedBindings, key: &str) {
        for field in &mut self.fields {
            if let Some(&size) = found.dead_zones.get(field.id) {
                field.dead_zone = allowed_dead_zone(size);
            }
        }
        for kind in [DeviceKind::Keyboard, DeviceKind::Pad] {
            for row in self.fields.iter_mut().flat_map(|field| &mut field.rows) {
                let Some(texts) = found.rows(kind).get(row.id) else { continue };
                let known: Vec<_> =
                    texts.iter().filter_map(|text| binding_of(text, kind)).collect();
                if let Some(text) = texts.iter().find(|text| binding_of(text, kind).is_none()) {
                    self.reporter.warning(format_args!(
                        "the stored `{key}` binds `{}` to {text:?}, which this game does not know; it is left out",
                        row.id
                    ));
                }
                if known.is_empty() && !texts.is_empty() {
                    continue;
                }
                row.bindings.retain(|binding| binding.kind() != kind);
                for binding in known {
                    row.add(binding);
                }
            }
            self.stored.changes.rows(kind).append(found.rows(kind));
        }
        self.stored.changes.dead_zones.append(&mut found.dead_zones);
    }
}

fn text_of(binding: Binding) -> String {
    match binding {
        Binding::Key(key) => format!("{key:?}"),
        Binding::Mouse(button) => format!("Mouse{button:?}"),
        Binding::Wheel(way) => format!("Wheel{way:?}"),
        Binding::Pad(button) => format!("{button:?}"),
    }
}

fn binding_of(text: &str, kind: DeviceKind) -> Option<Binding> {
    fn variant<'a, T: Deserialize<'a>>(name: &str) -> Option<T> {
        T::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
    if kind == DeviceKind::Pad {
        variant(text).map(Binding::Pad)
    } else if let Some(button) = text.strip_prefix("Mouse") {
        variant(button).map(Binding::Mouse)
    } else if let Some(way) = text.strip_prefix("Wheel") {
        variant(way).map(Binding::Wheel)
    } else {
        variant(text).map(Binding::Key)
    }
}
