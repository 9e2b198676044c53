//! The bindings of one struct of controls: listing them, changing them and finding conflicts.

use runaway::{Reporter, did_you_mean};

use super::binding::Binding;
use super::devices::Devices;
use super::field::{BindingRow, Field, allowed_dead_zone};
use super::names::name_of_group;
use super::stored::Stored;
use super::touch::TouchState;
use crate::input::{DeviceKind, KeyLabels};

/// What a [`Bindings`](super::Bindings) holds. It is not generic, so one menu can serve any controls.
///
/// A row is named by its [`id`](BindingRow::id). The calls that change something give an error, and
/// change nothing, if there is no such row.
#[derive(Debug)]
pub struct BindingTable {
    pub(super) fields: Vec<Field>,
    pub(super) stored: Stored,
    pub(super) touch: TouchState,
    pub(super) reporter: Reporter,
    pub(super) key_labels: KeyLabels,
}

/// A binding that several rows share.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// What they share.
    pub binding: Binding,
    /// Their ids, in the order of the rows.
    pub rows: Vec<&'static str>,
}

impl BindingTable {
    pub(super) fn new(mut fields: Vec<Field>, struct_name: &str) -> BindingTable {
        for field in &mut fields {
            field.finish(struct_name);
        }
        let (stored, touch, reporter, key_labels) = Default::default();
        BindingTable { fields, stored, touch, reporter, key_labels }
    }

    /// Every row, in the order of the struct's fields.
    pub fn rows(&self) -> impl Iterator<Item = &BindingRow> {
        self.fields.iter().flat_map(|field| &field.rows)
    }

    /// The row with this id.
    pub fn row(&self, id: &str) -> Option<&BindingRow> {
        self.rows().find(|row| row.id == id)
    }

    /// Binds a row to this, in place of all that it had on the same kind of device.
    #[doc(alias = "remap")]
    pub fn rebind(&mut self, row: &str, binding: impl Into<Binding>) -> runaway::Result {
        self.rebind_for(Devices::ANY, row, binding)
    }

    /// Like [`rebind`](BindingTable::rebind), but replaces only what these devices can press. So one half of
    /// the keyboard can be rebound, and the other half's player keeps theirs.
    ///
    /// # Errors
    /// Also if the devices cannot press the new binding.
    pub fn rebind_for(
        &mut self,
        devices: Devices,
        row: &str,
        binding: impl Into<Binding>,
    ) -> runaway::Result {
        let binding = binding.into();
        if !devices.can_press(binding) {
            return Err(format!("{binding} is not on this player's devices; choose another").into());
        }
        self.change(row, binding.kind(), &|row| {
            row.bindings.retain(|&old| old.kind() != binding.kind() || !devices.can_press(old));
            row.add(binding);
        })
    }

    /// Gives a row one more binding.
    pub fn bind(&mut self, row: &str, binding: impl Into<Binding>) -> runaway::Result {
        let binding = binding.into();
        self.change(row, binding.kind(), &|row| row.add(binding))
    }

    /// Takes a binding from a row, if it has it.
    pub fn unbind(&mut self, row: &str, binding: impl Into<Binding>) -> runaway::Result {
        let binding = binding.into();
        self.change(row, binding.kind(), &|row| row.bindings.retain(|&old| old != binding))
    }

    /// Gives one row the bindings of its `#[bind(..)]` again.
    pub fn reset_row(&mut self, row: &str) -> runaway::Result {
        for kind in [DeviceKind::Keyboard, DeviceKind::Pad] {
            self.change(row, kind, &|row| row.bindings.clone_from(&row.defaults))?;
        }
        Ok(())
    }

    /// Gives every row and every dead zone its default again.
    pub fn reset(&mut self) {
        for field in &mut self.fields {
            field.dead_zone = field.default_dead_zone;
            self.stored.note_dead_zone(field);
            for row in &mut field.rows {
                row.bindings.clone_from(&row.defaults);
                self.stored.note_row(row, DeviceKind::Keyboard);
                self.stored.note_row(row, DeviceKind::Pad);
            }
        }
    }

    /// Each binding that is in more than one row. Such a binding works for all of them.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts: Vec<Conflict> = Vec::new();
        for &binding in self.rows().flat_map(BindingRow::bindings) {
            let rows: Vec<_> = self.rows_with(binding).map(BindingRow::id).collect();
            if rows.len() > 1 && conflicts.iter().all(|known| known.binding != binding) {
                conflicts.push(Conflict { binding, rows });
            }
        }
        conflicts
    }

    /// The other rows that share a binding with this one on this kind of device.
    pub fn conflicts_of(&self, row: &str, kind: DeviceKind) -> Vec<&BindingRow> {
        let Some(own) = self.row(row) else { return Vec::new() };
        let shares =
            |other: &BindingRow| own.bindings_on(kind).any(|it| other.bindings.contains(&it));
        self.rows().filter(|other| other.id != row && shares(other)).collect()
    }

    /// The rows that have this binding.
    pub fn rows_with(&self, binding: Binding) -> impl Iterator<Item = &BindingRow> {
        self.rows().filter(move |row| row.bindings.contains(&binding))
    }

    /// A binding's name on the player's keyboard.
    pub fn name_of(&self, binding: Binding) -> String {
        binding.name(self.key_labels)
    }

    /// What to tell a player to press for a field or a row, such as "Space", "Pad A" or "WASD". Pass it
    /// [`Input::last_device`](crate::Input::last_device). It is "Unbound" if that kind of device has nothing.
    pub fn prompt(&self, id: &str, kind: DeviceKind) -> String {
        let has_it = |field: &&Field| field.id == id || field.rows.iter().any(|row| row.id == id);
        let Some(field) = self.fields.iter().find(has_it) else {
            self.reporter.error(self.no_such_row(id));
            return "Unbound".into();
        };
        let rows = field.rows.iter().filter(|row| field.id == id || row.id == id);
        let name = match (kind, field.touch_stick) {
            (DeviceKind::Touch, Some(_)) => "Stick".into(),
            (DeviceKind::Touch, None) => {
                let labels: Vec<_> = rows.filter_map(|row| Some(row.touch_button?.label)).collect();
                labels.join("/")
            }
            _ => {
                let firsts: Vec<_> = rows.filter_map(|row| row.bindings_on(kind).next()).collect();
                name_of_group(&firsts, self.key_labels)
            }
        };
        if name.is_empty() { "Unbound".into() } else { name }
    }

    /// The dead zone of the field with this name.
    pub fn dead_zone(&self, field: &str) -> Option<f32> {
        self.fields.iter().find(|it| it.id == field).map(|field| field.dead_zone)
    }

    /// Sets how far a field's sticks and triggers move before they count, from 0 to 0.99.
    pub fn set_dead_zone(&mut self, field: &str, size: f32) -> runaway::Result {
        let Some(found) = self.fields.iter_mut().find(|it| it.id == field) else {
            return Err(
                no_such("field", field, self.fields.iter().map(|it| it.id).collect()).into()
            );
        };
        found.dead_zone = allowed_dead_zone(size);
        self.stored.note_dead_zone(found);
        Ok(())
    }

    fn change(
        &mut self,
        id: &str,
        kind: DeviceKind,
        edit: &dyn Fn(&mut BindingRow),
    ) -> runaway::Result {
        let mut rows = self.fields.iter_mut().flat_map(|field| &mut field.rows);
        let Some(row) = rows.find(|row| row.id == id) else {
            return Err(self.no_such_row(id).into());
        };
        edit(row);
        self.stored.note_row(row, kind);
        Ok(())
    }

    fn no_such_row(&self, id: &str) -> String {
        no_such("row", id, self.rows().map(BindingRow::id).collect())
    }
}

fn no_such(thing: &str, wrong: &str, known: Vec<&str>) -> String {
    let fix = did_you_mean(wrong, known.iter().copied())
        .unwrap_or_else(|| format!("they have `{}`", known.join("`, `")));
    format!("these controls have no {thing} `{wrong}`; {fix}")
}
