//! Works out the value of each field from `Input`, for one player.
//!
//! Presses come from `Input`'s events, so each is seen once at any step. Only `+`, `-`, `*`, `/` and `sqrt`
//! are used, so the same events give the same bits on every platform.

use runaway::prelude::*;

use super::action::Action;
use super::binding::Binding;
use super::devices::Devices;
use super::field::{BindingRow, Field, ValueMut};
use super::table::BindingTable;
use crate::input::{Button, DeviceKind, Input, InputEvent, PadState};

pub(super) struct Reader<'a> {
    table: &'a BindingTable,
    input: &'a Input,
    devices: Devices,
    next_field: usize,
}

/// What an event does to one of a row's buttons.
#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Press,
    Release,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a BindingTable, input: &'a Input, devices: Devices) -> Reader<'a> {
        Reader { table, input, devices, next_field: 0 }
    }

    pub fn fill_next(&mut self, value: ValueMut<'_>) {
        let field = &self.table.fields[self.next_field];
        match value {
            ValueMut::Action(action) => *action = self.action(&field.rows[0], action.down),
            ValueMut::Axis(number) => *number = self.vector(field).x,
            ValueMut::Stick(tilt) => *tilt = self.vector(field),
        }
        self.next_field += 1;
    }

    fn action(&self, row: &BindingRow, was_down: bool) -> Action {
        let edges = || self.input.events().filter_map(|event| self.edge(row, event));
        let step = |edge| if edge == Edge::Press { 1 } else { -1 };
        let held_now = self.held_count(row, |_| true) as i32;
        let is_turned = self.notches(row) > 0.0;
        let down = held_now > 0;
        // A button also stops counting with no event, as when it is rebound or the list is paused.
        let mut action =
            Action { down, pressed: is_turned, released: (was_down || is_turned) && !down };
        let mut held = held_now - edges().map(step).sum::<i32>();
        for edge in edges() {
            held += step(edge);
            action.pressed |= edge == Edge::Press;
            action.released |= edge == Edge::Release && held == 0;
        }
        action
    }

    /// An axis is the x of the result.
    fn vector(&self, field: &Field) -> Vec2 {
        let combine = |strength: &dyn Fn(&BindingRow) -> f32| match &field.rows[..] {
            [up, down, left, right] => {
                vec2(strength(right) - strength(left), strength(down) - strength(up))
            }
            [negative, positive] => vec2(strength(positive) - strength(negative), 0.0),
            rows => vec2(strength(&rows[0]), 0.0),
        };
        let mut tilt = Vec2::ZERO;
        if self.devices.overlaps(Devices::TOUCH) {
            tilt = self.table.touch.tilt_of(self.next_field);
        }
        if field.rows.iter().any(|row| row.bindings_on(DeviceKind::Pad).next().is_some()) {
            for pad in self.pads() {
                let own = combine(&|row| analog_strength(row, pad));
                if own.length_squared() > tilt.length_squared() {
                    tilt = own;
                }
            }
        }
        let digital = combine(&|row| self.digital_strength(row));
        at_most_1(digital + past_dead_zone(tilt, field.dead_zone))
    }

    /// A tap that is over already counts as held for this one tick.
    fn digital_strength(&self, row: &BindingRow) -> f32 {
        let is_digital = |binding| !matches!(binding, Binding::Pad(it) if it.axis().is_some());
        let is_press = |event| {
            self.edge(row, event) == Some(Edge::Press)
                && Binding::from_event(event).is_none_or(is_digital)
        };
        if self.held_count(row, is_digital) > 0 || self.input.events().any(is_press) {
            1.0
        } else {
            self.notches(row).min(1.0)
        }
    }

    fn held_count(&self, row: &BindingRow, counts: impl Fn(Binding) -> bool) -> usize {
        let held = |binding| match binding {
            Binding::Key(key) => self.input.down(key).into(),
            Binding::Mouse(button) => self.input.down(button).into(),
            Binding::Pad(button) => self.pads().filter(|pad| pad.down(button)).count(),
            Binding::Wheel(_) => 0,
        };
        let is_touched = self.can_touch(row) && self.input.down(Button::OnScreen(row.touch_id));
        self.bindings(row).filter(|&it| counts(it)).map(held).sum::<usize>()
            + usize::from(is_touched)
    }

    fn notches(&self, row: &BindingRow) -> f32 {
        let mut total = 0.0;
        for binding in self.bindings(row) {
            let Binding::Wheel(way) = binding else { continue };
            for event in self.input.events() {
                if let InputEvent::Wheel(turn) = event {
                    total += way.part_of(turn);
                }
            }
        }
        total
    }

    fn edge(&self, row: &BindingRow, event: InputEvent) -> Option<Edge> {
        let has = |binding| self.bindings(row).any(|own| own == binding);
        let has_button = |button| match button {
            Button::Key(key) => has(key.into()),
            Button::Mouse(button) => has(button.into()),
            Button::OnScreen(id) => self.can_touch(row) && id == row.touch_id,
            // Each pad's buttons have events of their own.
            _ => false,
        };
        let has_on = |pad, button| self.devices.has_pad(pad) && has(Binding::Pad(button));
        match event {
            InputEvent::Pressed(button) if has_button(button) => Some(Edge::Press),
            InputEvent::Released(button) if has_button(button) => Some(Edge::Release),
            InputEvent::PadPressed(pad, button) if has_on(pad, button) => Some(Edge::Press),
            InputEvent::PadReleased(pad, button) if has_on(pad, button) => Some(Edge::Release),
            _ => None,
        }
    }

    fn bindings(&self, row: &BindingRow) -> impl Iterator<Item = Binding> {
        row.bindings.iter().copied().filter(|&binding| self.devices.can_press(binding))
    }

    fn pads(&self) -> impl Iterator<Item = &PadState> {
        let pads = if self.devices.overlaps(Devices::ANY_PAD) { self.input.pads() } else { &[] };
        pads.iter().filter(|pad| self.devices.has_pad(pad.id()))
    }

    fn can_touch(&self, row: &BindingRow) -> bool {
        row.touch_button.is_some() && self.devices.overlaps(Devices::TOUCH)
    }
}

fn analog_strength(row: &BindingRow, pad: &PadState) -> f32 {
    let strengths = row.bindings.iter().filter_map(|binding| match *binding {
        Binding::Pad(button) if button.axis().is_some() => Some(pad.strength(button)),
        _ => None,
    });
    strengths.fold(0.0, f32::max)
}

/// The dead zone is round, and the rest of the way is stretched so that the result starts from 0.
fn past_dead_zone(tilt: Vec2, dead_zone: f32) -> Vec2 {
    let length = tilt.length();
    if length <= dead_zone {
        return Vec2::ZERO;
    }
    tilt / length * ((length.min(1.0) - dead_zone) / (1.0 - dead_zone))
}

fn at_most_1(vector: Vec2) -> Vec2 {
    let mut vector = vector / vector.length().max(1.0);
    // Rounding can leave it a hair too long.
    while vector.length_squared() > 1.0 {
        vector *= 1.0 - f32::EPSILON;
    }
    vector
}
