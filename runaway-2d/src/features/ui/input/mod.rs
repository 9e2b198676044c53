//! Turns events into signals to widgets, and keeps those events from the game.
//!
//! Events come before the frame's functions run, so they meet the panels of the last frame, which are
//! what the player saw.

mod fling;
mod focus;
mod keys;
mod navigation;
mod pointer;

use std::any::Any;
use std::sync::Arc;

use runaway::prelude::*;

use self::fling::Fling;
use self::focus::LostFocus;
use self::keys::{HeldDirection, Repeat};
use self::pointer::Hold;
use super::Ui;
use super::identity::Id;
use super::theme::Cue;
use super::tree::{Role, Spot};
use super::widgets::{Edit, Editing, Keyboard};
use crate::input::{Button, Input, InputEvent, Key, MouseButton};

/// What the player has done to one widget.
#[derive(Clone)]
pub(super) enum Signal {
    Click,
    Step(i32),
    /// The pointer is at this fraction of the widget's grip.
    Pointer(Vec2),
    Edit(Edit),
    /// The slot with this key was dropped on it.
    Drop(Arc<dyn Any + Send + Sync>),
    /// This is the event that it was waiting for.
    Capture(InputEvent),
}

/// A widget that waits for the player to press something.
#[derive(Clone, Copy)]
pub(super) struct Capture {
    pub widget: Id,
    pub accepts: fn(InputEvent) -> bool,
    pub seconds_left: f32,
}

/// What the player is in the middle of.
#[derive(Default)]
pub(super) struct Interaction {
    pub focus: Option<Id>,
    /// The widget that has asked for the focus in this frame.
    pub asked_focus: Option<Id>,
    pub focuses_next_widget: bool,
    lost_focus: Option<LostFocus>,
    /// In the UI's units. It is `None` after a finger has lifted.
    pub pointer: Option<Vec2>,
    /// Whether an event has said where the pointer is, and whether that came after the last key.
    knows_pointer: bool,
    pub points: bool,
    pub hovered: Option<Id>,
    pub hold: Option<Hold>,
    fling: Option<Fling>,
    /// The slot that is being moved.
    pub carried: Option<Id>,
    pub editing: Option<Editing>,
    pub keyboard: Option<Keyboard>,
    pub capture: Option<Capture>,
    pub copied: Option<String>,
    /// The widget that was last clicked, and when.
    pub last_click: Option<(Id, f64)>,
    last_click_frame: Option<u64>,
    /// The node that the player has rested on, and since when.
    pub resting: Option<(Id, f64)>,
    pub is_back_pressed: bool,
    /// Whether the last frame had a click, or a press of Escape.
    pub was_used: bool,
    /// The keys whose presses were taken, and so whose repeats are.
    taken_keys: Vec<Key>,
    sticks: Vec<HeldDirection>,
    repeat: Option<Repeat>,
}

impl Ui {
    /// Gives what is left of an event for the game.
    pub(crate) fn take_event(&mut self, event: InputEvent, world: &World) -> Option<InputEvent> {
        if self.capture(event) {
            return None;
        }
        self.find_pointer(world.resource());
        let is_taken = match event {
            InputEvent::PadMoved(pad, axis, value) => {
                let is_taken = self.move_stick(pad, axis, value, world.resource());
                return Some(if is_taken { InputEvent::PadMoved(pad, axis, 0.0) } else { event });
            }
            InputEvent::Pressed(Button::Key(key)) => self.press_key(key, world.resource()),
            InputEvent::Repeated(key) => self.repeat_key(key, world.resource()),
            InputEvent::Typed(letter) => self.type_letter(letter),
            InputEvent::PadPressed(_, button) => self.press_pad_button(button),
            InputEvent::PadReleased(_, button) => self.release_pad_button(button),
            InputEvent::PointerMoved(point) => self.move_pointer(None, point, world),
            InputEvent::TouchMoved(finger, point) => self.move_pointer(Some(finger), point, world),
            InputEvent::Pressed(Button::Mouse(MouseButton::Left)) => {
                self.press_pointer(None, world)
            }
            InputEvent::Pressed(Button::Mouse(_)) => self.is_pointer_over(),
            InputEvent::TouchStarted(finger, point) => self.touch(finger, point, world),
            InputEvent::Released(Button::Mouse(MouseButton::Left)) => self.release_pointer(None),
            InputEvent::TouchEnded(finger, point) => {
                self.move_pointer(Some(finger), point, world);
                self.release_pointer(Some(finger))
            }
            InputEvent::Wheel(turn) => self.turn_wheel(turn.y),
            InputEvent::FocusLost | InputEvent::PadDisconnected(_) => {
                self.let_go();
                false
            }
            _ => false,
        };
        if is_taken
            && matches!(
                event,
                InputEvent::Pressed(_) | InputEvent::PadPressed(..) | InputEvent::Wheel(_)
            )
        {
            self.interaction.fling = None;
        }
        (!is_taken).then_some(event)
    }

    /// Whether the event went to a widget that was waiting for one. Escape and a finger cancel that.
    fn capture(&mut self, event: InputEvent) -> bool {
        let Some(Capture { widget, accepts, .. }) = self.interaction.capture else { return false };
        let cancels = matches!(
            event,
            InputEvent::Pressed(Button::Key(Key::Escape)) | InputEvent::TouchStarted(..)
        );
        if !cancels && !accepts(event) {
            return matches!(event, InputEvent::Typed(_) | InputEvent::Repeated(_));
        }
        self.interaction.capture = None;
        if !cancels {
            self.signals.push((widget, Signal::Capture(event)));
            self.cue(Cue::Click);
        }
        if let InputEvent::PadMoved(pad, axis, value) = event {
            self.note_stick(pad, axis, value);
        }
        true
    }

    /// Forgets what is held, since its release will not come here.
    pub(crate) fn let_go(&mut self) {
        let interaction = &mut self.interaction;
        interaction.hold = None;
        interaction.fling = None;
        interaction.carried = None;
        interaction.capture = None;
        interaction.repeat = None;
        interaction.knows_pointer = false;
        interaction.sticks.clear();
        interaction.taken_keys.clear();
    }

    pub(super) fn pass_time(&mut self, input: &Input) {
        self.find_pointer(input);
        self.repeat_held_direction();
        self.move_fling();
        self.interaction.hovered = self.widget_at(self.interaction.pointer);
        if let Some(capture) = &mut self.interaction.capture {
            capture.seconds_left -= self.dt;
        }
        self.interaction.capture.take_if(|capture| capture.seconds_left <= 0.0);
    }

    /// Drops what belonged to widgets that are gone, and finds the focus a place.
    pub(super) fn settle_interaction(&mut self) {
        let is_gone = |ui: &Ui, id: Option<Id>| id.is_some_and(|id| ui.find(id).is_none());
        if is_gone(self, self.interaction.carried) {
            self.interaction.carried = None;
        }
        if is_gone(self, self.interaction.capture.map(|capture| capture.widget)) {
            self.interaction.capture = None;
        }
        if is_gone(self, self.interaction.keyboard.as_ref().map(|keyboard| keyboard.field)) {
            self.interaction.keyboard = None;
        }
        self.settle_focus();
        for panel in self.reachable_panels().collect::<Vec<_>>() {
            self.shown[panel].memory.was_reachable = true;
        }
        let interaction = &mut self.interaction;
        let has_clicked = interaction.last_click_frame.is_some_and(|it| it + 1 == self.frames);
        interaction.was_used = std::mem::take(&mut interaction.is_back_pressed) || has_clicked;
    }

    /// Whether typing goes into a text field.
    pub(crate) fn is_typing(&self) -> bool {
        self.typing_target().is_some()
    }

    fn typing_target(&self) -> Option<Id> {
        let focused = self.focused().filter(|&spot| matches!(self.node(spot).role, Role::Field));
        let keyboard = self.interaction.keyboard.as_ref();
        keyboard.map(|keyboard| keyboard.field).or(focused.and(self.interaction.focus))
    }

    /// Clicks a widget. A slot is picked up, or gets the one that is carried.
    fn activate(&mut self, spot: Spot) {
        let node = self.node(spot);
        let Some(id) = node.id.filter(|_| node.is_widget() && !node.is_disabled) else { return };
        if matches!(node.role, Role::Slot(_))
            && !self.drop_on(Some(spot))
            && self.is_filled_slot(spot)
        {
            self.interaction.carried = Some(id);
        }
        self.signals.push((id, Signal::Click));
        self.interaction.last_click = Some((id, self.time));
        self.interaction.last_click_frame = Some(self.frames);
        self.cue(Cue::Click);
    }

    fn is_filled_slot(&self, spot: Spot) -> bool {
        matches!(self.node(spot).role, Role::Slot(_)) && self.node(spot).end > spot.node + 1
    }

    /// Lets go of the slot that is carried, over this widget. It returns whether there was one.
    fn drop_on(&mut self, target: Option<Spot>) -> bool {
        let Some(source) = self.interaction.carried.take().and_then(|id| self.find(id)) else {
            return false;
        };
        if let Some(node) =
            target.filter(|&target| target != source).map(|target| self.node(target))
            && let (Role::Slot(key), Some(id)) = (&self.node(source).role, node.id)
        {
            self.signals.push((id, Signal::Drop(key.clone())));
        }
        true
    }

    fn step(&mut self, widget: Id, steps: i32) {
        self.signals.push((widget, Signal::Step(steps)));
        self.cue(Cue::Step);
    }

    /// Each sound plays once in a frame.
    pub(super) fn cue(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) {
            self.cues.push(cue);
        }
    }
}
