//! Keys, pad buttons and the left stick. They go to the widget that has the focus.

use runaway::prelude::*;

use super::Signal;
use super::navigation::Leap;
use crate::features::ui::Ui;
use crate::features::ui::tree::Role;
use crate::features::ui::widgets::Edit;
use crate::input::{Input, Key, PadAxis, PadButton, PadId};

/// A stick counts as pushed beyond the first, until it comes back within the second.
const STICK_PUSHED: f32 = 0.6;
const STICK_BACK: f32 = 0.4;

/// A direction that is held on a pad repeats after the first of these seconds, and then at the second.
const FIRST_REPEAT: f32 = 0.4;
const NEXT_REPEAT: f32 = 0.09;

/// The way that one pad's left stick is pushed.
pub(super) struct HeldDirection {
    pad: PadId,
    stick: Vec2,
    direction: Option<Vec2>,
}

#[derive(Clone, Copy)]
pub(super) struct Repeat {
    direction: Vec2,
    seconds_left: f32,
}

impl Ui {
    pub(super) fn press_key(&mut self, key: Key, input: &Input) -> bool {
        let is_taken = self.use_key(key, input);
        self.interaction.taken_keys.retain(|&taken| taken != key);
        if is_taken {
            self.interaction.taken_keys.push(key);
            self.interaction.points = false;
        }
        is_taken
    }

    /// A key that was held before the menu opened does not move in it, and a held Enter clicks once.
    pub(super) fn repeat_key(&mut self, key: Key, input: &Input) -> bool {
        let is_taken = self.interaction.taken_keys.contains(&key);
        if is_taken && !matches!(key, Key::Enter | Key::NumpadEnter | Key::Space | Key::Escape) {
            self.use_key(key, input);
        }
        is_taken
    }

    fn use_key(&mut self, key: Key, input: &Input) -> bool {
        if key == Key::Escape {
            return self.go_back();
        }
        let Some(focused) = self.focused() else { return false };
        let is_in_field = matches!(self.node(focused).role, Role::Field);
        if is_in_field && let Some(edit) = Edit::of_key(key, input) {
            return self.edit(edit);
        }
        let is_shifted = input.down([Key::LeftShift, Key::RightShift]);
        match key {
            Key::Up => self.navigate(Vec2::NEG_Y),
            Key::Down => self.navigate(Vec2::Y),
            Key::Left => self.navigate(Vec2::NEG_X),
            Key::Right => self.navigate(Vec2::X),
            Key::Tab => self.focus_next(if is_shifted { -1 } else { 1 }),
            Key::Enter | Key::NumpadEnter => {
                self.activate(focused);
                self.leave_pointer_only_field();
            }
            Key::Space if !is_in_field => self.activate(focused),
            Key::PageUp => return self.leap(Leap::Page, -1.0),
            Key::PageDown => return self.leap(Leap::Page, 1.0),
            Key::Home => return self.leap(Leap::End, -1.0),
            Key::End => return self.leap(Leap::End, 1.0),
            _ => return is_in_field && types(key),
        }
        true
    }

    pub(super) fn type_letter(&mut self, letter: char) -> bool {
        // With the on-screen keyboard open, Space presses the key that has the focus.
        let is_click = letter == ' ' && self.interaction.keyboard.is_some();
        is_click || (!letter.is_control() && self.edit(Edit::Type(letter)))
    }

    fn edit(&mut self, edit: Edit) -> bool {
        let target = self.typing_target();
        self.signals.extend(target.map(|field| (field, Signal::Edit(edit))));
        target.is_some()
    }

    /// Cancels what is under way, and returns whether there was anything.
    fn go_back(&mut self) -> bool {
        let had_focus = self.has_focus();
        self.leave_pointer_only_field();
        let has_cancelled = self.interaction.keyboard.take().is_some()
            || self.interaction.carried.take().is_some()
            || had_focus != self.has_focus();
        self.interaction.is_back_pressed |= !has_cancelled;
        has_cancelled
    }

    pub(super) fn press_pad_button(&mut self, button: PadButton) -> bool {
        if button == PadButton::East {
            return self.go_back();
        }
        let Some(focused) = self.focused() else { return false };
        self.interaction.points = false;
        match (button, self.node(focused).id) {
            (PadButton::South, Some(field)) if matches!(self.node(focused).role, Role::Field) => {
                self.open_keyboard(field)
            }
            (PadButton::South, _) => self.activate(focused),
            (PadButton::West, _) if self.interaction.keyboard.is_some() => {
                return self.edit(Edit::ERASE_LAST);
            }
            (PadButton::LeftShoulder, _) => return self.switch_tab(-1),
            (PadButton::RightShoulder, _) => return self.switch_tab(1),
            (PadButton::LeftTrigger, _) => return self.leap(Leap::Page, -1.0),
            (PadButton::RightTrigger, _) => return self.leap(Leap::Page, 1.0),
            _ => match direction_of(button) {
                Some(direction) => self.push_direction(direction),
                None => return false,
            },
        }
        true
    }

    pub(super) fn release_pad_button(&mut self, button: PadButton) -> bool {
        self.stop_repeating(direction_of(button));
        false
    }

    fn push_direction(&mut self, direction: Vec2) {
        self.interaction.points = false;
        self.interaction.repeat = Some(Repeat { direction, seconds_left: FIRST_REPEAT });
        self.navigate(direction);
    }

    fn stop_repeating(&mut self, direction: Option<Vec2>) {
        self.interaction.repeat.take_if(|repeat| Some(repeat.direction) == direction);
    }

    pub(super) fn repeat_held_direction(&mut self) {
        let Some(repeat) = &mut self.interaction.repeat else { return };
        // A frame's time is counted after it, so that one long frame does not move twice.
        let is_due = repeat.seconds_left <= 0.0;
        repeat.seconds_left = if is_due { NEXT_REPEAT } else { repeat.seconds_left } - self.dt;
        if is_due {
            let direction = repeat.direction;
            self.navigate(direction);
        }
    }

    /// Whether the move is kept from the game.
    pub(super) fn move_stick(
        &mut self,
        pad: PadId,
        axis: PadAxis,
        value: f32,
        input: &Input,
    ) -> bool {
        let Some((before, now)) = self.note_stick(pad, axis, value) else {
            // A trigger stays the game's, and its button there says whether this pull is new.
            let is_new = |&button: &PadButton| !input.down(button);
            if let Some(button) = axis.button(value).filter(is_new) {
                self.press_pad_button(button);
            }
            return false;
        };
        // A stick that was already pushed in the game does not move in a menu that has just opened.
        let was_playing = input.pad(pad).is_some_and(|it| it.left_stick().length() > STICK_PUSHED);
        if before != now {
            self.stop_repeating(before);
            if let Some(direction) = now.filter(|_| self.has_focus() && !was_playing) {
                self.push_direction(direction);
            }
        }
        self.has_focus()
    }

    /// The left stick's direction before and after a move of one of its axes.
    pub(super) fn note_stick(
        &mut self,
        pad: PadId,
        axis: PadAxis,
        value: f32,
    ) -> Option<(Option<Vec2>, Option<Vec2>)> {
        let part = [PadAxis::LeftX, PadAxis::LeftY].iter().position(|&it| it == axis)?;
        let sticks = &mut self.interaction.sticks;
        if sticks.iter().all(|held| held.pad != pad) {
            sticks.push(HeldDirection { pad, stick: Vec2::ZERO, direction: None });
        }
        let held = sticks.iter_mut().find(|held| held.pad == pad)?;
        held.stick[part] = value;
        let (before, stick) = (held.direction, held.stick);
        if before.is_none_or(|direction| direction.dot(stick) < STICK_BACK) {
            let mut directions = [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X].into_iter();
            held.direction = directions.find(|direction| direction.dot(stick) > STICK_PUSHED);
        }
        Some((before, held.direction))
    }
}

fn direction_of(button: PadButton) -> Option<Vec2> {
    match button {
        PadButton::Up | PadButton::LeftStickUp => Some(Vec2::NEG_Y),
        PadButton::Down | PadButton::LeftStickDown => Some(Vec2::Y),
        PadButton::Left | PadButton::LeftStickLeft => Some(Vec2::NEG_X),
        PadButton::Right | PadButton::LeftStickRight => Some(Vec2::X),
        _ => None,
    }
}

/// Whether a key is one that types, so that a text field keeps it from the game.
fn types(key: Key) -> bool {
    let rows =
        [Key::A..=Key::Digit9, Key::Apostrophe..=Key::Backquote, Key::Numpad0..=Key::NumpadAdd];
    key == Key::Space || rows.iter().any(|row| row.contains(&key))
}
