//! A bound field as the derive describes it, and its rows: one for each thing that can be rebound.

use runaway::prelude::*;

use super::action::Action;
use super::binding::{Binding, Stick, Wheel};
use super::names::{DIRECTIONS, direction_of, sentence};
use super::touch::{TouchButton, TouchStick};
use crate::base::Symbol;
use crate::input::{DeviceKind, Key, MouseButton, PadAxis, PadButton};

const USUAL_DEAD_ZONE: f32 = 0.2;
const LARGEST_DEAD_ZONE: f32 = 0.99;

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Action,
    Axis,
    Stick,
}

#[doc(hidden)]
pub enum Value {
    Action(Action),
    Axis(f32),
    Stick(Vec2),
}

#[doc(hidden)]
pub enum ValueMut<'a> {
    Action(&'a mut Action),
    Axis(&'a mut f32),
    Stick(&'a mut Vec2),
}

/// One line of a menu for rebinding: an `Action`, or one direction of an `f32` or a `Vec2`.
#[derive(Clone, Default, Debug)]
pub struct BindingRow {
    pub(super) id: &'static str,
    pub(super) name: String,
    pub(super) bindings: Vec<Binding>,
    pub(super) defaults: Vec<Binding>,
    pub(super) touch_button: Option<TouchButton>,
    /// The number of its `Button::OnScreen`.
    pub(super) touch_id: u32,
}

impl BindingRow {
    /// What code and stored bindings call it: `jump`, `walk.up` or `steer.negative`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// What players call it: "Jump", "Walk up" or "Steer left".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All that it is bound to.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// What it is bound to on one kind of device. Touch controls are not among them.
    pub fn bindings_on(&self, kind: DeviceKind) -> impl Iterator<Item = Binding> {
        self.bindings.iter().copied().filter(move |binding| binding.kind() == kind)
    }

    /// Whether it has the bindings that the game gave it.
    pub fn is_default(&self) -> bool {
        self.is_default_on(DeviceKind::Keyboard) && self.is_default_on(DeviceKind::Pad)
    }

    pub(super) fn is_default_on(&self, kind: DeviceKind) -> bool {
        self.bindings_on(kind).eq(self.defaults.iter().copied().filter(|it| it.kind() == kind))
    }

    pub(super) fn add(&mut self, binding: Binding) {
        if !self.bindings.contains(&binding) {
            self.bindings.push(binding);
        }
    }

    fn direction(&self) -> Option<&'static str> {
        // A key such as W or D may well have been chosen for another reason than its place.
        let is_letter = |it: &Binding| Stick::WASD.bindings().contains(it);
        let clearest = self.bindings.iter().filter(|it| !is_letter(it)).chain(&self.bindings);
        clearest.copied().find_map(direction_of)
    }
}

#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Field {
    pub(super) id: &'static str,
    name: Option<&'static str>,
    kind: Kind,
    /// An axis has its positive row last, and a stick has those of `DIRECTIONS`.
    pub(super) rows: Vec<BindingRow>,
    pub(super) dead_zone: f32,
    pub(super) default_dead_zone: f32,
    pub(super) touch_stick: Option<TouchStick>,
}

impl Field {
    pub fn new(id: &'static str, kind: Kind) -> Field {
        let row_count = if kind == Kind::Stick { DIRECTIONS.len() } else { 1 };
        Field {
            id,
            name: None,
            kind,
            rows: vec![BindingRow::default(); row_count],
            dead_zone: USUAL_DEAD_ZONE,
            default_dead_zone: USUAL_DEAD_ZONE,
            touch_stick: None,
        }
    }

    pub fn named(self, name: &'static str) -> Field {
        Field { name: Some(name), ..self }
    }

    pub fn dead_zone(self, size: f32) -> Field {
        let size = allowed_dead_zone(size);
        Field { dead_zone: size, default_dead_zone: size, ..self }
    }

    pub fn bind_action(mut self, source: impl BindsAction) -> Field {
        source.add_to(self.rows.last_mut().expect("a field has a row"));
        self
    }

    pub fn bind_axis(self, source: impl BindsAxis) -> Field {
        source.bind(self)
    }

    pub fn bind_stick(self, source: impl BindsStick) -> Field {
        source.bind(self)
    }

    pub(super) fn has_touch_control(&self) -> bool {
        self.touch_stick.is_some() || self.rows.iter().any(|row| row.touch_button.is_some())
    }

    /// Names the rows, and takes their bindings for the defaults.
    pub(super) fn finish(&mut self, struct_name: &str) {
        let name = self.name.map_or_else(|| sentence(self.id), String::from);
        let parts = match (self.kind, &self.rows[..]) {
            (Kind::Stick, _) => DIRECTIONS.map(|word| (word, word)).to_vec(),
            (_, [negative, positive]) => {
                let words = match [negative.direction(), positive.direction()] {
                    [Some(a @ ("up" | "down")), Some(b @ ("up" | "down"))] if a != b => [a, b],
                    [Some(a @ ("left" | "right")), Some(b @ ("left" | "right"))] if a != b => {
                        [a, b]
                    }
                    _ => ["-", "+"],
                };
                vec![("negative", words[0]), ("positive", words[1])]
            }
            _ => Vec::new(),
        };
        for (place, row) in self.rows.iter_mut().enumerate() {
            (row.id, row.name) = match parts.get(place) {
                Some((part, word)) => {
                    (Symbol::new(&format!("{}.{part}", self.id)).text(), format!("{name} {word}"))
                }
                None => (self.id, name.clone()),
            };
            row.defaults = row.bindings.clone();
            // This is the hash FNV-1a, which keeps the buttons of different structs apart.
            let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            row.touch_id = struct_name.bytes().chain(row.id.bytes()).fold(0x811c_9dc5, mix);
        }
    }
}

pub(super) fn allowed_dead_zone(size: f32) -> f32 {
    if size.is_nan() { USUAL_DEAD_ZONE } else { size.clamp(0.0, LARGEST_DEAD_ZONE) }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a button",
    label = "bind a `Key`, `MouseButton`, `Wheel`, `PadButton` or `TouchButton` here",
    note = "a `Stick` needs a field of type `Vec2`, and a `PadAxis` or a pair needs an `f32`"
)]
pub trait BindsAction {
    fn add_to(self, row: &mut BindingRow);
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be bound to an `f32`",
    label = "bind a `PadAxis`, a button, or a pair such as `(Key::A, Key::D)`",
    note = "for one axis of a stick, write `Stick::WASD.x()`; for both, make the field a `Vec2`"
)]
pub trait BindsAxis {
    fn bind(self, field: Field) -> Field;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be bound to a `Vec2`",
    label = "bind a `Stick`, such as `Stick::WASD`, `Stick::LEFT` or `Stick::keys(up, left, down, right)`",
    note = "a button needs a field of type `Action`, and a `PadAxis` needs an `f32`"
)]
pub trait BindsStick {
    fn bind(self, field: Field) -> Field;
}

macro_rules! buttons {
    ($($Button:ty),*) => {$(
        impl BindsAction for $Button {
            fn add_to(self, row: &mut BindingRow) {
                row.add(Binding::from(self));
            }
        }

        impl BindsAxis for $Button {
            fn bind(self, field: Field) -> Field {
                field.bind_action(self)
            }
        }
    )*};
}

buttons!(Binding, Key, MouseButton, Wheel, PadButton);

impl BindsAction for TouchButton {
    fn add_to(self, row: &mut BindingRow) {
        row.touch_button = Some(self);
    }
}

impl BindsAxis for TouchButton {
    fn bind(self, field: Field) -> Field {
        field.bind_action(self)
    }
}

impl<Negative: BindsAction, Positive: BindsAction> BindsAxis for (Negative, Positive) {
    fn bind(self, mut field: Field) -> Field {
        if field.rows.len() == 1 {
            field.rows.insert(0, BindingRow::default());
        }
        self.0.add_to(&mut field.rows[0]);
        field.bind_action(self.1)
    }
}

impl BindsAxis for PadAxis {
    fn bind(self, field: Field) -> Field {
        match (self.button(-1.0), self.button(1.0)) {
            (Some(negative), Some(positive)) => field.bind_axis((negative, positive)),
            (None, Some(trigger)) => field.bind_action(trigger),
            (_, None) => field,
        }
    }
}

impl BindsStick for Stick {
    fn bind(self, mut field: Field) -> Field {
        for (row, binding) in field.rows.iter_mut().zip(self.bindings()) {
            row.add(binding);
        }
        field
    }
}

impl BindsStick for TouchStick {
    fn bind(self, field: Field) -> Field {
        Field { touch_stick: Some(self), ..field }
    }
}
